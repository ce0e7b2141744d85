// Packed items of four floats with the fewest loads, in whichever order of lanes that gives.
#pragma once

#include "simd/transpose.hpp"

namespace vantage::VANTAGE_ISA {

/// Only two quads leave anything to gain: one is in order anyway, and four have a permutation across the vector.
inline constexpr bool fours_are_unordered = quads == 2;

VANTAGE_INLINE Pack<4> load_unordered_fours(const std::byte* from) {
  if constexpr (!fours_are_unordered) return load_packed<4>(from);
  return transpose(load_vector(from), load_vector(from + 32), load_vector(from + 64), load_vector(from + 96));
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
