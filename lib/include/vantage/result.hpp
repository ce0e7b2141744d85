#pragma once

#include <cstddef>
#include <cstdint>

namespace vantage {

/// Errors concern a call's shape and its frusta, not the bounds or items in its arrays.
/// A call that fails writes nothing.
enum class Error : std::uint32_t {
  none,
  count_mismatch,  ///< A view does not have as many items as the others.
  short_output,    ///< An output span has too little room.
  null_pointer,    ///< A view has items but no memory.
  bad_stride,      ///< A stride or address is no multiple of 4, or items would overlap each other.
  too_many,        ///< More than 2^32 - 1 items, or more views or planes than the call takes.
  bad_frustum,     ///< A frustum is not valid().
  bad_argument,    ///< A convention, option or slice is out of range.
  overlap,         ///< An output shares bytes with another argument without being the very same view as an input.
  unsupported,     ///< This CPU, or this call, cannot do what was asked.
  out_of_memory,   ///< A SceneIndex could not allocate.
};

struct [[nodiscard]] Result {
  Error error = Error::none;
  std::size_t count = 0;     ///< Culls: how many are visible. Other calls: the number of items. 0 on error.
  const char* message = "";  ///< Static text that names the argument at fault; empty on success.

  /// True on success.
  explicit operator bool() const { return error == Error::none; }
};

}  // namespace vantage
