#include "api/arguments.hpp"

namespace vantage {

std::size_t most_common_count(std::span<const Argument> arguments) {
  std::size_t best = 0;
  std::size_t best_votes = 0;
  for (const Argument& candidate : arguments) {
    std::size_t votes = 0;
    for (const Argument& other : arguments) votes += is_counted(other) && other.view->count == candidate.view->count;
    if (2 * votes > arguments.size()) return candidate.view->count;
    if (votes > best_votes) {
      best = candidate.view->count;
      best_votes = votes;
    }
  }
  return best;
}

Result describe(const Argument& argument, std::size_t n, Stream& stream) {
  const detail::View& view = *argument.view;
  const Messages messages = argument.messages;
  const auto address = [](const std::byte* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
  const bool written = argument.role != Role::input;
  const std::size_t item_size = std::size_t{argument.components} * argument.scalar_size;
  stream.stride = view.stride;
  stream.form = view.form;
  stream.w_first = false;
  stream.written = written;
  stream.words = static_cast<std::uint8_t>(item_size / 4);

  if (view.form >= Form::value) {
    if (view.form == Form::ragged) return failure(Fault::ragged, messages);
    if (view.form == Form::bad_slice) return failure(Fault::slice, messages);
    if (view.form == Form::bad_layout) return failure(Fault::layout, messages);
    if (view.form == Form::absent && argument.role != Role::optional_output && n != 0) {
      return failure(Fault::count, messages);
    }
    stream.access = view.form == Form::value ? Access::repeated : Access::absent;
    stream.form = Form::together;
    stream.at[0] = static_cast<std::byte*>(const_cast<void*>(argument.value));
    return {};
  }
  if (view.count != n && (view.stride != 0 || written)) return failure(Fault::count, messages);
  if (n > max_items) return failure(Fault::too_many, messages);
  stream.access = Access::absent;
  if (n == 0) return {};

  const bool split = view.form == Form::split;
  std::uintptr_t low_bits = view.stride;
  for (std::size_t c = 0; c < (split ? argument.components : 1U); ++c) {
    if (view.at[c] == nullptr) return failure(Fault::null, messages);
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
    if (argument.projective) return failure(Fault::no_last_row, messages);
    piece_size = 48;
  }
  // A negative stride arrives as a huge one.
  const bool too_large = view.stride > PTRDIFF_MAX / max_items && view.stride > PTRDIFF_MAX / n;
  if (low_bits % 4 != 0 || too_large || (view.stride < piece_size && (view.stride != 0 || written))) {
    return failure(Fault::stride, messages);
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
