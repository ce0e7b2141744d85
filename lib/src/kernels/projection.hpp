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

/// The elements that a projection can have, other than the 1 or -1 that gives w. `shift` is in the third column of a
/// perspective and in the last of an orthographic projection.
struct Projection {
  Float poison, zoom_x, zoom_y, shift_x, shift_y, depth_scale, depth_offset;
};

/// With only its depth set.
VANTAGE_INLINE Projection perspective_depth(const Settings& settings, Float near_z, Float far_z, Float poison) {
  // Depth is a + b / distance.
  const DepthRange range = depth_range(settings.clip);
  const Float excess = select(far_z < Float(FLT_MAX), divide(near_z, far_z - near_z), Float(0.0F)) + poison;
  const Float a = mul_add(excess, range.at_far - range.at_near, range.at_far);
  const Float b = mul_add(excess, near_z, near_z) * (range.at_near - range.at_far);
  return {poison, poison, poison, poison, poison, a * -settings.hand, b};
}

VANTAGE_INLINE Projection perspective(const Settings& settings, const Lenses& lens) {
  Projection made = perspective_depth(settings, lens.near_z, lens.far_z, poison_unless(is_good(lens)));
  const SinCos half = quadrant_sincos(lens.fov_y * 0.5F);
  const Float zoom = divide(half.cos, half.sin) + made.poison;
  made.zoom_x = divide(zoom, lens.aspect);
  made.zoom_y = zoom * y_direction(settings.clip);
  return made;
}

VANTAGE_INLINE Projection off_center(const Settings& settings, const ViewBoxes& box) {
  Projection made =
      perspective_depth(settings, box.near_z, box.far_z, poison_unless(is_good(box) & (box.near_z > Float(0.0F))));
  const Float across = box.right - box.left + made.poison;
  const Float upwards = (box.top - box.bottom + made.poison) * y_direction(settings.clip);
  made.zoom_x = divide(box.near_z + box.near_z, across);
  made.zoom_y = divide(box.near_z + box.near_z, upwards);
  made.shift_x = divide(box.right + box.left, across) ^ hand_sign(settings);
  made.shift_y = divide(box.top + box.bottom, upwards) ^ hand_sign(settings);
  return made;
}

VANTAGE_INLINE Projection orthographic(const Settings& settings, const ViewBoxes& box) {
  const Float poison = poison_unless(is_good(box) & (box.far_z < Float(FLT_MAX)));
  const DepthRange range = depth_range(settings.clip);
  const Float x = divide(1.0F, box.right - box.left + poison);
  const Float y = divide(y_direction(settings.clip), box.top - box.bottom + poison);
  const Float z = divide(1.0F, box.far_z - box.near_z + poison);
  return {poison,
          x + x,
          y + y,
          -(box.right + box.left) * x,
          -(box.top + box.bottom) * y,
          z * ((range.at_near - range.at_far) * settings.hand),
          mul_sub(box.far_z, range.at_near, box.near_z * range.at_far) * z};
}

VANTAGE_INLINE Mat4s perspective_matrix(const Settings& settings, const Projection& p) {
  const Float& o = p.poison;
  return {{p.zoom_x, o, o, o, o, p.zoom_y, o, o, p.shift_x, p.shift_y, p.depth_scale, o - settings.hand, o, o,
           p.depth_offset, o}};
}

VANTAGE_INLINE void write_perspective(const Settings& settings, const Projection& p, Sink<Mat4s> projection) {
  projection.write(perspective_matrix(settings, p));
}

VANTAGE_INLINE void write_orthographic(const Settings&, const Projection& p, Sink<Mat4s> projection) {
  const Float& o = p.poison;
  projection.write(
      {{p.zoom_x, o, o, o, o, p.zoom_y, o, o, o, o, p.depth_scale, o, p.shift_x, p.shift_y, p.depth_offset, o + 1.0F}});
}

}  // namespace vantage::VANTAGE_ISA
