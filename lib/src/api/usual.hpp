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

VANTAGE_INLINE void describe_as(Form form, Access access, std::size_t item_size, bool written, Stream& stream) {
  stream.form = form;
  stream.access = access;
  stream.w_first = false;
  stream.written = written;
  stream.words = static_cast<std::uint8_t>(item_size / 4);
}

/// describe() for one argument whose items lie in one piece but in another order, so that the others keep the shortcut.
/// Gives their hull, which begins at 0 if they are not accepted.
Hull take_reordered(const detail::View&, std::size_t n, Stream&, std::uint8_t components, Role, bool projective);

/// Takes SoA, or leaves other split items to take_reordered, and gives the hull likewise. It is too large to inline in
/// every call.
template <std::size_t Components, bool Written>
VANTAGE_NOINLINE Hull take_split(const detail::View& view, std::size_t n, Stream& stream) {
  if (view.stride != 4) [[unlikely]]
    return take_reordered(view, n, stream, Components, Written ? Role::output : Role::input, false);
  std::uintptr_t lanes[Components], low_bits = 0;
  Hull hull{UINTPTR_MAX, 0};
  bool fits = view.count == n;
  VANTAGE_UNROLL
  for (std::size_t c = 0; c < Components; ++c) {
    lanes[c] = reinterpret_cast<std::uintptr_t>(stream.at[c] = const_cast<std::byte*>(view.at[c]));
    low_bits |= lanes[c];
    hull = {std::min(hull.begin, lanes[c]), std::max(hull.end, lanes[c])};
    VANTAGE_UNROLL
    for (std::size_t before = 0; Written && before < c; ++before)
      fits = fits && lanes[c] - lanes[before] + (4 * n - 1) >= 8 * n - 1;
  }
  stream.stride = 4;
  describe_as(Form::split, Access::lanes, 4 * Components, Written, stream);
  return fits && low_bits % 4 == 0 ? Hull{hull.begin, hull.end + 4 * n} : Hull{};
}

/// Accepts whole items, SoA, one item for all, or an optional output that was left out. n is a usual count.
VANTAGE_INLINE bool describe_usual(const Argument& argument, std::size_t n, Stream& stream, Hull& hull) {
  const detail::View& view = *argument.view;
  const std::size_t item_size = std::size_t{argument.components} * argument.scalar_size;
  const auto accept = [&](Access access) {
    stream.stride = view.stride;
    describe_as(Form::together, access, item_size, argument.role != Role::input, stream);
    return true;
  };

  if (view.form == Form::together) [[likely]] {
    const auto first = reinterpret_cast<std::uintptr_t>(stream.at[0] = const_cast<std::byte*>(view.at[0]));
    if (first == 0 || (first | view.stride) % 4 != 0) return false;
    if (view.count != n || view.stride - item_size > PTRDIFF_MAX / max_items / 2) [[unlikely]] {
      hull = {first, first + item_size};
      return view.stride == 0 && argument.role == Role::input && accept(Access::repeated);
    }
    hull = {first, first + n * view.stride};
    return accept(view.stride == item_size ? Access::packed : Access::strided);
  }
  if ((argument.components == 3 || argument.components == 4) && view.form == Form::split) {
    const bool read = argument.role == Role::input;
    hull = argument.components == 3 ? (read ? take_split<3, false> : take_split<3, true>)(view, n, stream)
                                    : (read ? take_split<4, false> : take_split<4, true>)(view, n, stream);
    return hull.begin != 0;
  }
  if (argument.components == 16 && view.form < Form::split) {
    hull = take_reordered(view, n, stream, 16, argument.role, argument.projective);
    return hull.begin != 0;
  }
  hull = {};
  stream.at[0] = static_cast<std::byte*>(const_cast<void*>(argument.value));
  if (argument.value != nullptr && view.form == Form::value) return accept(Access::repeated);
  return argument.role == Role::optional_output && view.form == Form::absent && accept(Access::absent);
}

/// describe(), by the shortcut if it can be.
VANTAGE_INLINE Result describe_quickly(const Argument& argument, std::size_t n, Stream& stream) {
  if (Hull hull; is_usual_count(n) && describe_usual(argument, n, stream, hull)) return {};
  return describe(Argument(argument), n, stream);
}

}  // namespace vantage
