// Checks a call's array arguments and describes them as streams.
#pragma once

#include <array>
#include <span>

#include "api/messages.hpp"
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
  const Messages* messages;
  std::uint8_t components, scalar_size;
  Role role;
  bool projective = false;
};

template <Text Name, class T>
VANTAGE_INLINE Argument input(const In<T>& in) {
  return {&in.view(), &in.value(), &messages_for<Name>, detail::components_of<T>, sizeof(detail::ScalarOf<T>),
          Role::input};
}

template <Text Name, class T>
VANTAGE_INLINE Argument output(const Out<T>& out, Role role = Role::output) {
  return {&out.view(), nullptr, &messages_for<Name>, detail::components_of<T>, sizeof(float), role};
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

/// `count` pieces of `size` bytes, `stride` apart.
struct Region {
  std::uintptr_t begin, end;
  std::size_t size, stride;

  Region() = default;
  Region(const void* first, std::size_t piece_size, std::size_t piece_stride, std::size_t count)
      : begin(reinterpret_cast<std::uintptr_t>(first)),
        end(begin + (count - 1) * piece_stride + piece_size),
        size(piece_size),
        stride(piece_stride) {}
  template <class T>
  explicit Region(std::span<T> items, std::size_t most = SIZE_MAX)
      : Region(items.data(), (items.size() < most ? items.size() : most) * sizeof(T), 0, 1) {}

  bool spans_part_of(const Region& other) const { return begin < other.end && other.begin < end; }
  /// Whether item i of one can only meet item i of the other, which every loop reads before it writes.
  bool moves_with(const Region& other) const { return begin == other.begin && stride == other.stride; }
};

/// For regions that span parts of each other: fields of the same structs do, without sharing a byte.
bool share_bytes(const Region&, const Region&);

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
