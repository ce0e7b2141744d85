// Building and applying matrices.
#pragma once

#include "vantage/export.h"
#include "vantage/parallel.hpp"
#include "vantage/result.hpp"
#include "vantage/views.hpp"

namespace vantage {

/// Scales, then rotates, then translates.
VANTAGE_API Result matrix_from_trs(In<Vec3> translation, In<Quat> rotation, In<Vec3> scale, Out<Mat4> out,
                                   ParallelFor = {});

/// The product in which b is applied first, as in multiply(projection, view, out).
VANTAGE_API Result multiply(In<Mat4> a, In<Mat4> b, Out<Mat4> out, ParallelFor = {});

/// Applies the upper three rows to (point, 1).
VANTAGE_API Result transform_points(In<Mat4> matrix, In<Vec3> point, Out<Vec3> out, ParallelFor = {});

/// Applies the upper 3x3.
VANTAGE_API Result transform_directions(In<Mat4> matrix, In<Vec3> direction, Out<Vec3> out, ParallelFor = {});

/// Applies the whole matrix to (point, 1), giving clip space: nothing is divided by w.
VANTAGE_API Result project_points(In<Mat4> view_projection, In<Vec3> point, Out<Vec4> clip, ParallelFor = {});

}  // namespace vantage
