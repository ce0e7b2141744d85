#pragma once

#include "data/stream.hpp"

namespace vantage {

/// The streams of each, in order.
struct OrientationKernels {
  MapKernel sincos;                ///< angle, sine, cosine
  MapKernel basis_from_euler;      ///< yaw, pitch, roll, front, up, right
  MapKernel euler_from_basis;      ///< front, up, yaw, pitch, roll
  MapKernel euler_from_direction;  ///< direction, yaw, pitch
  MapKernel rotate_basis;          ///< front, up, angle, front, up, right
  MapKernel steer;                 ///< yaw, pitch, roll, front, up, front, up, right
  MapKernel move_local;            ///< front, up, right_up_front, position, position
  MapKernel orbit;                 ///< target, eye, up, yaw, pitch, eye, up
  MapKernel orbit_from_angles;     ///< yaw, pitch, target, distance, eye, front, up, right
  MapKernel matrix_from_basis;     ///< front, up, position, local_to_world
};

}  // namespace vantage
