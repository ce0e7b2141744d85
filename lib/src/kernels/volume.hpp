// Frusta, a lane for each, and how they are written out.
#pragma once

#include "data/volume.hpp"
#include "kernels/frame.hpp"
#include "kernels/lens.hpp"

namespace vantage::VANTAGE_ISA {

struct Rows {
  Vec3s normal;
  Float offset;
};

/// The fields of Volume that a camera sets. A pyramid has 4 rows, the other shapes 6.
template <std::size_t RowCount>
struct Volumes {
  Vec3s eye;
  Float shape;
  Vec3s front;
  Float zoom, margin;
  Rows rows[RowCount];
};

/// Shape::invalid where the camera is not good, or its eye or front is out of range.
VANTAGE_INLINE Float shape_where(Mask good, Shape shape, const Vec3s& eye, const Vec3s& axis) {
  const Mask in_range = mul_add(axis.x, 0.0F, largest_magnitude(eye)) <= Float(max_eye);
  return select(good & in_range, float_with_bits(static_cast<std::uint32_t>(shape)), Float(0.0F));
}

template <std::size_t RowCount, class At>
VANTAGE_INLINE void store_volumes(At at, const Volumes<RowCount>& volumes) {
  static_assert(offsetof(Volume, front) == 16 && offsetof(Volume, margin) == 56 && offsetof(Volume, rows) == 64);
  Pack<16 + 4 * RowCount> words;
  const auto put = [&](std::size_t first, const Vec3s& v, Float w) {
    words.c[first] = v.x;
    words.c[first + 1] = v.y;
    words.c[first + 2] = v.z;
    words.c[first + 3] = w;
  };
  const Float zero = 0.0F;
  put(0, volumes.eye, volumes.shape);
  put(4, volumes.front, volumes.zoom);
  put(8, {zero, zero, zero}, zero);
  put(12, {zero, zero, volumes.margin}, float_with_bits(side_count));
  VANTAGE_UNROLL
  for (std::size_t r = 0; r < RowCount; ++r) put(16 + 4 * r, volumes.rows[r].normal, volumes.rows[r].offset);
  store_items(at, words);
}

/// Two opposite sides of a pyramid: |across| <= slope depth, where both together make a unit normal.
struct SidePair {
  Rows across;
  Float slope;
};

/// A pyramid's rows, with its sides tilted and near and far moved apart by what rounding can do.
VANTAGE_INLINE void set_pyramid(Rows (&rows)[4], const SidePair& x, const SidePair& y, const Rows& depth, Float near_z,
                                Float far_z, Float secant) {
  const Float tilt = secant * margins::tilt;
  const auto tilted = [&](const SidePair& sides, Rows& row) {
    const Float slope = sides.slope + tilt;
    // The tilt lengthens the normal, which would overstate a sphere's distance.
    const Float shrink = neg_mul_add(slope, tilt, Float(1.0F));
    row = {sides.across.normal * (shrink * row_scale), sides.across.offset * (shrink * row_scale)};
    return slope * shrink;
  };
  rows[2] = {depth.normal * row_scale, depth.offset * row_scale};
  rows[3] = {{tilted(x, rows[0]), tilted(y, rows[1]), neg_mul_add(abs(near_z), tilt, near_z) * row_scale},
             mul_add(abs(far_z), tilt, far_z) * row_scale};
}

/// What takes a division or a root to find of a lens. The secant is infinite if the lens is not good.
struct Optics {
  SinCos half_y;
  Float tangent_x, cosine_x, secant, zoom, near_z, far_z;
};

VANTAGE_INLINE Optics optics_of(const Lenses& lens) {
  const SinCos half = quadrant_sincos(lens.fov_y * 0.5F);
  const Float tangent_y = divide(half.sin, half.cos);
  const Float tangent_x = tangent_y * lens.aspect;
  const Float secant_x_square = mul_add(tangent_x, tangent_x, 1.0F);
  return {half,
          tangent_x,
          inverse_root(secant_x_square),
          square_root(select(is_good(lens), mul_add(tangent_y, tangent_y, secant_x_square), infinity())),
          divide(half.cos, half.sin),
          lens.near_z,
          far_distance(lens.far_z)};
}

struct LensCamera {
  Frame frame;
  Optics optics;
};

VANTAGE_INLINE LensCamera with_lens(const Settings&, const ScaledAim& aim, const Lenses& lens) {
  return {frame_of(aim), optics_of(lens)};
}

VANTAGE_INLINE void write_lens_volumes(const Settings&, const LensCamera& camera, const Vec3s& eye, Sink<Volume> out) {
  const auto& [frame, optics] = camera;
  const Float zero = 0.0F;
  const Float shape = shape_where(optics.secant <= Float(max_secant), Shape::pyramid, eye, frame.up);
  Volumes<4> volumes{eye, shape, frame.front, optics.zoom, zero, {}};
  set_pyramid(volumes.rows, {{frame.side * optics.cosine_x, zero}, optics.tangent_x * optics.cosine_x},
              {{frame.up * optics.half_y.cos, zero}, optics.half_y.sin}, {frame.front, zero}, optics.near_z,
              optics.far_z, optics.secant);
  store_volumes(out.addresses(), volumes);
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
VANTAGE_INLINE void write_box_volumes(const Settings& settings, const ScaledAim& aim, const Vec3s& eye,
                                      const ViewBoxes& box, Sink<Volume> out) {
  Frame frame = frame_of(aim);
  const Mask good = Perspective ? is_good(box) & (box.near_z > Float(0.0F)) : is_good(box);
  Volumes<side_count> volumes;
  volumes.eye = eye;
  volumes.shape = shape_where(good, Perspective ? Shape::planes : Shape::slabs, eye, frame.up);
  volumes.front = frame.front;
  volumes.zoom = divide(Perspective ? box.near_z + box.near_z : Float(2.0F), abs(box.top - box.bottom));
  volumes.margin = 0.0F;
  set_sides<Perspective>(&volumes.rows[left_side], frame.side * settings.hand, frame.front, box.left, box.right,
                         box.near_z);
  set_sides<Perspective>(&volumes.rows[bottom_side], frame.up, frame.front, box.bottom, box.top, box.near_z);
  volumes.rows[near_side] = {frame.front * -row_scale, box.near_z * row_scale};
  volumes.rows[far_side] = {frame.front * row_scale, far_distance(box.far_z) * -row_scale};
  store_volumes(out.addresses(), volumes);
}

}  // namespace vantage::VANTAGE_ISA
