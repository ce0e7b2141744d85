// A filter's limits on distance and size. Distances are compared squared, so each limit is loosened by more than that
// can round.
#pragma once

#include <cfloat>

#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

struct Limit {
  const Viewpoint& viewpoint;
  float value;

  static constexpr float growth = 1 + margins::size;

  /// With the least distance whose square does not underflow.
  VANTAGE_INLINE float margin() const { return viewpoint.margin + 1e-18F; }
};

struct TooFar {
  Vec3s eye;
  Float farthest;

  VANTAGE_INLINE explicit TooFar(const Limit& limit)
      : eye(broadcast(limit.viewpoint.eye)), farthest(limit.value * Limit::growth + limit.margin()) {}

  VANTAGE_INLINE Mask outside(const Balls& balls) const {
    const Vec3s offset = balls.center - eye;
    const Float reach = mul_add(radius_of(balls), Limit::growth, farthest);
    return dot(offset, offset) > reach * reach;
  }

  template <class Boxes>
  VANTAGE_INLINE Mask outside(const Boxes& boxes) const {
    const Vec3s gap = neg_mul_add(half_extent_of(boxes), Limit::growth, abs(center_of(boxes) - eye));
    // Twice max(gap, 0), in a form that an infinite or NaN size turns into NaN.
    const Vec3s twice = gap + abs(gap);
    return dot(twice, twice) * 0.25F > mul_add(farthest, farthest, overflow_of(twice));
  }
};

struct TooNear {
  Vec3s eye;
  Float nearest;

  VANTAGE_INLINE explicit TooNear(const Limit& limit)
      : eye(broadcast(limit.viewpoint.eye)), nearest(limit.value / Limit::growth - limit.margin()) {}

  VANTAGE_INLINE Mask outside(const Balls& balls) const {
    const Vec3s offset = balls.center - eye;
    const Float reach = neg_mul_add(radius_of(balls), Limit::growth, nearest);
    return dot(offset, offset) < reach * abs(reach);
  }

  template <class Boxes>
  VANTAGE_INLINE Mask outside(const Boxes& boxes) const {
    const Vec3s corner = abs(center_of(boxes) - eye) + half_extent_of(boxes);
    return dot(corner, corner) < nearest * abs(nearest);
  }
};

struct TooSmall {
  Vec3s eye;
  Float range_per_radius, margin;
  /// An orthographic view shows everything as if from a distance of 1.
  Float distance_share, constant_share;

  VANTAGE_INLINE explicit TooSmall(const Limit& limit)
      : eye(broadcast(limit.viewpoint.eye)),
        range_per_radius(limit.viewpoint.zoom * Limit::growth / limit.value),
        margin(limit.viewpoint.orthographic ? 0 : limit.margin()),
        distance_share(limit.viewpoint.orthographic ? 0.0F : 1.0F),
        constant_share(1.0F - distance_share) {}

  template <class Solids>
  VANTAGE_INLINE Mask outside(const Solids& solids) const {
    const Vec3s offset = center_of(solids) - eye;
    const Float range = mul_add(radius_of(solids), range_per_radius, margin);
    return mul_add(dot(offset, offset), distance_share, constant_share) > range * range;
  }
};

inline void apply_limits(const Viewpoint& viewpoint, const Limits& limits, const Tile& tile, std::uint64_t* words) {
  const Sweep job{tile.count, words, words, nullptr, 0};
  const std::size_t readable = whole_groups(tile.count);
  with_reader(tile, [&](const auto& reader) {
    const auto apply = [&]<class Test>(float value) {
      sweep(job, [&](Run run, std::uint64_t* outside) {
        find_outside<Test>(Limit{viewpoint, value}, reader, run, readable, outside);
      });
    };
    if (limits.max_distance < FLT_MAX) apply.template operator()<TooFar>(limits.max_distance);
    if (limits.min_screen_size > 0) apply.template operator()<TooSmall>(limits.min_screen_size);
    if (limits.min_distance > 0) apply.template operator()<TooNear>(limits.min_distance);
  });
}

}  // namespace vantage::VANTAGE_ISA
