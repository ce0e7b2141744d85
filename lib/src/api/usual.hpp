// A shortcut past the checks for the usual arguments. It is inline, where what is known of an argument at compile time
// leaves a dozen instructions. It only ever accepts: whatever it does not is left to describe().
#pragma once

#include <algorithm>

#include "api/arguments.hpp"

namespace vantage {

/// Addresses that hold all of a stream's bytes.
struct Hull {
  std::uintptr_t begin, end;

  template <class T>
  static Hull of(const T* items, std::size_t count) {
    return {reinterpret_cast<std::uintptr_t>(items), reinterpret_cast<std::uintptr_t>(items + count)};
  }
  bool meets(const Hull& other) const { return begin < other.end && other.begin < end; }
};

inline bool is_usual_count(std::size_t n) { return n - 1 < max_items; }

/// Accepts whole items in order, SoA, a value, or an optional output that was left out. n is a usual count.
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
  const auto take = [&](std::size_t c) {
    return reinterpret_cast<std::uintptr_t>(stream.at[c] = const_cast<std::byte*>(view.at[c]));
  };

  if (view.form == Form::together && view.count == n) [[likely]] {
    const std::uintptr_t first = take(0);
    if (first == 0 || (first | view.stride) % 4 != 0 || view.stride - item_size > PTRDIFF_MAX / max_items / 2)
      return false;
    hull = {first, first + n * view.stride};
    return describe_as(Form::together, view.stride == item_size ? Access::packed : Access::strided);
  }
  if ((argument.components == 3 || argument.components == 4) && view.form == Form::split) {
    const bool four = argument.components == 4;
    const std::uintptr_t x = take(0), y = take(1), z = take(2), w = take(four ? 3 : 2);
    const auto apart = [&](std::uintptr_t a, std::uintptr_t b) { return a - b + (4 * n - 1) >= 8 * n - 1; };
    const bool fits = view.count == n && view.stride == 4 && (x | y | z | w) % 4 == 0 &&
                      (argument.role == Role::input || (apart(x, y) && apart(x, z) && apart(y, z) &&
                                                        (!four || (apart(x, w) && apart(y, w) && apart(z, w)))));
    hull = {std::min(std::min(x, y), std::min(z, w)), std::max(std::max(x, y), std::max(z, w)) + 4 * n};
    return fits && hull.begin != 0 && describe_as(Form::split, Access::lanes);
  }
  hull = {};
  stream.at[0] = static_cast<std::byte*>(const_cast<void*>(argument.value));
  if (argument.value != nullptr && view.form == Form::value) return describe_as(Form::together, Access::repeated);
  return argument.role == Role::optional_output && view.form == Form::absent &&
         describe_as(Form::together, Access::absent);
}

}  // namespace vantage
