// Runs a reference function, Output f(const Settings&, Inputs...), as a MapKernel. Several outputs come as a tuple.
#pragma once

#include <bit>
#include <cstring>
#include <tuple>
#include <utility>

#include "data/compiler.hpp"
#include "data/stream.hpp"
#include "data/volume.hpp"

namespace vantage::reference {

/// A matrix in another Form than Mat4's. It is out of line, since a copy for each call would be large.
VANTAGE_NOINLINE inline Mat4 read_reordered(const std::byte* from, Form form) {
  Mat4 matrix{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  VANTAGE_UNROLL
  for (int element = 0; element < 16; ++element) {
    if (const int index = detail::matrix_index(form, element); index >= 0)
      std::memcpy(&matrix.m[element], from + 4 * index, 4);
  }
  return matrix;
}

VANTAGE_NOINLINE inline void write_reordered(std::byte* to, Form form, Mat4 matrix) {
  VANTAGE_UNROLL
  for (int element = 0; element < 16; ++element) {
    if (const int index = detail::matrix_index(form, element); index >= 0)
      std::memcpy(to + 4 * index, &matrix.m[element], 4);
  }
}

template <class Item, class Scalar = float>
inline Item read_item(const Stream& stream, std::size_t i) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be one component
  constexpr std::size_t components = sizeof(Item) / sizeof(Scalar);
  const std::size_t offset = i * stream.stride;
  if constexpr (components == 16) {
    if (stream.form != Form::together) return std::bit_cast<Item>(read_reordered(stream.at[0] + offset, stream.form));
  } else if constexpr (components == 3 || components == 4) {
    if (stream.form == Form::split) {
      Scalar scalars[components];
      for (std::size_t c = 0; c < components; ++c) std::memcpy(&scalars[c], stream.at[c] + offset, sizeof(Scalar));
      return std::bit_cast<Item>(scalars);
    }
  }
  Item item;
  std::memcpy(&item, stream.at[0] + offset, sizeof item);
  return item;
}

template <class Item>
void write_item(const Stream& stream, std::size_t i, const Item& item) {
  constexpr std::size_t components = sizeof(Item) / 4;
  if (stream.access == Access::absent) return;
  const std::size_t offset = i * stream.stride;
  if constexpr (components == 16) {
    if (stream.form != Form::together)
      return write_reordered(stream.at[0] + offset, stream.form, std::bit_cast<Mat4>(item));
  } else if constexpr (components == 3 || components == 4) {
    if (stream.form == Form::split) {
      for (std::size_t c = 0; c < components; ++c)
        std::memcpy(stream.at[c] + offset, reinterpret_cast<const std::byte*>(&item) + 4 * c, 4);
      return;
    }
  }
  std::memcpy(stream.at[0] + offset, &item, sizeof item);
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
