// Frusta from view-projection matrices.
//
// A row of a float matrix is off by up to margins::matrix times its length, so a plane's value at a point q is off by
// that times |q| + |eye|. In a perspective |q| is at most |eye| + secant depth: a tilt and a shift cover it.
#pragma once

#include "kernels/volume.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE Rows operator+(const Rows& a, const Rows& b) { return {a.normal + b.normal, a.offset + b.offset}; }
VANTAGE_INLINE Rows operator-(const Rows& a, const Rows& b) { return {a.normal - b.normal, a.offset - b.offset}; }

/// The same plane, measured from `point`.
VANTAGE_INLINE Rows relative_to(const Vec3s& point, const Rows& row) {
  return {row.normal, dot_add(row.normal, point, row.offset)};
}

/// Clip x, y, z and w, and the two depth planes, positive inside.
struct ClipRows {
  Rows x, y, z, w, near_plane, far_plane;
  float w_in_near, w_in_far;  ///< 1 where w went into that plane, and with it w's rounding.
};

/// Of the matrix times `scale`.
VANTAGE_INLINE ClipRows clip_rows(const Clip& clip, const Mat4s& matrix, Float scale) {
  const auto row = [&](std::size_t r, bool negated = false) {
    return Rows{{matrix.m[r], matrix.m[r + 4], matrix.m[r + 8]}, matrix.m[r + 12]} * (scale * (negated ? -1.0F : 1.0F));
  };
  const float w_in_low = clip.depth == Depth::zero_to_one ? 0.0F : 1.0F;
  const Rows z = row(2, clip.reversed_z);
  const Rows w = row(3);
  const float w_in_near = clip.reversed_z ? 1 : w_in_low;
  const float w_in_far = clip.reversed_z ? w_in_low : 1;
  return {row(0), row(1, clip.flip_y), z, w, w * w_in_near + z, w * w_in_far - z, w_in_near, w_in_far};
}

struct Crossing {
  Vec3s point;
  Float reach;  ///< How far from it the three rows can all stay within -1 to 1.
};

/// Where three planes meet.
VANTAGE_INLINE Crossing crossing(const Rows& a, const Rows& b, const Rows& c) {
  const Vec3s bc = cross(b.normal, c.normal);
  const Float scale = divide(-1.0F, dot(a.normal, bc));
  const Vec3s p = bc * scale;
  const Vec3s q = cross(c.normal, a.normal) * scale;
  const Vec3s r = cross(a.normal, b.normal) * scale;
  const Float skew = abs(dot(p, q)) + abs(dot(p, r)) + abs(dot(q, r));
  return {mul_add(p, a.offset, mul_add(q, b.offset, r * c.offset)),
          square_root(dot_add(p, p, dot_add(q, q, dot_add(r, r, skew + skew))))};
}

/// A perspective matrix, measured from its eye.
struct Perspective {
  ClipRows rows;
  Vec3s eye, front;
  Float apex_depth;  ///< The apex was rounded, so depth does not start at it.
  Float eye_length, secant, w_length, near_error, far_error, zoom;
  Mask good;
};

VANTAGE_INLINE Perspective perspective_of(const Settings& settings, const Mat4s& matrix) {
  // A matrix may have any scale, and the determinant goes with its cube.
  ClipRows rows = clip_rows(settings.clip, matrix, rescaler(magnitude_sum({matrix.m[3], matrix.m[7], matrix.m[11]})));
  const Crossing apex = crossing(rows.x, rows.y, rows.w);
  const Float w_length = length(rows.w.normal);
  const Float inverse_w_length = divide(1.0F, w_length);
  const Vec3s front = rows.w.normal * inverse_w_length;
  const Float z_length = length(rows.z.normal);
  const Float secant = apex.reach * w_length;
  const Float zoom = length(neg_mul_add(front, dot(rows.y.normal, front), rows.y.normal)) * inverse_w_length;
  rows.x = relative_to(apex.point, rows.x);
  rows.y = relative_to(apex.point, rows.y);
  rows.w = relative_to(apex.point, rows.w);
  rows.near_plane = relative_to(apex.point, rows.near_plane);
  rows.far_plane = relative_to(apex.point, rows.far_plane);
  // No secant is below 1, unless the determinant has overflowed all the same.
  const Mask good = (secant <= Float(max_secant)) & (secant > Float(0.5F)) &
                    (z_length + abs(rows.z.offset) > Float(0.0F)) &
                    (z_length + abs(rows.near_plane.offset) + abs(rows.far_plane.offset) + zoom < infinity());
  return {rows,
          apex.point,
          front,
          rows.w.offset * inverse_w_length,
          length(apex.point),
          secant,
          w_length,
          mul_add(w_length, rows.w_in_near, z_length) * margins::matrix,
          mul_add(w_length, rows.w_in_far, z_length) * margins::matrix,
          zoom,
          good};
}

