// Reading the bounds in a tile: reader(i) gives those from i on.
#pragma once

#include "kernels/volume_test.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE Vec3s load_vec3s(const float* const* lanes, std::size_t i) {
  return {load_vector(lanes[0] + i), load_vector(lanes[1] + i), load_vector(lanes[2] + i)};
}

struct TileBalls {
  const float* lanes[4];

  VANTAGE_INLINE explicit TileBalls(const Tile& tile)
      : lanes{tile.lanes[0], tile.lanes[1], tile.lanes[2], tile.lanes[lane::radius]} {}

  VANTAGE_INLINE Balls operator()(std::size_t i) const {
    return {load_vec3s(lanes, i), load_vector(lanes[lane::radius] + i)};
  }
};

struct TileBlocks {
  const float* lanes[6];

  VANTAGE_INLINE explicit TileBlocks(const Tile& tile)
      : lanes{tile.lanes[0], tile.lanes[1], tile.lanes[2], tile.lanes[3], tile.lanes[4], tile.lanes[5]} {}

  VANTAGE_INLINE Blocks operator()(std::size_t i) const {
    return {load_vec3s(lanes + lane::sum, i), load_vec3s(lanes + lane::size, i)};
  }
};

/// Oriented boxes are always staged, so their lanes are evenly spaced.
struct TileOriented {
  const float* first;

  VANTAGE_INLINE explicit TileOriented(const Tile& tile) : first(tile.lanes[0]) {}

  VANTAGE_INLINE OrientedBoxes operator()(std::size_t i) const {
    // Not load_vector, so that the compiler can drop the lanes that a glance does not use.
    const auto one = [&](std::size_t l) { return Float::load_unaligned(first + l * smallest_pitch + i); };
    const auto three = [&](std::size_t l) { return Vec3s{one(l), one(l + 1), one(l + 2)}; };
    return {{three(lane::center), one(lane::radius)},
            {three(lane::axes), three(lane::axes + 3), three(lane::axes + 6)},
            one(lane::slack)};
  }
};

template <class Use>
VANTAGE_INLINE auto with_reader(const Tile& tile, Use use) {
  if (tile.solid == Solid::sphere) return use(TileBalls(tile));
  if (tile.solid == Solid::box) return use(TileBlocks(tile));
  return use(TileOriented(tile));
}

/// NaN if a centre has overflowed, and otherwise zero.
VANTAGE_INLINE Float overflow_of(const Vec3s& center) { return (center.x + center.y + center.z) * 0.0F; }

// What filters and queries ask of any solid.

VANTAGE_INLINE Vec3s center_of(const Balls& balls) { return balls.center; }
VANTAGE_INLINE Vec3s center_of(const Blocks& blocks) { return blocks.sum * 0.5F; }
VANTAGE_INLINE Vec3s center_of(const OrientedBoxes& boxes) { return boxes.around.center; }

/// Of the sphere around it.
VANTAGE_INLINE Float radius_of(const Balls& balls) { return abs(balls.radius); }
VANTAGE_INLINE Float radius_of(const Blocks& blocks) {
  return square_root(dot_add(blocks.size, blocks.size, margins::least)) * 0.5F;
}
VANTAGE_INLINE Float radius_of(const OrientedBoxes& boxes) { return boxes.around.radius; }

/// Of the axis-aligned box around it.
VANTAGE_INLINE Vec3s half_extent_of(const Balls& balls) {
  return {radius_of(balls), radius_of(balls), radius_of(balls)};
}
VANTAGE_INLINE Vec3s half_extent_of(const Blocks& blocks) { return blocks.size * 0.5F; }
VANTAGE_INLINE Vec3s half_extent_of(const OrientedBoxes& boxes) {
  const Float slack = boxes.slack;
  return abs(boxes.axes[0]) + abs(boxes.axes[1]) + abs(boxes.axes[2]) + Vec3s{slack, slack, slack};
}

}  // namespace vantage::VANTAGE_ISA
