// What a cull may ask of a tile besides its frustum test.
#pragma once

#include "kernels/bits.hpp"
#include "kernels/stage.hpp"

namespace vantage::VANTAGE_ISA {

/// Distances are compared squared, so each limit is loosened by more than that can round.
class LimitTest {
 public:
  VANTAGE_INLINE LimitTest(const Viewpoint& viewpoint, const Limits& limits)
      : eye_(broadcast(viewpoint.eye)),
        margin_(viewpoint.margin + root_of_least),
        nearest_(limits.min_distance / growth - viewpoint.margin - root_of_least),
        farthest_(limits.max_distance * growth + viewpoint.margin + root_of_least),
        range_per_radius_(limits.min_screen_size > 0 ? viewpoint.zoom * growth / limits.min_screen_size : 0),
        by_nearest_(limits.min_distance > 0),
        by_farthest_(limits.max_distance < FLT_MAX),
        by_size_(limits.min_screen_size > 0),
        orthographic_(viewpoint.orthographic) {}

  template <class Solids>
  VANTAGE_INLINE unsigned failing(const Solids& solids) const {
    const Vec3s offset = center_of(solids) - eye_;
    const Float square = dot(offset, offset);
    unsigned bits = 0;
    if (by_farthest_) bits |= bits_of(too_far(solids, offset, square));
    if (by_nearest_) bits |= bits_of(too_near(solids, offset, square));
    if (by_size_) {
      const Float range = radius_of(solids) * range_per_radius_;
      bits |=
          bits_of(orthographic_ ? mul_add(square, 0.0F, 1.0F) > range : square > (range + margin_) * (range + margin_));
    }
    return bits;
  }

 private:
  static constexpr float growth = 1 + margins::size;
  static constexpr float root_of_least = 1e-18F;

  VANTAGE_INLINE Mask too_far(const Balls& balls, const Vec3s&, Float square) const {
    const Float limit = mul_add(radius_of(balls), growth, farthest_);
    return square > limit * limit;
  }
  VANTAGE_INLINE Mask too_near(const Balls& balls, const Vec3s&, Float square) const {
    const Float limit = neg_mul_add(radius_of(balls), growth, nearest_);
    return square < limit * abs(limit);
  }

  template <class Boxes>
  VANTAGE_INLINE Mask too_far(const Boxes& boxes, const Vec3s& offset, Float) const {
    const Vec3s gap = neg_mul_add(half_extent_of(boxes), growth, abs(offset));
    // Twice max(gap, 0), in a form that an infinite or NaN size turns into NaN.
    const Vec3s twice = gap + abs(gap);
    return dot(twice, twice) * 0.25F > mul_add(farthest_, farthest_, overflow_of(twice));
  }
  template <class Boxes>
  VANTAGE_INLINE Mask too_near(const Boxes& boxes, const Vec3s& offset, Float) const {
    const Vec3s corner = abs(offset) + half_extent_of(boxes);
    return dot(corner, corner) < nearest_ * abs(nearest_);
  }

