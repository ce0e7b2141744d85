// Off-centre and orthographic frusta, from view boxes.
#pragma once

#include "kernels/volume.hpp"

namespace vantage::VANTAGE_ISA {

template <bool Perspective>
VANTAGE_INLINE Float zoom_of(const ViewBoxes& box) {
  return divide(Perspective ? box.near_z + box.near_z : Float(2.0F), abs(box.top - box.bottom));
}

/// The two sides along `axis`, the lower first, whichever way round they were given.
template <bool Perspective>
VANTAGE_INLINE void set_sides(Rows* rows, const Vec3s& axis, const Vec3s& front, Float from, Float to, Float near_z) {
  const Mask in_order = from < to;
  const auto side = [&](const Vec3s& outwards, Float reach) -> Rows {
    if constexpr (Perspective) {
      const Float scale = rescaler(greater_magnitude(abs(reach), abs(near_z)));
      const Float run = near_z * scale;
      const Float rise = reach * scale;
      return {neg_mul_add(front, rise, outwards * run) * (inverse_root(mul_add(run, run, rise * rise)) * row_scale),
              0.0F};
    } else {
      return {outwards * row_scale, reach * -row_scale};
    }
  };
  rows[0] = side(-axis, -select(in_order, from, to));
  rows[1] = side(axis, select(in_order, to, from));
}

template <bool Perspective>
VANTAGE_INLINE Volumes<side_count> planes_of(const Settings& settings, const Frame& frame, const Vec3s& eye,
                                             const ViewBoxes& box) {
  const Mask good = Perspective ? is_good(box) & (box.near_z > Float(0.0F)) : is_good(box);
  Volumes<side_count> volumes;
  volumes.eye = eye;
  volumes.shape = shape_where(good, Perspective ? Shape::planes : Shape::slabs, eye, frame.up);
  volumes.front = frame.front;
  volumes.zoom = zoom_of<Perspective>(box);
  volumes.margin = 0.0F;
  set_sides<Perspective>(&volumes.rows[left_side], frame.side * settings.hand, frame.front, box.left, box.right,
                         box.near_z);
  set_sides<Perspective>(&volumes.rows[bottom_side], frame.up, frame.front, box.bottom, box.top, box.near_z);
  volumes.rows[near_side] = {frame.front * -row_scale, box.near_z * row_scale};
  volumes.rows[far_side] = {frame.front * row_scale, far_distance(box.far_z) * -row_scale};
  return volumes;
}

VANTAGE_INLINE void write_orthographic_volumes(const Settings& settings, const ScaledAim& aim, const Vec3s& eye,
                                               const ViewBoxes& box, Sink<Volume> out) {
  store_volumes(out.addresses(), planes_of<false>(settings, frame_of(aim), eye, box));
}

VANTAGE_INLINE void write_off_center_volumes(const Settings& settings, const ScaledAim& aim, const Vec3s& eye,
                                             const ViewBoxes& box, Sink<Volume> out) {
  Frame frame = frame_of(aim);
  const Float zero = 0.0F;
  const Float per_span = divide(0.5F, box.near_z);
  Float secant_square = 1.0F;
  const auto sides = [&](const Vec3s& axis, Float from, Float to) {
    const Float middle = (from + to) * per_span;
    const Float slope = abs(to - from) * per_span;
    secant_square = mul_add(abs(middle) + slope, abs(middle) + slope, secant_square);
    return leaning_sides({neg_mul_add(frame.front, middle, axis), zero}, slope, -middle, mul_add(middle, middle, 1.0F));
  };
  LeaningSides x = sides(frame.side * settings.hand, box.left, box.right);
  LeaningSides y = sides(frame.up, box.bottom, box.top);
  const Float secant = square_root(secant_square);
  // Past this, per_span would lose digits to underflow.
  const Mask good = is_good(box) & (box.near_z > zero) & (box.near_z < Float(1e30F));
  Volumes<5> volumes{eye, shape_where(good, Shape::leaning, eye, frame.up), frame.front, zoom_of<true>(box), zero, {}};
  set_pyramid(volumes.rows, x.sides, y.sides, {frame.front, zero}, box.near_z, far_distance(box.far_z), secant);
  const Mask fits = good & set_skews(volumes.rows[4], x, y, secant);
  store_volumes(out.addresses(), volumes);
  if (VANTAGE_RARELY(!all_of(fits)))
    store_some(out.addresses(), all_lanes ^ bits_of(fits), planes_of<true>(settings, frame, eye, box));
}

}  // namespace vantage::VANTAGE_ISA
