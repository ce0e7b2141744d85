// A filter's limits on distance and size. Distances are compared squared, so each limit is loosened by more than that
// can round.
#pragma once

#include <cfloat>

#include "kernels/source.hpp"
#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

class LimitTest {
 public:
  VANTAGE_INLINE explicit LimitTest(const Limits& limits)
      : eye_(broadcast(limits.viewpoint.eye)),
        has_far_(limits.max_distance < FLT_MAX),
        has_near_(limits.min_distance > 0),
        has_size_(limits.min_screen_size > 0),
        orthographic_(limits.viewpoint.orthographic) {
    // With the least distance whose square does not underflow.
    const float margin = limits.viewpoint.margin + 1e-18F;
    farthest_ = has_far_ ? limits.max_distance * growth + margin : 0;
    nearest_ = limits.min_distance / growth - margin;
    range_per_radius_ = has_size_ ? limits.viewpoint.zoom * growth / limits.min_screen_size : 0;
    range_margin_ = orthographic_ ? 0 : margin;
    // Or each would be compared afresh for every vector.
    VANTAGE_OPAQUE(has_far_);
    VANTAGE_OPAQUE(has_near_);
    VANTAGE_OPAQUE(has_size_);
  }

  template <class Solids>
  VANTAGE_INLINE Mask outside(const Solids& solids) const {
    const Vec3s offset = center_of(solids) - eye_;
    const Float square = dot(offset, offset);
    Mask fails(false);
    if (has_far_) fails = too_far(solids, offset, square);
    if (has_near_) fails = fails | too_near(solids, offset, square);
    if (has_size_) {
      const Float range = mul_add(radius_of(solids), range_per_radius_, range_margin_);
      // An orthographic view shows everything as if from a distance of 1.
      fails = fails | ((orthographic_ ? mul_add(square, 0.0F, 1.0F) : square) > range * range);
    }
    return fails;
  }

 private:
  static constexpr float growth = 1 + margins::size;

  VANTAGE_INLINE Mask too_far(const Balls& balls, const Vec3s& /*offset*/, Float square) const {
    const Float reach = mul_add(radius_of(balls), growth, farthest_);
    return square > reach * reach;
  }
  template <class Boxes>
  VANTAGE_INLINE Mask too_far(const Boxes& boxes, const Vec3s& offset, Float /*square*/) const {
    const Vec3s gap = neg_mul_add(half_extent_of(boxes), growth, abs(offset));
    // Twice max(gap, 0), in a form that an infinite or NaN size turns into NaN.
    const Vec3s twice = gap + abs(gap);
    return dot(twice, twice) * 0.25F > mul_add(farthest_, farthest_, overflow_of(twice));
  }

  VANTAGE_INLINE Mask too_near(const Balls& balls, const Vec3s& /*offset*/, Float square) const {
    const Float reach = neg_mul_add(radius_of(balls), growth, nearest_);
    return square < reach * abs(reach);
  }
  template <class Boxes>
  VANTAGE_INLINE Mask too_near(const Boxes& boxes, const Vec3s& offset, Float /*square*/) const {
    const Vec3s corner = abs(offset) + half_extent_of(boxes);
    return dot(corner, corner) < nearest_ * abs(nearest_);
  }

  Vec3s eye_;
  Float farthest_, nearest_, range_per_radius_, range_margin_;
  bool has_far_, has_near_, has_size_, orthographic_;
};

template <class Load>
VANTAGE_INLINE std::size_t limit(const Limits& limits, const Load& load, std::size_t count, std::size_t readable,
                                 std::uint64_t* words) {
  return sweep({count, words, words, nullptr, 0},
               [&](Run run, std::uint64_t* outside) { find_outside<LimitTest>(limits, load, run, readable, outside); });
}

inline std::size_t limit_source(const Limits& limits, const Source& source, Run run, std::uint64_t* words) {
  return with_loader(source, run.first,
                     [&](const auto& load) { return limit(limits, load, run.count, run.count, words); });
}

inline std::size_t limit_tile(const Limits& limits, const Tile& tile, std::uint64_t* words) {
  return with_reader(
      tile, [&](const auto& load) { return limit(limits, load, tile.count, whole_groups(tile.count), words); });
}

}  // namespace vantage::VANTAGE_ISA
