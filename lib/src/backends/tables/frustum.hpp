#pragma once

#include "data/stream.hpp"

namespace vantage {

/// The streams of each, in order. `out` is packed Volumes.
struct FrustumKernels {
  MapKernel look_to;       ///< front, up, eye, lens, out
  MapKernel look_at;       ///< eye, target, up, eye, lens, out
  MapKernel off_center;    ///< front, up, eye, box, out
  MapKernel orthographic;  ///< front, up, eye, box, out
  MapKernel from_matrix;   ///< view_projection, out
};

}  // namespace vantage
