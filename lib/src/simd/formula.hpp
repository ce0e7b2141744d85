// What a kernel's formula is made of.
//
// A formula is a function (const Settings&, inputs..., Sink<Item> outputs...), each input or output taking one stream,
// in order. An item is a Float or a struct of Floats.
//
// A formula whose speed is bound by a long chain of latencies can be split into stages. Each stage runs over a small
// tile before the next begins, and gets what the stage before returned as its second parameter. Any stage may take
// inputs; only the last may write, so that an output can be the very same view as an input.
#pragma once

#include "simd/fours.hpp"
#include "simd/streams.hpp"

namespace vantage::VANTAGE_ISA {

template <class Item>
// NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be one component
inline constexpr std::size_t components_in = sizeof(Item) / sizeof(Float);

template <class Item>
VANTAGE_INLINE Item from_pack(const Pack<components_in<Item>>& pack) {
  if constexpr (components_in<Item> == 1) {
    return pack.c[0];
  } else {
    return [&]<std::size_t... C>(std::index_sequence<C...>) {
      if constexpr (components_in<Item> == 16) {
        return Item{{pack.c[C]...}};
      } else {
        return Item{pack.c[C]...};
      }
    }(std::make_index_sequence<components_in<Item>>());
  }
}

template <class Item>
VANTAGE_INLINE Pack<components_in<Item>> to_pack(const Item& item) {
  if constexpr (components_in<Item> == 1) {
    return {{item}};
  } else if constexpr (components_in<Item> == 3) {
    return {{item.x, item.y, item.z}};
  } else if constexpr (components_in<Item> == 4) {
    return {{item.x, item.y, item.z, item.w}};
  } else {
    return [&]<std::size_t... C>(std::index_sequence<C...>) {
      return Pack<16>{{item.m[C]...}};
    }(std::make_index_sequence<16>());
  }
}

/// Where a formula writes one output.
template <class Item>
struct Sink {
  const Stream* stream;
  Access known;  ///< What the loop was compiled for.
  std::size_t i;

  /// False for an optional output that was left out, which must not be written.
  VANTAGE_INLINE bool wanted() const { return stream->access != Access::absent; }
  VANTAGE_INLINE void write(const Item& item) const {
    if constexpr (components_in<Item> == 4) {
      if (known == Access::interleaved) {
        return store_as_fours(stream->at[0] + i * 16, transpose(item.x, item.y, item.z, item.w).c);
      }
    }
    store_stream(*stream, access_in<components_in<Item>>(known, *stream), i, to_pack(item));
  }
  VANTAGE_INLINE void write_if_wanted(const Item& item) const {
    if (wanted()) write(item);
  }
  /// For items that are no plain floats: the address of each, in packed memory.
  VANTAGE_INLINE Spaced<std::byte> addresses() const { return {stream->at[0] + i * sizeof(Item), sizeof(Item)}; }
};

template <>
VANTAGE_INLINE void Sink<Fours>::write(const Fours& item) const {
  if (known != Access::any) return store_as_fours(stream->at[0] + i * 16, item.row);
  store_spaced_fours(Strided{stream->at[0] + i * stream->stride, stream->stride}, item);
}

}  // namespace vantage::VANTAGE_ISA
