// World-space spheres and boxes that hold other bounds, rounded outwards.
#pragma once

#include "kernels/stage.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr float outwards = 8 * margins::roundoff;

template <class Solids>
VANTAGE_INLINE Float radius_around(const Solids& solids) {
  return mul_add(radius_of(solids), 1 + outwards, magnitude_sum(center_of(solids)) * (outwards / 2));
}

struct Corners {
  Vec3s min, max;
};

VANTAGE_INLINE Corners corners_around(const Vec3s& center, const Vec3s& half) {
  const auto set_axis = [](Float middle, Float extent, Float& min, Float& max) {
    const Float reach = mul_add(extent, 1 + outwards, mul_add(abs(middle), outwards, margins::least));
    min = at_least(middle - reach, -infinity());
    max = at_most(middle + reach, infinity());
  };
  Corners corners;
  set_axis(center.x, half.x, corners.min.x, corners.max.x);
  set_axis(center.y, half.y, corners.min.y, corners.max.y);
  set_axis(center.z, half.z, corners.min.z, corners.max.z);
  return corners;
}

VANTAGE_FLATTEN inline void enclose(const Tile& tile, Solid solid, TileRoom& room) {
  const std::size_t count = tile.count;
  const std::size_t pitch = room.pitch;
  with_reader(tile, [&](const auto& reader) {
    for (std::size_t i = 0; i < count; i += width) {
      auto solids = reader(i);
      const Column column{room.floats + i, pitch};
      if (solid == Solid::sphere) {
        column.set(lane::radius, radius_around(solids));
        column.set3(lane::center, center_of(solids));
        continue;
      }
      Corners corners = corners_around(center_of(solids), half_extent_of(solids));
      column.set3(0, corners.min);
      column.set3(3, corners.max);
    }
  });
}

template <class Second>
VANTAGE_INLINE void copy_bounds(const Settings&, const Vec3s& first, const Second& second, Sink<Vec3s> first_out,
                                Sink<Second> second_out) {
  first_out.write(first);
  second_out.write(second);
}

// The usual cases need no tile.

VANTAGE_INLINE MovedBalls moved_spheres(const Settings&, const Mat4s& matrix, const Vec3s& center, Float radius) {
  return moved_by(Affines(to_pack(matrix)), {center, radius});
}

VANTAGE_INLINE void write_world_spheres(const Settings&, const MovedBalls& moved, Sink<Vec3s> center_out,
                                        Sink<Float> radius_out) {
  Balls world = stretched(moved);
  center_out.write(world.center);
  radius_out.write(radius_around(world));
}

struct Extents {
  Vec3s center, half;
};

VANTAGE_INLINE Extents world_extents(const Settings& settings, const Mat4s& matrix, const Vec3s& first,
                                     const Vec3s& second) {
  const Affines m(to_pack(matrix));
  const Blocks blocks = blocks_of(settings.centered ? BoundsKind::centered_boxes : BoundsKind::boxes, first, second);
  const Vec3s local = center_of(blocks);
  const Vec3s half = mul_add(abs(local), margins::transform, half_extent_of(blocks));
  return {m.apply(local), combine(half, abs(m.x), abs(m.y), abs(m.z))};
}

VANTAGE_INLINE void write_corners(const Settings&, const Extents& box, Sink<Vec3s> min, Sink<Vec3s> max) {
  Corners corners = corners_around(box.center, box.half);
  min.write(corners.min);
  max.write(corners.max);
}

}  // namespace vantage::VANTAGE_ISA
