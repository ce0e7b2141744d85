#pragma once

#include "data/stream.hpp"

namespace vantage {

/// The streams of each, in order.
struct CameraKernels {
  MapKernel look_at;      ///< eye, target, up, eye, view
  MapKernel look_to;      ///< front, up, eye, view
  MapKernel perspective;  ///< lens, projection
};

}  // namespace vantage
