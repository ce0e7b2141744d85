#pragma once

#include <limits>

#include "data/volume.hpp"

namespace vantage {

inline constexpr Row switched_off{0, 0, 0, -std::numeric_limits<float>::infinity()};

/// A row's offset, for coordinates in which the apex lies at `apex`.
inline float offset_for(const Row& row, const Vec3& apex) {
  return row.offset - (row.x * apex.x + row.y * apex.y + row.z * apex.z);
}

/// The same volume with a plane in each row, for code that has no use for a pyramid's shared work.
inline Volume with_planes(const Volume& volume) {
  if (!is_pyramid(volume.shape)) return volume;
  Volume planes = volume;
  planes.shape = Shape::planes;
  const Row& depth = volume.rows[2];
  const Row& limits = volume.rows[3];
  const auto side = [&](const Row& across, float sign, float slope) {
    return Row{sign * across.x - slope * depth.x, sign * across.y - slope * depth.y, sign * across.z - slope * depth.z,
               sign * across.offset - slope * depth.offset};
  };
  planes.rows[left_side] = side(volume.rows[0], -1, limits.x);
  planes.rows[right_side] = side(volume.rows[0], 1, limits.x);
  planes.rows[bottom_side] = side(volume.rows[1], -1, limits.y);
  planes.rows[top_side] = side(volume.rows[1], 1, limits.y);
  planes.rows[near_side] = {-depth.x, -depth.y, -depth.z, limits.z - depth.offset};
  planes.rows[far_side] = {depth.x, depth.y, depth.z, depth.offset - limits.offset};
  if (volume.shape != Shape::leaning) return planes;
  const float skews[] = {-volume.rows[4].x, volume.rows[4].x, -volume.rows[4].y, volume.rows[4].y};
  for (std::size_t n = 0; n < near_side; ++n) {
    const Row& row = planes.rows[n];
    const float length = 1 + skews[n] / row_scale;
    planes.rows[n] = {row.x / length, row.y / length, row.z / length, row.offset / length};
  }
  return planes;
}

}  // namespace vantage
