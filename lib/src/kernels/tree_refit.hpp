// Giving every object of a SceneIndex new bounds, which come in another order than its slots.
#pragma once

#include "data/tree.hpp"
#include "simd/picks.hpp"

namespace vantage::VANTAGE_ISA {

template <std::size_t K>
VANTAGE_INLINE void scatter_objects_of(const TreeView& tree, const std::uint32_t* slots, const Tile& given) {
  constexpr std::size_t ahead = 32, size = 4 * K;
  const Tile tile = given;
  auto* const bounds = reinterpret_cast<std::byte*>(tree.bounds);
  const Int none = static_cast<std::int32_t>(no_slot);
  const bool uncached = is_uncached(tree.leaves * leaf_size);
  for (std::size_t i = 0; i < tile.count; i += width) {
    if (uncached && i + ahead + width <= tile.count) {
      for (std::size_t lane = 0; lane < width; ++lane) read_ahead(bounds, 1, slots[i + ahead + lane] * size);
    }
    if (i + width <= tile.count && bits_of(as_int(load_vector(slots + i)) == none) == 0) [[likely]] {
      const auto at = listed_from(bounds, size, slots + i);
      const auto part = [&](std::size_t l) { return load_vector(tile.lanes[l] + i); };
      store_fours(at, part(0), part(1), part(2), part(3));
      if constexpr (K == 6) store_fours(moved(at, 8), part(2), part(3), part(4), part(5));
      continue;
    }
    for (std::size_t j = i; j < i + width && j < tile.count; ++j) {
      const std::uint32_t slot = slots[j];
      if (slot == no_slot) continue;
      VANTAGE_UNROLL
      for (std::size_t l = 0; l < K; ++l) floats(bounds)[slot * K + l] = tile.lanes[l][j];
    }
  }
}

VANTAGE_FLATTEN inline void scatter_objects(const TreeView& tree, const std::uint32_t* slots, const Tile& tile) {
  tree.solid == Solid::sphere ? scatter_objects_of<4>(tree, slots, tile) : scatter_objects_of<6>(tree, slots, tile);
}

template <std::size_t K>
VANTAGE_INLINE void transpose_leaf_of(float* leaf) {
  Pack<K> objects[leaf_size / width];
  for (std::size_t i = 0; i < leaf_size; i += width)
    objects[i / width] = load_packed<K>(reinterpret_cast<const std::byte*>(leaf + i * K));
  for (std::size_t i = 0; i < leaf_size; i += width) {
    VANTAGE_UNROLL
    for (std::size_t l = 0; l < K; ++l) store_vector(leaf + l * leaf_size + i, objects[i / width].c[l]);
  }
}

VANTAGE_FLATTEN inline void transpose_leaf(const TreeView& tree, std::size_t leaf) {
  tree.solid == Solid::sphere ? transpose_leaf_of<4>(tree.leaf(leaf)) : transpose_leaf_of<6>(tree.leaf(leaf));
}

}  // namespace vantage::VANTAGE_ISA
