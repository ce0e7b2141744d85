// The checks of one argument. They are inline for the calls whose fixed cost matters: what is known of an argument at
// compile time then removes most of them.
#pragma once

#include <cstdint>

#include "api/arguments.hpp"

namespace vantage {

/// Small enough to stay in registers, which a Result is not.
struct Fault {
  Error error = Error::none;
  const char* message = nullptr;

  explicit operator bool() const { return error != Error::none; }
  Result result() const { return failure(error, message); }
};

/// Whether an argument has a number of items of its own.
inline bool is_counted(const Argument& argument) {
  const detail::View& view = *argument.view;
  if (view.form == Form::absent) return argument.role != Role::optional_output;
  return view.form != Form::bad_slice && (view.stride != 0 || argument.role != Role::input);
}

VANTAGE_INLINE Fault describe_inline(const Argument& argument, std::size_t n, Stream& stream) {
  const detail::View& view = *argument.view;
  const Messages& messages = *argument.messages;
  const auto address = [](const std::byte* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
  const bool written = argument.role != Role::input;
  const std::size_t item_size = std::size_t{argument.components} * argument.scalar_size;
  stream.stride = view.stride;
  stream.form = view.form;
  stream.w_first = false;
  stream.written = written;
  stream.words = static_cast<std::uint8_t>(item_size / 4);

  if (view.form >= Form::value) {
    if (view.form == Form::ragged) return {Error::count_mismatch, messages.ragged};
    if (view.form == Form::bad_slice) return {Error::bad_argument, messages.slice};
    if (view.form == Form::bad_layout) return {Error::bad_argument, messages.layout};
    if (view.form == Form::absent && argument.role != Role::optional_output && n != 0) {
      return {Error::count_mismatch, messages.count};
    }
    stream.access = view.form == Form::value ? Access::repeated : Access::absent;
    stream.form = Form::together;
    stream.at[0] = static_cast<std::byte*>(const_cast<void*>(argument.value));
    return {};
  }
  if (view.count != n && (view.stride != 0 || written)) return {Error::count_mismatch, messages.count};
  if (n > max_items) return {Error::too_many, messages.too_many};
  stream.access = Access::absent;
  if (n == 0) return {};

  const bool split = view.form == Form::split;
  std::uintptr_t low_bits = view.stride;
  for (std::size_t c = 0; c < (split ? argument.components : 1U); ++c) {
    if (view.at[c] == nullptr) return {Error::null_pointer, messages.null};
    low_bits |= address(view.at[c]);
    stream.at[c] = const_cast<std::byte*>(view.at[c]);
  }
  std::size_t piece_size = item_size;
  if (split) {
    stream.w_first = argument.components == 4 && address(view.at[0]) == address(view.at[3]) + 4 &&
                     address(view.at[1]) == address(view.at[3]) + 8 &&
                     address(view.at[2]) == address(view.at[3]) + 12 && view.stride >= item_size;
    piece_size = argument.scalar_size;
  } else if (view.form > Form::rows) {
    if (argument.projective) return {Error::bad_argument, messages.no_last_row};
    piece_size = 48;
  }
  // A negative stride arrives as a huge one.
  const bool too_large = view.stride > PTRDIFF_MAX / max_items && view.stride > PTRDIFF_MAX / n;
  if (low_bits % 4 != 0 || too_large || (view.stride < piece_size && (view.stride != 0 || written))) {
    return {Error::bad_stride, messages.stride};
  }

  if (view.form == Form::together) {
    stream.access = view.stride == item_size ? Access::packed : view.stride == 0 ? Access::repeated : Access::strided;
  } else if (!split || stream.w_first) {
    stream.access = Access::strided;
  } else {
    stream.access = view.stride == argument.scalar_size ? Access::lanes : Access::scattered;
  }
  return {};
}

}  // namespace vantage
