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

VANTAGE_INLINE Mat4s perspective_matrix(const Settings& settings, const Lenses& lens) {
  const Float poison = select(is_good(lens), Float(0.0F), not_a_number());
  const SinCos half = quadrant_sincos(lens.fov_y * 0.5F);
  const Float zoom = divide(half.cos, half.sin) + poison;
  // Depth is a + b / distance.
  const DepthRange range = depth_range(settings.clip);
  const Float excess =
      select(lens.far_z < Float(FLT_MAX), divide(lens.near_z, lens.far_z - lens.near_z), Float(0.0F)) + poison;
  const Float a = mul_add(excess, range.at_far - range.at_near, range.at_far);
  const Float b = mul_add(excess, lens.near_z, lens.near_z) * (range.at_near - range.at_far);
  const Float& o = poison;
  return {{divide(zoom, lens.aspect), o, o, o, o, zoom * (settings.clip.flip_y ? -1.0F : 1.0F), o, o, o, o,
           a * -settings.hand, o - settings.hand, o, o, b, o}};
}

VANTAGE_INLINE void perspective(const Settings& settings, const Lenses& lens, Sink<Mat4s> projection) {
  projection.write(perspective_matrix(settings, lens));
}

}  // namespace vantage::VANTAGE_ISA
