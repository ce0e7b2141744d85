// A checked view, as the back ends receive it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "data/compiler.hpp"
#include "vantage/conventions.hpp"
#include "vantage/detail/view.hpp"

namespace vantage {

using detail::Form;

/// How a loop reaches a stream's items.
enum class Access : std::uint8_t {
  packed,       ///< Whole items in order, end to end, from at[0]. An array of floats is packed.
  lanes,        ///< An array for each component.
  strided,      ///< Whole items `stride` apart. A matrix may be in any Form, and four components may be w_first.
  repeated,     ///< One item, in order, at at[0].
  absent,       ///< An optional output that was left out.
  scattered,    ///< Anything else. Map kernels never see it: they are given a packed copy.
  interleaved,  ///< For a compiled loop: packed, with the items in whichever lanes are cheapest to fill.
  any,          ///< For a compiled loop: whichever of the above the stream has.
};

struct Stream {
  std::byte* at[4];  ///< For Form::split, each component of item 0. Otherwise only at[0] is set.
  std::size_t stride;
  Form form;
  Access access;
  bool w_first;        ///< The components lie w, x, y, z from at[3].
  bool written;        ///< An output.
  std::uint8_t words;  ///< The item's size in 4-byte words, counting a 3x4 matrix as 16.
};

/// Whether each of its `words` components has an array of its own, as a lone float does.
VANTAGE_INLINE bool is_soa(const Stream& stream) {
  return stream.access == Access::lanes || (stream.access == Access::packed && stream.words == 1);
}

VANTAGE_INLINE std::uintptr_t address_of(const Stream& stream, std::size_t component) {
  return reinterpret_cast<std::uintptr_t>(stream.at[component]);
}

/// The world axis that a rest pose's up lies exactly along, which saves a change of basis. The commonest poses also
/// face along Z, one way or the other.
enum class Upright : std::uint8_t { none, y, y_facing_z, z };

struct RestPose {
  Vec3 front = {}, up = {}, right = {};  ///< Orthonormal.
  Upright upright = {};
};

/// The arguments of a call that are the same for every item. Each kernel reads only its own.
struct Settings {
  float hand = 1;  ///< 1 when right-handed and -1 when left-handed: right is hand (front x up).
  Clip clip = {};
  RestPose rest = {};
  Axis axis = {};
  bool centered = false;  ///< Boxes are a centre and a half extent.
};

/// Computes items first to first + count, at least the back end's width of them. `streams` follow the kernel's
/// parameters. The last vector may overlap the one before: items are independent, so they come out the same again.
using MapKernel = void (*)(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count);

/// From this many items it pays to look at where the arrays lie.
inline constexpr std::size_t many_items = 1024;

/// The widest back end's lanes.
inline constexpr std::size_t max_width = 16;

}  // namespace vantage
