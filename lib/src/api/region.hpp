// The memory that arguments cover, and whether two share any.
#pragma once

#include <span>

#include "data/compiler.hpp"
#include "data/stream.hpp"

namespace vantage {

/// Addresses that hold all of a stream's bytes.
struct Hull {
  std::uintptr_t begin, end;

  template <class T>
  static Hull of(const T* items, std::size_t count) {
    const auto first = reinterpret_cast<std::uintptr_t>(items);
    return {first, first + count * sizeof(T)};
  }
  bool meets(const Hull& other) const { return begin < other.end && other.begin < end; }
};

/// `count` pieces of `size` bytes, `stride` apart.
struct Region : Hull {
  std::size_t size, stride;

  Region() = default;
  Region(const void* first, std::size_t piece_size, std::size_t piece_stride, std::size_t count)
      : Hull(Hull::of(static_cast<const std::byte*>(first), (count - 1) * piece_stride + piece_size)),
        size(piece_size),
        stride(piece_stride) {}
  explicit Region(const Hull& whole) : Hull(whole), size(end - begin), stride(0) {}
  template <class T>
  explicit Region(std::span<T> items, std::size_t most = SIZE_MAX)
      : Region(items.data(), (items.size() < most ? items.size() : most) * sizeof(T), 0, 1) {}

  /// Whether item i of one can only meet item i of the other, which every loop reads before it writes.
  bool moves_with(const Region& other) const { return begin == other.begin && stride == other.stride; }
};

/// For regions whose hulls meet: fields of the same structs do, without sharing a byte.
bool pieces_meet(const Region&, const Region&);

inline bool share_bytes(const Region& a, const Region& b) { return a.meets(b) && pieces_meet(a, b); }

/// Calls use(region) for the bytes of a stream of n > 0 items.
template <class Use>
VANTAGE_INLINE void for_each_region(const Stream& stream, std::size_t n, Use use) {
  if (stream.access == Access::absent) return;
  if (stream.form != Form::split || stream.w_first) {
    const std::size_t size = stream.form == Form::rows_3x4 || stream.form == Form::columns_3x4 ? 48 : 4U * stream.words;
    return use(Region(stream.at[stream.w_first ? 3 : 0], size, stream.stride, n));
  }
  // Six words are a DVec3.
  const std::size_t components = stream.words == 6 ? 3 : stream.words;
  for (std::size_t c = 0; c < components; ++c) use(Region(stream.at[c], stream.words == 6 ? 8 : 4, stream.stride, n));
}

}  // namespace vantage