struct Depths {
  Float near_z, far_z;
  Mask square;  ///< Where the depth planes are square to the view, as a pyramid's must be.
};

VANTAGE_INLINE Depths depths_of(const Perspective& camera) {
  const ClipRows& rows = camera.rows;
  Mask fits = camera.good;
  // The plane as rate depth + offset, with what is not along the view counted as error.
  const auto depth_plane = [&](const Rows& plane, Float error, Float& rate) {
    const Float along = dot(plane.normal, camera.front);
    const Float across = magnitude_sum(neg_mul_add(camera.front, along, plane.normal));
    fits = fits & (across <= error + error);
    rate = mul_add(error + across, camera.secant, along);
    return -divide(mul_add(error + error, camera.eye_length, neg_mul_add(along, camera.apex_depth, plane.offset)),
                   rate);
  };
  Float near_rate, far_rate;
  const Float near_z = depth_plane(rows.near_plane, camera.near_error, near_rate);
  const Float far_z = depth_plane(rows.far_plane, camera.far_error, far_rate);
  const Float zero = 0.0F;
  // A far plane that recedes is one that rounding has lost, unless it cuts in front of the eye: a Clip of the other
  // order.
  fits = fits & (near_rate > camera.near_error * camera.secant * 4.0F) & ((far_rate < zero) | (far_z <= zero));
  return {near_z, select(far_rate < zero, far_z, infinity()), fits};
}

template <std::size_t RowCount>
VANTAGE_INLINE Volumes<RowCount> pyramid_of(const Perspective& camera, const Depths& depths, Shape shape,
                                            const SidePair& x, const SidePair& y) {
  Volumes<RowCount> volumes{camera.eye,
                            shape_where(camera.good, shape, camera.eye, camera.front),
                            camera.front,
                            camera.zoom,
                            camera.eye_length * (3 * margins::matrix),
                            {}};
  set_pyramid(volumes.rows, x, y, {camera.front, camera.apex_depth}, depths.near_z, depths.far_z, camera.secant);
  return volumes;
}

/// Sets `fits` where the matrix is symmetric.
VANTAGE_INLINE Volumes<4> as_pyramid(const Perspective& camera, const Depths& depths, Mask& fits) {
  fits = depths.square;
  const auto sides = [&](const Rows& row) {
    const Float square = dot(row.normal, row.normal);
    const Float lean = abs(dot(row.normal, camera.front));
    fits = fits & (lean * lean <= square * (margins::size * margins::size));
    // Of the two planes' normals the longer, so that neither distance is overstated.
    const Float scale = inverse_root(mul_add(camera.w_length, camera.w_length + lean + lean, square));
    return SidePair{row * scale, camera.w_length * scale};
  };
  return pyramid_of<4>(camera, depths, Shape::pyramid, sides(camera.rows.x), sides(camera.rows.y));
}

VANTAGE_INLINE Volumes<side_count> as_leaning(const Perspective& camera, const Depths& depths, Mask& fits) {
  const auto sides = [&](const Rows& row) {
    return leaning_sides(row, camera.w_length, dot(row.normal, camera.front), dot(row.normal, row.normal));
  };
  LeaningSides x = sides(camera.rows.x), y = sides(camera.rows.y);
  Volumes<side_count> volumes = pyramid_of<side_count>(camera, depths, Shape::leaning, x.sides, y.sides);
  fits = depths.square & set_skews(volumes.rows[4], x, y, camera.secant);
  volumes.rows[5] = volumes.rows[4];  // Unused, but store_some writes six.
  return volumes;
}

