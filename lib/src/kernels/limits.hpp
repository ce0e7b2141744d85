// A filter's limits on distance and size. Distances are compared squared, so each limit is loosened by more than that
// can round.
#pragma once

#include <cfloat>
#include <cmath>

#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr float limit_growth = 1 + margins::size;

/// The limits as distances, with room for rounding.
struct Ranges {
  float farthest, nearest;
  float per_radius, margin;  ///< A bound is too small beyond its radius times the first, plus the second.
};

VANTAGE_NOINLINE inline Ranges ranges_of(const Limits& limits) {
  const Viewpoint& viewpoint = limits.viewpoint;
  const bool has_size = limits.min_screen_size > 0;
  // With the least distance whose square does not underflow.
  const float margin = viewpoint.margin + 1e-18F;
  return {limits.max_distance < FLT_MAX ? limits.max_distance * limit_growth + margin : HUGE_VALF,
          limits.min_distance / limit_growth - margin,
          has_size ? viewpoint.zoom * limit_growth / limits.min_screen_size : 0,
          !has_size                ? HUGE_VALF
          : viewpoint.orthographic ? 0
                                   : margin};
}

class LimitTest {
 public:
  VANTAGE_INLINE explicit LimitTest(const Limits& limits)
      : has_far_(limits.max_distance < FLT_MAX),
        has_near_(limits.min_distance > 0),
        has_size_(limits.min_screen_size > 0),
        orthographic_(limits.viewpoint.orthographic) {
    const Ranges ranges = ranges_of(limits);
    eye_ = broadcast(limits.viewpoint.eye);
    farthest_ = ranges.farthest;
    farthest_square_ = farthest_ * farthest_;
    nearest_ = ranges.nearest;
    range_per_radius_ = ranges.per_radius;
    range_margin_ = ranges.margin;
    // Or each would be compared afresh for every vector.
    VANTAGE_OPAQUE(has_far_);
    VANTAGE_OPAQUE(has_near_);
    VANTAGE_OPAQUE(has_size_);
  }

  template <class Solids>
  VANTAGE_INLINE Judgement judge(const Solids& solids) const {
    const Vec3s offset = offset_of(solids);
    const Float square = dot(offset, offset);
    Mask fails(false);
    if (has_far_) fails = too_far(solids, offset, square);
    if (has_near_) fails = fails | too_near(solids, offset, square);
    if (has_size_) fails = fails | too_small(solids, square);
    if constexpr (requires { glance(solids); }) fails = fails | glance(solids).sure.outside;
    return {fails, Mask(false)};
  }

  /// Needs none of a box's axes. The axis-aligned box around it is within the root of 3 radii of its centre.
  VANTAGE_INLINE Glance glance(const OrientedBoxes& boxes) const {
    const Vec3s offset = center_of(boxes) - eye_;
    const Float square = dot(offset, offset);
    const Float reach = mul_add(radius_of(boxes), 1.75F, farthest_);
    return {{(square > reach * reach) | too_small(boxes, square), Mask(false)},
            greater(square - farthest_square_, nearest_ * abs(nearest_) - square)};
  }

  /// What judge gives for limits that are only a range, with no branch.
  VANTAGE_INLINE Mask out_of_range(const Balls& balls) const {
    const Vec3s offset = balls.center - eye_;
    const Float range = lesser(range_by_size(balls), range_by_distance(balls));
    return dot(offset, offset) > range * range;
  }

 private:
  template <class Solids>
  VANTAGE_INLINE Vec3s offset_of(const Solids& solids) const {
    if constexpr (std::is_same_v<Solids, Blocks>) return mul_add(solids.sum, 0.5F, -eye_);
    return center_of(solids) - eye_;
  }

  template <class Solids>
  VANTAGE_INLINE Float range_by_size(const Solids& solids) const {
    return mul_add(radius_of(solids), range_per_radius_, range_margin_);
  }
  VANTAGE_INLINE Float range_by_distance(const Balls& balls) const {
    return mul_add(radius_of(balls), limit_growth, farthest_);
  }

