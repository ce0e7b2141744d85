// Checks a call's array arguments and describes them as streams.
#pragma once

#include <array>
#include <span>

#include "api/messages.hpp"
#include "api/region.hpp"
#include "data/compiler.hpp"
#include "data/stream.hpp"
#include "vantage/frustum.hpp"
#include "vantage/views.hpp"

namespace vantage {

inline constexpr std::size_t max_items = 0xFFFFFFFF;

enum class Role : std::uint8_t { input, output, optional_output };

struct Argument {
  const detail::View* view;
  const void* value;
  Messages messages;
  std::uint8_t components, scalar_size;
  Role role;
  bool projective = false;
};

template <Text Name, class T>
VANTAGE_INLINE Argument input(const In<T>& in) {
  return {&in.view(), &in.value(), messages_for<Name>, detail::components_of<T>, sizeof(detail::ScalarOf<T>),
          Role::input};
}

template <Text Name, class T>
VANTAGE_INLINE Argument output(const Out<T>& out, Role role = Role::output) {
  return {&out.view(), nullptr, messages_for<Name>, detail::components_of<T>, sizeof(float), role};
}

template <Text Name, class T>
VANTAGE_INLINE Argument optional_output(const Out<T>& out) {
  return output<Name>(out, Role::optional_output);
}

/// The reading half of an argument that is changed in place.
template <Text Name, class T>
VANTAGE_INLINE Argument input(const Out<T>& out) {
  return output<Name>(out, Role::input);
}

/// An output that needs its last row.
inline Argument projective(Argument matrix) {
  matrix.projective = true;
  return matrix;
}

/// Frusta as an output. An empty span is an optional output that was left out.
inline Out<Frustum> as_out(std::span<Frustum> frusta) {
  if (frusta.empty()) return {};
  return Out<Frustum>(detail::View{
      {reinterpret_cast<const std::byte*>(frusta.data())}, sizeof(Frustum), frusta.size(), Form::together});
}

/// Whether an argument has a number of items of its own.
inline bool is_counted(const Argument& argument) {
  const detail::View& view = *argument.view;
  if (view.form == Form::absent) return argument.role != Role::optional_output;
  return view.form != Form::bad_slice && (view.stride != 0 || argument.role != Role::input);
}

/// Checks an argument that must have `n` items, unless it repeats.
Result describe(const Argument&, std::size_t n, Stream&);

/// The number of items that most arguments have, so that describe() blames the odd one out.
std::size_t most_common_count(std::span<const Argument>);

}  // namespace vantage