VANTAGE_INLINE Volumes<side_count> as_planes(const Perspective& camera) {
  const ClipRows& rows = camera.rows;
  const auto outward = [&](const Rows& plane, Float error) -> Rows {
    const Float tilt = error * camera.secant;
    Rows widened{mul_add(camera.front, tilt, plane.normal),
                 mul_add(error + error, camera.eye_length, mul_add(camera.apex_depth, tilt, plane.offset))};
    Rows unit = widened * (inverse_root(dot(widened.normal, widened.normal)) * -row_scale);
    const Mask left = length(plane.normal) > mul_add(tilt, 2.0F, 1e-15F);
    const Float zero = 0.0F;
    return {select(left, unit.normal, {zero, zero, zero}), select(left, unit.offset, -infinity())};
  };
  const Float x_error = (camera.w_length + length(rows.x.normal)) * margins::matrix;
  const Float y_error = (camera.w_length + length(rows.y.normal)) * margins::matrix;
  return {camera.eye,
          shape_where(camera.good & (x_error + y_error < infinity()), Shape::planes, camera.eye, camera.front),
          camera.front,
          camera.zoom,
          camera.eye_length * margins::matrix,
          {outward(rows.w + rows.x, x_error), outward(rows.w - rows.x, x_error), outward(rows.w + rows.y, y_error),
           outward(rows.w - rows.y, y_error), outward(rows.near_plane, camera.near_error),
           outward(rows.far_plane, camera.far_error)}};
}

/// An orthographic matrix does not tell where its eye was. It is taken to be the middle of the near face, give or take
/// the face's size.
VANTAGE_INLINE Volumes<side_count> as_slabs(const ClipRows& rows) {
  const auto inverse_length = [](const Vec3s& v) {
    const Float scale = rescaler(largest_magnitude(v));
    return inverse_root(dot(v * scale, v * scale)) * scale;
  };
  const Float x_scale = inverse_length(rows.x.normal);
  const Float y_scale = inverse_length(rows.y.normal);
  const Float z_scale = inverse_length(rows.z.normal);
  const Rows x = rows.x * x_scale;
  const Rows y = rows.y * y_scale;
  const Rows near_plane = rows.near_plane * z_scale;
  const Crossing middle = crossing(x, y, near_plane);
  const Float half_width = rows.w.offset * x_scale;
  const Float half_height = rows.w.offset * y_scale;
  const auto outward = [&](const Rows& inward, Float widening) {
    const Rows local = relative_to(middle.point, inward);
    return Rows{local.normal, local.offset + widening} * -row_scale;
  };
  const auto depth_error = [&](float w_in_plane) {
    return mul_add(rows.w.offset, w_in_plane, abs(rows.z.offset)) * z_scale * margins::matrix;
  };
  const Float far_error = depth_error(rows.w_in_far);
  const Float margin = mul_add(half_width + half_height, 2.0F, magnitude_sum(middle.point)) * (3 * margins::matrix);
  const Mask good = (rows.w.offset > Float(0.0F)) & (margin + middle.reach + abs(rows.z.offset) < infinity());
  return {
      middle.point,
      shape_where(good, Shape::slabs, middle.point, near_plane.normal),
      near_plane.normal,
      divide(1.0F, half_height),
      margin,
      {outward(x, half_width), outward(x * -1.0F, half_width), outward(y, half_height), outward(y * -1.0F, half_height),
       outward(near_plane, depth_error(rows.w_in_near)), outward(rows.far_plane * z_scale, far_error)}};
}

VANTAGE_INLINE void write_matrix_volumes(const Settings& settings, const Mat4s& matrix, Sink<Volume> out) {
  const unsigned affine = bits_of(magnitude_sum({matrix.m[3], matrix.m[7], matrix.m[11]}) == Float(0.0F));
  if (affine != all_lanes) [[likely]] {
    Perspective camera = perspective_of(settings, matrix);
    Depths depths = depths_of(camera);
    Mask fits;
    store_volumes(out.addresses(), as_pyramid(camera, depths, fits));
    if (all_of(fits)) [[likely]]
      return;
    const unsigned left = all_lanes & ~(bits_of(fits) | affine);
    Volumes<side_count> leaning = as_leaning(camera, depths, fits);
    store_some(out.addresses(), left, leaning);
    if ((left & ~bits_of(fits)) != 0) store_some(out.addresses(), left & ~bits_of(fits), as_planes(camera));
  }
  if (affine != 0) store_some(out.addresses(), affine, as_slabs(clip_rows(settings.clip, matrix, 1.0F)));
}

}  // namespace vantage::VANTAGE_ISA
