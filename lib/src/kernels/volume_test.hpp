// Whether bounds lie outside a volume. Wherever rounding could matter every cull decides with these, so all agree.
//
// A test has judge(bounds). It may also have glance(bounds), which costs less and settles most bounds just as judge
// would. The compiler drops whichever masks go unused.
#pragma once

#include "kernels/shapes.hpp"

namespace vantage::VANTAGE_ISA {

struct Balls {
  Vec3s center;
  Float radius;
};

/// Axis-aligned boxes at twice their coordinates, which min and max give with no multiplication.
struct Blocks {
  Vec3s sum, size;
};

/// From the two parts of a box as it was given.
VANTAGE_INLINE Blocks blocks_of(BoundsKind kind, const Vec3s& first, const Vec3s& second) {
  if (VANTAGE_RARELY(kind != BoundsKind::boxes)) return {first + first, abs(second + second)};
  return {first + second, abs(second - first)};
}

/// Bounds are crossing unless they are one or the other.
struct Judgement {
  Mask outside, inside;
};

struct Glance {
  Judgement sure;       ///< Clear where it cannot tell.
  Float center_excess;  ///< Where this has its sign bit, the bound is not outside.
};

/// A radius in the units of a row.
inline constexpr float radius_scale = (1 + margins::size) * row_scale;

template <class ShapeType>
class BallTest {
 public:
  VANTAGE_INLINE explicit BallTest(const Placed& placed) : shape_(placed, 1) {}

  VANTAGE_INLINE Judgement judge(const Balls& balls) const {
    auto [nearest, farthest] = excess_of(balls);
    const Float allowance = shape_.allowance(balls.center);
    // Unfused it costs no more to add first, and then a subnormal radius stalls no multiplication.
    const Float reach = has_fma ? mul_add(abs(balls.radius), radius_scale, allowance)
                                : (abs(balls.radius) + allowance * (1 / row_scale)) * radius_scale;
    return {nearest > reach, mul_add(abs(balls.radius), row_scale, farthest) <= Float(0.0F)};
  }

 private:
  VANTAGE_INLINE BallExcess excess_of(const Balls& balls) const {
    if constexpr (std::is_same_v<ShapeType, Pyramid>) return shape_.ball_excess(balls.center, abs(balls.radius));
    const Float excess = shape_.excess(balls.center);
    return {excess, excess};
  }

  ShapeType shape_;
};

/// What a box's size is weighed by to give its reach along a normal. Never zero, so an infinite size reaches every
/// plane.
VANTAGE_INLINE Float reach_weights(Float normal) { return abs(normal) + margins::size * row_scale; }

template <class ShapeType>
class BlockTest {
 public:
  VANTAGE_INLINE explicit BlockTest(const Placed& placed) : shape_(placed, 2) {
    Float most = 0.0F;
    VANTAGE_UNROLL
    for (std::size_t n = 0; n < ShapeType::normal_count; ++n) {
      const Float weights = reach_weights(shape_.quad_normal(n));
      weights_[n] = -weights;
      most = greater(most, weights);
    }
    if constexpr (std::is_same_v<ShapeType, Planes>)
      shape_.for_each_further([&](std::size_t n) { most = greater(most, reach_weights(shape_.quad_normal(n))); });
    heaviest_ = broadcast_xyz(most * room);
  }

  VANTAGE_INLINE Judgement judge(const Blocks& blocks) const {
    const auto less_reach = [&](const auto& n, Float value) { return dot_add(weights(n), blocks.size, value); };
    const auto plus_reach = [&](const auto& n, Float value) { return value - dot(weights(n), blocks.size); };
    return {shape_.excess(blocks.sum, less_reach) > shape_.with_distance(shape_.margin(), blocks.sum),
            shape_.excess(blocks.sum, plus_reach) <= Float(0.0F)};
  }

  /// With one reach for all planes. Slabs have too few normals to gain by that.
  VANTAGE_INLINE Glance glance(const Blocks& blocks) const
    requires(!std::is_same_v<ShapeType, Slabs>)
  {
    const Float excess = shape_.excess(blocks.sum);
    const Float reach = shape_.with_distance(dot_add(heaviest_, blocks.size, shape_.margin() * room), blocks.sum, room);
    return {{excess > reach, excess + reach <= Float(0.0F)}, excess};
  }

 private:
  /// Far more than the dozen roundings by which a glance and a judgement can differ.
  static constexpr float room = 1 + 0x1p-16F;

  VANTAGE_INLINE Vec3s weights(std::size_t n) const { return broadcast_xyz(weights_[n]); }
  static VANTAGE_INLINE Vec3s weights(const Vec3s& further) {
    return -Vec3s{reach_weights(further.x), reach_weights(further.y), reach_weights(further.z)};
  }

  ShapeType shape_;
  /// As quads. The compiler broadcasts them just before the loops that use them, which a glance often spares.
  Float weights_[ShapeType::normal_count];
  Vec3s heaviest_;
};

struct OrientedBoxes {
  Balls around;
  Vec3s axes[3];
  Float slack;

  VANTAGE_INLINE Float reach(const Vec3s& normal) const {
    return abs(dot(normal, axes[0])) + abs(dot(normal, axes[1])) + abs(dot(normal, axes[2]));
  }
};

/// The sphere around a box settles most: it is outside if that is, and kept if its centre is inside.
template <class ShapeType>
class OrientedTest {
 public:
  VANTAGE_INLINE explicit OrientedTest(const Placed& placed)
      : shape_(placed, 1), per_distance_(shape_.longest_normal() * radius_scale) {}

  VANTAGE_INLINE Glance glance(const OrientedBoxes& boxes) const { return glance(boxes.around); }

  /// With a sphere that is at least as large, about the same centre, it settles fewer boxes and none differently.
  VANTAGE_INLINE Glance glance(const Balls& around) const {
    const Float excess = shape_.excess(around.center);
    const Float allowance = shape_.allowance(around.center);
    return {{excess > mul_add(around.radius, per_distance_, allowance), Mask(false)}, excess};
  }

  VANTAGE_INLINE Judgement judge(const OrientedBoxes& boxes) const {
    const Vec3s& center = boxes.around.center;
    const auto less_reach = [&](const auto& n, Float value) { return value - boxes.reach(shape_.normal(n)); };
    const auto plus_reach = [&](const auto& n, Float value) { return value + boxes.reach(shape_.normal(n)); };
    const Mask outside =
        shape_.excess(center, less_reach) > mul_add(boxes.slack, per_distance_, shape_.allowance(center));
    const Glance first = glance(boxes);
    return {first.sure.outside | ((first.center_excess > Float(0.0F)) & outside),
            mul_add(boxes.around.radius, 0.0F, shape_.excess(center, plus_reach)) <= Float(0.0F)};
  }

 private:
  ShapeType shape_;
  Float per_distance_;
};

}  // namespace vantage::VANTAGE_ISA
