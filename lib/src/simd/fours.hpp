// Items of four floats with the fewest shuffles, in whichever order of lanes that gives.
#pragma once

#include "simd/transpose.hpp"

namespace vantage::VANTAGE_ISA {

/// Packed items of four as they lie in memory, a quad each. Transposing these crosses no quads, and so is cheaper than
/// load_packed, but puts item quads r + q in lane 4 q + r. A loop can use that order if all its streams do.
struct Fours {
  Float row[4];
};

VANTAGE_INLINE Fours load_as_fours(const std::byte* from) {
  constexpr std::size_t size = sizeof(Float);
  return {{load_vector(from), load_vector(from + size), load_vector(from + 2 * size), load_vector(from + 3 * size)}};
}

VANTAGE_INLINE void store_as_fours(std::byte* to, const Float (&rows)[4]) {
  VANTAGE_UNROLL
  for (std::size_t row = 0; row < 4; ++row) store_in_order(to + row * sizeof(Float), rows[row]);
}

/// The same from items with gaps between them. Transposed, these are in order, like the lanes of any other stream.
template <class At>
VANTAGE_INLINE Fours load_spaced_fours(At at) {
  const Pack<4> rows = load_rows(at);
  return {{rows.c[0], rows.c[1], rows.c[2], rows.c[3]}};
}

template <class At>
VANTAGE_INLINE void store_spaced_fours(At at, const Fours& items) {
  store_quads(at, {{items.row[0], items.row[1], items.row[2], items.row[3]}});
}

template <std::size_t K, class F = Float>
VANTAGE_INLINE Pack<K> load_interleaved(const std::byte* from) {
  if constexpr (K == 4) {
    const Fours items = load_as_fours(from);
    return transpose(items.row[0], items.row[1], items.row[2], items.row[3]);
  } else if constexpr (quads == 1) {
    return {{load_vector(from)}};
  } else {
    return {{interleave(F(load_vector(from)))}};
  }
}

/// Each item's lane of `values`, in all four of its places.
VANTAGE_INLINE Fours spread(Float values) {
  return {{shuffle<0, 0, 0, 0>(values, values), shuffle<1, 1, 1, 1>(values, values),
           shuffle<2, 2, 2, 2>(values, values), shuffle<3, 3, 3, 3>(values, values)}};
}

/// (x + y) + (z + w) of each item.
VANTAGE_INLINE Float sums(const Fours& items) {
  const auto pair_sums = [](Float a, Float b) { return evens(a, b) + odds(a, b); };
  return pair_sums(pair_sums(items.row[0], items.row[1]), pair_sums(items.row[2], items.row[3]));
}

/// Only two quads leave anything to gain: one is in order anyway, and four have a permutation across the vector.
inline constexpr bool fours_are_unordered = quads == 2;

VANTAGE_INLINE Pack<4> load_unordered_fours(const std::byte* from) {
  if constexpr (!fours_are_unordered) return load_packed<4>(from);
  return load_interleaved<4>(from);
}

/// From such lanes to a lane for each item.
template <class F>
VANTAGE_INLINE F ordered_from_fours(F lanes) {
  if constexpr (fours_are_unordered) return deinterleave(lanes);
  return lanes;
}

/// From a bit for each such lane to a bit for each item. The lanes hold items 0, 2, 4, 6, 1, 3, 5, 7.
VANTAGE_INLINE unsigned bits_of_unordered_fours(unsigned bits) {
  if constexpr (!fours_are_unordered) return bits;
  struct Table {
    std::uint8_t ordered[256];
  };
  static constexpr Table table = [] {
    Table made{};
    for (unsigned lanes = 0; lanes < 256; ++lanes) {
      for (unsigned lane = 0; lane < 8; ++lane)
        made.ordered[lanes] |= static_cast<std::uint8_t>((lanes >> lane & 1) << (lane % 4 * 2 + lane / 4));
    }
    return made;
  }();
  return table.ordered[bits];
}

}  // namespace vantage::VANTAGE_ISA