  Vec3s eye_;
  Float margin_, nearest_, farthest_, range_per_radius_;
  bool by_nearest_, by_farthest_, by_size_, orthographic_;
};

VANTAGE_FLATTEN inline void apply_limits(const Viewpoint& viewpoint, const Limits& limits, const Tile& tile,
                                         std::uint64_t* words) {
  const LimitTest test(viewpoint, limits);
  const std::size_t count = tile.count;
  with_reader(tile, [&](const auto& solids) {
    for (std::size_t base = 0; base < count; base += 64) {
      if (words[base / 64] == 0) continue;
      words[base / 64] &= ~collect_word(count - base, [&](std::size_t i) { return test.failing(solids(base + i)); });
    }
  });
}

VANTAGE_FLATTEN inline void measure(const Viewpoint& given, const LodThresholds& thresholds, const Tile& tile,
                                    const std::uint64_t* words, std::uint8_t* lod, float* depth) {
  const Viewpoint viewpoint = given;
  const std::span<const float> distances = thresholds.distances;
  const std::span<const float> sizes = thresholds.screen_sizes;
  const std::size_t count = tile.count;
  with_reader(tile, [&](const auto& reader) {
    for (std::size_t i = 0; i < count; i += width) {
      if (words[i / 64] == 0) continue;
      const auto solids = reader(i);
      const Vec3s offset = center_of(solids) - broadcast(viewpoint.eye);
      if (depth != nullptr) store_vector(depth + i, dot(offset, broadcast(viewpoint.front)));
      if (lod == nullptr) continue;
      const Float distance = length(offset);
      const Float size = radius_of(solids) * viewpoint.zoom;
      const Float per_unit = viewpoint.orthographic ? Float(1.0F) : distance;
      Int level = 0;
      const auto count_where = [&](Mask mask) {
        level = level + as_int(select(mask, float_with_bits(1), Float(0.0F)));
      };
      for (const float limit : distances) count_where(distance > Float(limit));
      for (const float limit : sizes) count_where(size < per_unit * limit);
      store_bytes(lod + i, level);
    }
  });
}

VANTAGE_FLATTEN inline void count_crossings(const Placed& placed, const Tile& tile, const std::uint64_t* words,
                                            std::uint64_t* once, std::uint64_t* twice) {
  const Planes planes(placed, 1);
  const std::size_t count = tile.count;
  with_reader(tile, [&](const auto& reader) {
    for (std::size_t base = 0; base < count; base += 64) {
      const std::uint64_t word = words[base / 64];
      std::uint64_t several = 0;
      once[base / 64] = word & collect_word(word != 0 ? count - base : 0, [&](std::size_t i) {
                          const auto solids = reader(base + i);
                          const Vec3s center = center_of(solids);
                          // Within every plane so far, and within all but one.
                          Mask all = mul_add(radius_of(solids), 0.0F, overflow_of(center)) == Float(0.0F);
                          Mask most = all;
                          for (std::size_t n = 0; n < planes.normal_count(); ++n) {
                            const Mask within = planes.value(n, center) <= -reach_of(solids, planes.normal(n));
                            most = (most & within) | all;
                            all = all & within;
                          }
                          several |= std::uint64_t{bits_of(most) ^ all_lanes} << i;
                          return bits_of(all) ^ all_lanes;
                        });
      twice[base / 64] = word & several;
    }
  });
}

VANTAGE_FLATTEN inline void enclose(const Tile& tile, Solid solid, TileRoom& room) {
  const std::size_t count = tile.count;
  const std::size_t pitch = room.pitch;
  constexpr float rounding = 8 * margins::roundoff;
  with_reader(tile, [&](const auto& reader) {
    for (std::size_t i = 0; i < count; i += width) {
      const auto solids = reader(i);
      const Column column{room.floats + i, pitch};
      const Vec3s center = center_of(solids);
      if (solid == Solid::sphere) {
        column.set(lane::radius, mul_add(radius_of(solids), 1 + rounding, magnitude_sum(center) * (rounding / 2)));
        column.set3(lane::center, center);
        continue;
      }
      const Vec3s half = half_extent_of(solids);
      const auto set_axis = [&](std::size_t c, Float middle, Float extent) {
        const Float reach = mul_add(extent, 1 + rounding, mul_add(abs(middle), rounding, margins::least));
        column.set(c, select(reach < infinity(), middle - reach, -infinity()));
        column.set(c + 3, select(reach < infinity(), middle + reach, infinity()));
      };
      set_axis(0, center.x, half.x);
      set_axis(1, center.y, half.y);
      set_axis(2, center.z, half.z);
    }
  });
}

template <class Second>
VANTAGE_INLINE void copy_bounds(const Settings&, const Vec3s& first, const Second& second, Sink<Vec3s> first_out,
                                Sink<Second> second_out) {
  first_out.write(first);
  second_out.write(second);
}

}  // namespace vantage::VANTAGE_ISA
