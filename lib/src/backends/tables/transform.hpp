#pragma once

#include "data/stream.hpp"

namespace vantage {

/// The streams of each, in order.
struct TransformKernels {
  MapKernel quat_from_axis_angle;  ///< axis, angle, out
  MapKernel quat_from_euler;       ///< yaw, pitch, roll, out
  MapKernel quat_from_matrix;      ///< rotation, out
  MapKernel matrix_from_quat;      ///< q, out
  MapKernel quat_from_basis;       ///< front, up, out
  MapKernel basis_from_quat;       ///< q, front, up, right
  MapKernel quat_between;          ///< from, to, out
  MapKernel multiply_quats;        ///< a, b, out
  MapKernel conjugate;             ///< q, out
  MapKernel normalize;             ///< q, out
  MapKernel rotate;                ///< unit, v, out
  MapKernel slerp;                 ///< a, b, t, a, b, out
  MapKernel nlerp;                 ///< a, b, t, out
  MapKernel matrix_from_trs;       ///< rotation, translation, scale, out
  MapKernel multiply_matrices;     ///< a, b, out
  MapKernel transform_points;      ///< matrix, point, out
  MapKernel transform_directions;  ///< matrix, direction, out
  MapKernel project_points;        ///< view_projection, point, clip
};

}  // namespace vantage
