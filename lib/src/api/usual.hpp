// A shortcut past the checks for the usual arguments. Most is inline, where what is known of an argument at compile
// time leaves a dozen instructions. It only ever accepts: whatever it does not is left to describe().
#pragma once

#include <algorithm>

#include "api/arguments.hpp"
#include "vantage/bounds.hpp"

namespace vantage {

inline bool is_usual_count(std::size_t n) { return n - 1 < max_items; }

/// Whether n bounds are no slice, or lie within their whole.
inline bool is_usual_place(SlicePlace place, std::size_t n) {
  const auto [first, whole] = place;
  return (first | whole) == 0 || (whole <= max_items && first <= whole && n <= whole - first);
}

/// Takes the arrays of SoA and gives their hull, which begins at 0 if they are not accepted. It is too large to inline
/// in every call.
template <std::size_t Components, bool Written>
VANTAGE_NOINLINE Hull take_lanes(const detail::View& view, std::size_t n, Stream& stream) {
  std::uintptr_t lanes[Components], low_bits = 0;
  Hull hull{UINTPTR_MAX, 0};
  bool fits = view.count == n && view.stride == 4;
  VANTAGE_UNROLL
  for (std::size_t c = 0; c < Components; ++c) {
    lanes[c] = reinterpret_cast<std::uintptr_t>(stream.at[c] = const_cast<std::byte*>(view.at[c]));
    low_bits |= lanes[c];
    hull = {std::min(hull.begin, lanes[c]), std::max(hull.end, lanes[c])};
    VANTAGE_UNROLL
    for (std::size_t before = 0; Written && before < c; ++before)
      fits = fits && lanes[c] - lanes[before] + (4 * n - 1) >= 8 * n - 1;
  }
  return fits && low_bits % 4 == 0 ? Hull{hull.begin, hull.end + 4 * n} : Hull{};
}

/// Accepts whole items in order, SoA, one item for all, or an optional output that was left out. n is a usual count.
VANTAGE_INLINE bool describe_usual(const Argument& argument, std::size_t n, Stream& stream, Hull& hull) {
  const detail::View& view = *argument.view;
  const std::size_t item_size = std::size_t{argument.components} * argument.scalar_size;
  const auto describe_as = [&](Form form, Access access) {
    stream.stride = view.stride;
    stream.form = form;
    stream.access = access;
    stream.w_first = false;
    stream.written = argument.role != Role::input;
    stream.words = static_cast<std::uint8_t>(item_size / 4);
    return true;
  };

  if (view.form == Form::together) [[likely]] {
    const auto first = reinterpret_cast<std::uintptr_t>(stream.at[0] = const_cast<std::byte*>(view.at[0]));
    if (first == 0 || (first | view.stride) % 4 != 0) return false;
    if (view.count != n || view.stride - item_size > PTRDIFF_MAX / max_items / 2) [[unlikely]] {
      hull = {first, first + item_size};
      return view.stride == 0 && argument.role == Role::input && describe_as(Form::together, Access::repeated);
    }
    hull = {first, first + n * view.stride};
    return describe_as(Form::together, view.stride == item_size ? Access::packed : Access::strided);
  }
  if ((argument.components == 3 || argument.components == 4) && view.form == Form::split) {
    const bool read = argument.role == Role::input;
    hull = argument.components == 3 ? (read ? take_lanes<3, false> : take_lanes<3, true>)(view, n, stream)
                                    : (read ? take_lanes<4, false> : take_lanes<4, true>)(view, n, stream);
    return hull.begin != 0 && describe_as(Form::split, Access::lanes);
  }
  hull = {};
  stream.at[0] = static_cast<std::byte*>(const_cast<void*>(argument.value));
  if (argument.value != nullptr && view.form == Form::value) return describe_as(Form::together, Access::repeated);
  return argument.role == Role::optional_output && view.form == Form::absent &&
         describe_as(Form::together, Access::absent);
}

/// How outputs share bytes with inputs and with each other.
enum class Sharing { none, same_views, overlap };

/// For streams that describe_usual accepted: at least one input, then the outputs. It knows the same view, fields of
/// the same structs and arrays that lie between each other, and gives `overlap` for anything else that might be one.
Sharing usual_sharing(std::span<const Stream>, std::size_t n);

/// describe(), by the shortcut if it can be.
VANTAGE_INLINE Result describe_quickly(const Argument& argument, std::size_t n, Stream& stream) {
  if (Hull hull; is_usual_count(n) && describe_usual(argument, n, stream, hull)) return {};
  return describe(Argument(argument), n, stream);
}

}  // namespace vantage
