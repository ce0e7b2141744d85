// Building and applying matrices.
//
// In the products, each component is within 3e-7 of a float64 oracle, relative to the sum of its terms' sizes. Nothing
// is checked: overflow and NaN spread as in plain arithmetic. docs/accuracy.md has the measured errors.
#pragma once

#include "vantage/export.h"
#include "vantage/parallel.hpp"
#include "vantage/result.hpp"
#include "vantage/views.hpp"

namespace vantage {

/// Scales, then rotates, then translates. The quaternion may have any length, and zero is the identity. Each column is
/// within 6e-7 of its scale, and the translation is exact.
VANTAGE_API Result matrix_from_trs(In<Vec3> translation, In<Quat> rotation, In<Vec3> scale, Out<Mat4> out,
                                   ParallelFor = {});

/// The product in which b is applied first, as in multiply(projection, view, out). A 3x4 `out` drops the last row.
VANTAGE_API Result multiply(In<Mat4> a, In<Mat4> b, Out<Mat4> out, ParallelFor = {});

/// Applies the upper three rows to (point, 1).
VANTAGE_API Result transform_points(In<Mat4> matrix, In<Vec3> point, Out<Vec3> out, ParallelFor = {});

/// Applies the upper 3x3, scale included. A normal needs the inverse transpose unless the scale is uniform.
VANTAGE_API Result transform_directions(In<Mat4> matrix, In<Vec3> direction, Out<Vec3> out, ParallelFor = {});

/// Applies the whole matrix to (point, 1), giving clip space: nothing is divided by w.
VANTAGE_API Result project_points(In<Mat4> view_projection, In<Vec3> point, Out<Vec4> clip, ParallelFor = {});

}  // namespace vantage
