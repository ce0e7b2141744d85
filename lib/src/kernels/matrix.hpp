// Building and applying matrices.
#pragma once

#include "kernels/rotation.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE void matrix_from_trs(const Settings&, const Rotations& rotation, const Vec3s& translation,
                                    const Vec3s& scale, Sink<Mat4s> out) {
  const Mat3s turn = columns_of(rotation);
  out.write(affine(turn.x * scale.x, turn.y * scale.y, turn.z * scale.z, translation));
}

/// One element of a product in each lane. Both ways to multiply use it, and so give the same bits.
VANTAGE_INLINE Float row_times_column(const Vec4s& row, const Vec4s& by) {
  return mul_add(row.w, by.w, dot(vector_of(row), vector_of(by)));
}

/// Without transposes: each quad of `a` has one matrix's columns, and each quad of `b` is a column of the other.
VANTAGE_INLINE Float column_products(const Pack<4>& a, Float b) {
  const Fours by = spread(b);
  return row_times_column({a.c[0], a.c[1], a.c[2], a.c[3]}, {by.row[0], by.row[1], by.row[2], by.row[3]});
}

VANTAGE_INLINE void multiply_matrices(const Settings&, const Mat4s& a, const Mat4s& b, Sink<Mat4s> out) {
  Mat4s both;
  VANTAGE_UNROLL
  for (std::size_t element = 0; element < 16; ++element) {
    const Float* row = &a.m[element % 4];
    const Float* by = &b.m[element / 4 * 4];
    both.m[element] = row_times_column({row[0], row[4], row[8], row[12]}, {by[0], by[1], by[2], by[3]});
  }
  out.write(both);
}

VANTAGE_INLINE Float row_times_point(const Mat4s& matrix, std::size_t row, const Vec3s& point) {
  return dot_add({matrix.m[row], matrix.m[row + 4], matrix.m[row + 8]}, point, matrix.m[row + 12]);
}

VANTAGE_INLINE Vec3s transformed_point(const Mat4s& matrix, const Vec3s& point) {
  return {row_times_point(matrix, 0, point), row_times_point(matrix, 1, point), row_times_point(matrix, 2, point)};
}

VANTAGE_INLINE void transform_points(const Settings&, const Mat4s& matrix, const Vec3s& point, Sink<Vec3s> out) {
  out.write(transformed_point(matrix, point));
}

VANTAGE_INLINE void transform_directions(const Settings&, const Mat4s& matrix, const Vec3s& direction,
                                         Sink<Vec3s> out) {
  out.write(combine(direction, column(matrix, 0), column(matrix, 1), column(matrix, 2)));
}

VANTAGE_INLINE void project_points(const Settings&, const Mat4s& matrix, const Vec3s& point, Sink<Vec4s> clip) {
  clip.write(quat_of(transformed_point(matrix, point), row_times_point(matrix, 3, point)));
}

VANTAGE_INLINE Float columns_times_point(const Pack<4>& columns, const Vec3s& point) {
  return dot_add({columns.c[0], columns.c[1], columns.c[2]}, point, columns.c[3]);
}

VANTAGE_INLINE Float columns_times_direction(const Pack<4>& columns, const Vec3s& direction) {
  return dot({columns.c[0], columns.c[1], columns.c[2]}, direction);
}

}  // namespace vantage::VANTAGE_ISA
