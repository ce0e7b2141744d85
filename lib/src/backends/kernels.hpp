// What every back end supplies.
#pragma once

#include <cstddef>

#include "vantage/backend.hpp"

namespace vantage {

struct CameraKernels;
struct FrustumKernels;
struct CullKernels;

/// The tables are in backends/tables, and are filled in backends/simd and backends/scalar.
struct Kernels {
  Backend backend;
  std::size_t width;
  const CameraKernels* camera;
  const FrustumKernels* frustum;
  const CullKernels* cull;
};

/// The back end in use. A call asks once, so that it runs on one back end throughout.
const Kernels& kernels();

}  // namespace vantage
