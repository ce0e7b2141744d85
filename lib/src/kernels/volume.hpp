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

VANTAGE_INLINE Rows operator*(const Rows& a, Float scale) { return {a.normal * scale, a.offset * scale}; }

/// The fields of Volume that a camera sets. A pyramid has 4 rows, or 5 if it leans, and the other shapes 6.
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

/// Writes the lanes in `bits` alone. The others go to a spare volume.
VANTAGE_FLATTEN VANTAGE_NOINLINE inline void store_some(Spaced<std::byte> at, unsigned bits,
                                                        const Volumes<side_count>& volumes) {
  Volume spare;
  std::byte* places[width];
  for (std::size_t i = 0; i < width; ++i)
    places[i] = (bits >> i & 1) != 0 ? at(i) : reinterpret_cast<std::byte*>(&spare);
  store_volumes([&](std::size_t i) { return places[i]; }, volumes);
}

/// Two opposite sides of a pyramid: |across| <= slope depth, where both together make a unit normal.
struct SidePair {
  Rows across;
  Float slope;
};

/// A pyramid's rows, with its sides tilted and near and far moved apart by what rounding can do.
VANTAGE_INLINE void set_pyramid(Rows* rows, const SidePair& x, const SidePair& y, const Rows& depth, Float near_z,
                                Float far_z, Float secant) {
  const Float tilt = secant * margins::tilt;
  const auto tilted = [&](const SidePair& sides, Rows& row) {
    const Float slope = sides.slope + tilt;
    // The tilt lengthens the normal, which would overstate a sphere's distance.
    const Float shrink = neg_mul_add(slope, tilt, Float(1.0F));
    row = sides.across * (shrink * row_scale);
    return slope * shrink;
  };
  rows[2] = depth * row_scale;
  rows[3] = {{tilted(x, rows[0]), tilted(y, rows[1]), neg_mul_add(abs(near_z), tilt, near_z) * row_scale},
             mul_add(abs(far_z), tilt, far_z) * row_scale};
}

/// Opposite sides whose normals differ in length, and are unit on average.
struct LeaningSides {
  SidePair sides;
  Float skew;
};

/// For |across| <= slope depth at any scale, where `lean` is the part of across along the view, of `square` in all.
VANTAGE_INLINE LeaningSides leaning_sides(const Rows& across, Float slope, Float lean, Float square) {
  const Float positive = square_root(mul_add(slope, slope - (lean + lean), square));
  const Float negative = square_root(mul_add(slope, slope + (lean + lean), square));
  const Float unit = divide(2.0F, positive + negative);
  // set_pyramid allows for how the tilt lengthens a normal that does not lean.
  const Float scale = neg_mul_add(abs(lean) * unit, unit * (max_leaning_secant * margins::tilt), unit);
  return {{across * scale, slope * scale}, (positive - negative) * (unit * (row_scale / 2))};
}

/// Sets the row of skews, and tells where a leaning pyramid will do.
VANTAGE_INLINE Mask set_skews(Rows& row, const LeaningSides& x, const LeaningSides& y, Float secant) {
  row = {{x.skew, y.skew, 0.0F}, 0.0F};
  return (greater_magnitude(abs(x.skew), abs(y.skew)) <= Float(max_skew * row_scale)) &
         (secant <= Float(max_leaning_secant));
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

}  // namespace vantage::VANTAGE_ISA
