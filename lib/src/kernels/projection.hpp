// Projection matrices.
#pragma once

#include "kernels/lens.hpp"

namespace vantage::VANTAGE_ISA {

/// The depths that the near and far planes map to.
struct DepthRange {
  float at_near, at_far;
};

VANTAGE_INLINE DepthRange depth_range(const Clip& clip) {
  const float low = clip.depth == Depth::zero_to_one ? 0.0F : -1.0F;
  return clip.reversed_z ? DepthRange{1, low} : DepthRange{low, 1};
}

/// Zero, or NaN for an item that is not good. It is added to every element.
VANTAGE_INLINE Float poison_unless(Mask good) { return select(good, Float(0.0F), not_a_number()); }

VANTAGE_INLINE float y_direction(const Clip& clip) { return clip.flip_y ? -1.0F : 1.0F; }

/// A perspective with its depth and w rows, and `poison` elsewhere.
VANTAGE_INLINE Mat4s perspective_depth(const Settings& settings, Float near_z, Float far_z, Float poison) {
  // Depth is a + b / distance.
  const DepthRange range = depth_range(settings.clip);
  const Float excess = select(far_z < Float(FLT_MAX), divide(near_z, far_z - near_z), Float(0.0F)) + poison;
  const Float a = mul_add(excess, range.at_far - range.at_near, range.at_far);
  const Float b = mul_add(excess, near_z, near_z) * (range.at_near - range.at_far);
  const Float& o = poison;
  return {{o, o, o, o, o, o, o, o, o, o, a * -settings.hand, o - settings.hand, o, o, b, o}};
}

VANTAGE_INLINE Mat4s perspective_matrix(const Settings& settings, const Lenses& lens) {
  const Float poison = poison_unless(is_good(lens));
  const SinCos half = quadrant_sincos(lens.fov_y * 0.5F);
  const Float zoom = divide(half.cos, half.sin) + poison;
  Mat4s matrix = perspective_depth(settings, lens.near_z, lens.far_z, poison);
  matrix.m[0] = divide(zoom, lens.aspect);
  matrix.m[5] = zoom * y_direction(settings.clip);
  return matrix;
}

VANTAGE_INLINE void perspective(const Settings& settings, const Lenses& lens, Sink<Mat4s> projection) {
  projection.write(perspective_matrix(settings, lens));
}

VANTAGE_INLINE void off_center(const Settings& settings, const ViewBoxes& box, Sink<Mat4s> projection) {
  const Float poison = poison_unless(is_good(box) & (box.near_z > Float(0.0F)));
  const Float across = box.right - box.left + poison;
  const Float upwards = (box.top - box.bottom + poison) * y_direction(settings.clip);
  Mat4s matrix = perspective_depth(settings, box.near_z, box.far_z, poison);
  matrix.m[0] = divide(box.near_z + box.near_z, across);
  matrix.m[5] = divide(box.near_z + box.near_z, upwards);
  matrix.m[8] = divide(box.right + box.left, across) ^ hand_sign(settings);
  matrix.m[9] = divide(box.top + box.bottom, upwards) ^ hand_sign(settings);
  projection.write(matrix);
}

VANTAGE_INLINE void orthographic(const Settings& settings, const ViewBoxes& box, Sink<Mat4s> projection) {
  const Float o = poison_unless(is_good(box) & (box.far_z < Float(FLT_MAX)));
  const DepthRange range = depth_range(settings.clip);
  const Float x = divide(1.0F, box.right - box.left + o);
  const Float y = divide(y_direction(settings.clip), box.top - box.bottom + o);
  const Float z = divide(1.0F, box.far_z - box.near_z + o);
  projection.write({{x + x, o, o, o, o, y + y, o, o, o, o, z * ((range.at_near - range.at_far) * settings.hand), o,
                     -(box.right + box.left) * x, -(box.top + box.bottom) * y,
                     mul_sub(box.far_z, range.at_near, box.near_z * range.at_far) * z, o + 1.0F}});
}

}  // namespace vantage::VANTAGE_ISA
