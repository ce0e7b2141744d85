#pragma once

#include "data/stream.hpp"

namespace vantage {

/// The streams of each, in order.
struct CameraKernels {
  MapKernel look_at;          ///< eye, target, up, eye, view
  MapKernel look_to;          ///< front, up, eye, view
  MapKernel look_at_inverse;  ///< eye, target, up, eye, camera_to_world
  MapKernel look_to_inverse;  ///< front, up, eye, camera_to_world
  MapKernel perspective;      ///< lens, projection
  MapKernel off_center;       ///< box, projection
  MapKernel orthographic;     ///< box, projection
  /// yaw, pitch, roll, position, lens, front, up, right, view, projection, view_projection, frusta
  MapKernel euler_camera;
};

}  // namespace vantage
