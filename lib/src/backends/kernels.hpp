// What every back end supplies.
#pragma once

#include <atomic>
#include <cstddef>

#include "vantage/backend.hpp"

namespace vantage {

struct CameraKernels;
struct OrientationKernels;
struct TransformKernels;
struct FrustumKernels;
struct CullKernels;
struct IndexKernels;

/// The tables are in backends/tables, and are filled in backends/simd and backends/scalar.
struct Kernels {
  Backend backend;
  std::size_t width;
  const CameraKernels* camera;
  const OrientationKernels* orientation;
  const TransformKernels* transform;
  const FrustumKernels* frustum;
  const CullKernels* cull;
  const IndexKernels* index;
};

/// Null until the first call.
extern constinit std::atomic<const Kernels*> kernels_in_use;
const Kernels& choose_default_kernels();

/// The back end in use. A call asks once, so that it runs on one back end throughout.
inline const Kernels& kernels() {
  const Kernels* chosen = kernels_in_use.load(std::memory_order_relaxed);
  return chosen != nullptr ? *chosen : choose_default_kernels();
}

}  // namespace vantage
