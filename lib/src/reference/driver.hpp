// Runs a reference function, Output f(const Settings&, Inputs...), as a MapKernel. Several outputs come as a tuple.
#pragma once

#include <cstring>
#include <tuple>
#include <utility>

#include "data/compiler.hpp"
#include "data/stream.hpp"
#include "data/volume.hpp"

namespace vantage::reference {

/// Where component c of item i lies, or null for the last row of a 3x4 matrix.
template <class Scalar, std::size_t Components>
inline std::byte* address_of(const Stream& stream, std::size_t i, std::size_t c) {
  if (Components <= 4 && stream.form == Form::split) return stream.at[c % 4] + i * stream.stride;
  const int index = detail::matrix_index(Components == 16 ? stream.form : Form::together, static_cast<int>(c));
  return index < 0 ? nullptr : stream.at[0] + i * stream.stride + sizeof(Scalar) * static_cast<std::size_t>(index);
}

template <class Item, class Scalar = float>
inline Item read_item(const Stream& stream, std::size_t i) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be one component
  constexpr std::size_t components = sizeof(Item) / sizeof(Scalar);
  Item item;
  if (stream.form == Form::together) {
    std::memcpy(&item, stream.at[0] + i * stream.stride, sizeof item);
    return item;
  }
  Scalar scalars[components];
  VANTAGE_UNROLL
  for (std::size_t c = 0; c < components; ++c) {
    scalars[c] = c == 15 ? 1 : 0;
    if (const std::byte* from = address_of<Scalar, components>(stream, i, c))
      std::memcpy(&scalars[c], from, sizeof(Scalar));
  }
  std::memcpy(&item, scalars, sizeof item);
  return item;
}

template <class Item>
void write_item(const Stream& stream, std::size_t i, const Item& item) {
  constexpr std::size_t components = sizeof(Item) / 4;
  if (stream.access == Access::absent) return;
  if (stream.form == Form::together) {
    std::memcpy(stream.at[0] + i * stream.stride, &item, sizeof item);
    return;
  }
  for (std::size_t c = 0; c < components; ++c) {
    if (std::byte* to = address_of<float, components>(stream, i, c)) {
      std::memcpy(to, reinterpret_cast<const std::byte*>(&item) + 4 * c, 4);
    }
  }
}

template <class... Items>
void write_item(const Stream& first, std::size_t i, const std::tuple<Items...>& items) {
  const Stream* stream = &first;
  std::apply([&](const auto&... item) { (write_item(*stream++, i, item), ...); }, items);
}

template <auto Function>
void map(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
  [&]<class Output, class... Inputs>(Output (*)(const Settings&, Inputs...)) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      for (std::size_t i = first; i < first + count; ++i) {
        write_item(streams[sizeof...(Inputs)], i,
                   Function(settings, read_item<std::remove_cvref_t<Inputs>>(streams[I], i)...));
      }
    }(std::index_sequence_for<Inputs...>());
  }(Function);
}

}  // namespace vantage::reference