  template <class Solids>
  VANTAGE_INLINE Mask too_small(const Solids& solids, Float square) const {
    const Float range = range_by_size(solids);
    // An orthographic view shows everything as if from a distance of 1.
    return (orthographic_ ? mul_add(square, 0.0F, 1.0F) : square) > range * range;
  }

  VANTAGE_INLINE Mask too_far(const Balls& balls, const Vec3s& /*offset*/, Float square) const {
    const Float reach = range_by_distance(balls);
    return square > reach * reach;
  }
  VANTAGE_INLINE Mask too_far(const Blocks& blocks, const Vec3s& offset, Float /*square*/) const {
    return gap_too_far(neg_mul_add(blocks.size, limit_growth / 2, abs(offset)));
  }
  VANTAGE_INLINE Mask too_far(const OrientedBoxes& boxes, const Vec3s& offset, Float /*square*/) const {
    return gap_too_far(neg_mul_add(half_extent_of(boxes), limit_growth, abs(offset)));
  }
  /// For the gap from the eye to a box along each axis. An infinite or NaN one turns the limit into NaN.
  VANTAGE_INLINE Mask gap_too_far(const Vec3s& gap) const {
    const Vec3s apart{at_least(gap.x, 0.0F), at_least(gap.y, 0.0F), at_least(gap.z, 0.0F)};
    return dot(apart, apart) > mul_add(gap.x + gap.y + gap.z, 0.0F, farthest_square_);
  }

  VANTAGE_INLINE Mask too_near(const Balls& balls, const Vec3s& /*offset*/, Float square) const {
    const Float reach = neg_mul_add(radius_of(balls), limit_growth, nearest_);
    return square < reach * abs(reach);
  }
  template <class Boxes>
  VANTAGE_INLINE Mask too_near(const Boxes& boxes, const Vec3s& offset, Float /*square*/) const {
    const Vec3s corner = abs(offset) + half_extent_of(boxes);
    return dot(corner, corner) < nearest_ * abs(nearest_);
  }

  Vec3s eye_;
  Float farthest_, farthest_square_, nearest_, range_per_radius_, range_margin_;
  bool has_far_, has_near_, has_size_, orthographic_;
};

struct Limited {
  const Placed& placed;
  const Limits& limits;
};

/// A pyramid and limits that are only a range, in one test, so that spheres are read and transposed once.
class LimitedBallTest {
 public:
  VANTAGE_INLINE explicit LimitedBallTest(const Limited& both) : limits_(both.limits), volume_(both.placed) {}

  VANTAGE_INLINE Judgement judge(const Balls& balls) const {
    return {volume_.judge(balls).outside | limits_.out_of_range(balls), Mask(false)};
  }

 private:
  LimitTest limits_;
  BallTest<Pyramid> volume_;
};

/// A pyramid and any limits, in one test of boxes.
class LimitedBlockTest {
 public:
  VANTAGE_INLINE explicit LimitedBlockTest(const Limited& both) : limits_(both.limits), volume_(both.placed) {}

  VANTAGE_INLINE Judgement judge(const Blocks& blocks) const {
    return {volume_.judge(blocks).outside | limits_.judge(blocks).outside, Mask(false)};
  }
  VANTAGE_INLINE Glance glance(const Blocks& blocks) const {
    const Glance first = volume_.glance(blocks);
    return {{first.sure.outside | limits_.judge(blocks).outside, Mask(false)}, first.center_excess};
  }

 private:
  LimitTest limits_;
  BlockTest<Pyramid> volume_;
};

inline std::size_t limit_tile(const Limits& limits, const Tile& tile, std::uint64_t* words) {
  return with_reader(tile, [&](const auto& load) {
    return sweep_by<LimitTest>(limits, load, whole_groups(tile.count), {tile.count, words, words});
  });
}

}  // namespace vantage::VANTAGE_ISA
