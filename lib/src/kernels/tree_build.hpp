// Sorting objects into a SceneIndex, and fitting boxes to its leaves.
#pragma once

#include "kernels/tree_leaves.hpp"

namespace vantage::VANTAGE_ISA {

/// Combines all the lanes of a vector.
template <class Combine>
VANTAGE_INLINE float fold(Float value, Combine combine) {
  value = combine(value, shuffle<2, 3, 0, 1>(value, value));
  value = combine(value, shuffle<1, 0, 3, 2>(value, value));
  float lanes[width];
  store_vector(lanes, value);
  VANTAGE_UNROLL
  for (std::size_t q = 1; q < quads; ++q) value = combine(value, Float(lanes[4 * q]));
  store_vector(lanes, value);
  return lanes[0];
}

/// The least and the greatest so far, in each lane.
struct Spread {
  Float low = FLT_MAX, high = -FLT_MAX;

  VANTAGE_INLINE void include(Float from, Float to) {
    low = lesser(low, from);
    high = greater(high, to);
  }
  VANTAGE_INLINE Interval interval() const {
    return {fold(low, [](Float a, Float b) { return lesser(a, b); }),
            fold(high, [](Float a, Float b) { return greater(a, b); })};
  }
};

template <Solid Kind>
VANTAGE_INLINE void fit_leaf_of(const TreeView& tree, std::size_t leaf) {
  Spread spreads[3];
  for (std::size_t i = 0; i < leaf_size; i += width) {
    auto solids = load_solids<Kind>(tree.leaf(leaf) + i);
    const Vec3s center = center_of(solids);
    const Vec3s half = half_extent_of(solids);
    const Float position = magnitude_sum(center);
    const Float size = half.x + half.y + half.z;
    const Float slack = (position + size) * margins::node;
    const Int filled = shifted_by_lane(static_cast<std::int32_t>(tree.filled[leaf] >> i)) & Int(1);
    const Mask present = std::bit_cast<Mask>(filled == Int(1));
    const Mask usual = present & (position <= Float(max_tame_position)) & (size <= Float(max_tame_size));
    const Float otherwise = select(present, Float(FLT_MAX), Float(-FLT_MAX));
    const auto include = [&](Spread& spread, Float middle, Float reach) {
      spread.include(select(usual, middle - reach, -otherwise), select(usual, middle + reach, otherwise));
    };
    include(spreads[0], center.x, half.x + slack);
    include(spreads[1], center.y, half.y + slack);
    include(spreads[2], center.z, half.z + slack);
  }
  VANTAGE_UNROLL
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Interval edges = spreads[axis].interval();
    tree.leaf_boxes[leaf / fanout].edges[axis][0][leaf % fanout] = edges.low;
    tree.leaf_boxes[leaf / fanout].edges[axis][1][leaf % fanout] = edges.high;
  }
}

VANTAGE_FLATTEN inline void fit_leaf(const TreeView& tree, std::size_t leaf) {
  tree.solid == Solid::sphere ? fit_leaf_of<Solid::sphere>(tree, leaf) : fit_leaf_of<Solid::box>(tree, leaf);
}

VANTAGE_FLATTEN inline Interval range_of(const float* values, std::size_t count) {
  Spread spread;
  for (std::size_t i = 0; i < count; i += 2 * width) {
    const Float a = load_vector(values + i);
    const Float b = load_vector(values + i + width);
    spread.include(lesser(a, b), greater(a, b));
  }
  return spread.interval();
}

VANTAGE_INLINE std::uint32_t leaf_bits_below(const float* values, Float limit) {
  std::uint32_t bits = 0;
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < leaf_size; i += width) bits |= bits_of(load_vector(values + i) < limit) << i;
  return bits;
}

VANTAGE_FLATTEN inline std::size_t count_below(const float* values, std::size_t count, float limit) {
  std::size_t below = 0;
  for (std::size_t i = 0; i < count; i += leaf_size) below += count_bits(leaf_bits_below(values + i, limit));
  return below;
}

template <std::size_t Lanes>
VANTAGE_INLINE void partition_lanes(Columns from, std::size_t count, Cut cut, Columns right_end) {
  const float* keys = from.lane(cut.axis);
  std::size_t lefts = 0;
  for (std::size_t i = 0; i < count; i += width) {
    const Float key = load_vector(keys + i);
    unsigned left = bits_of(key < Float(cut.between.low));
    for (unsigned tied = bits_of(key < Float(cut.between.high)) ^ left; tied != 0 && cut.ties != 0; tied &= tied - 1) {
      left |= tied & -tied;
      --cut.ties;
    }
    // All are read first: closing up may write over them, and a load waits for any store that it may depend on.
    Float values[Lanes];
    VANTAGE_UNROLL
    for (std::size_t l = 0; l < Lanes; ++l) values[l] = parted(left, from.lane(l) + i);
    VANTAGE_UNROLL
    for (std::size_t l = 0; l < Lanes; ++l) {
      store_vector(from.lane(l) + lefts, values[l]);
      store_vector(right_end.lane(l) - (i - lefts + width), values[l]);
    }
    lefts += count_bits(left);
  }
}

VANTAGE_FLATTEN inline void partition(const Columns& from, std::size_t lanes, std::size_t count, const Cut& cut,
                                      const Columns& right_end) {
  constexpr std::size_t spheres = lanes_of(Solid::sphere) + 1;
  constexpr std::size_t boxes = lanes_of(Solid::box) + 1;
  lanes == spheres ? partition_lanes<spheres>(from, count, cut, right_end)
                   : partition_lanes<boxes>(from, count, cut, right_end);
}

}  // namespace vantage::VANTAGE_ISA
