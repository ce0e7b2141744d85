// Which lenses and view boxes describe a volume.
#pragma once

#include <cfloat>

#include "kernels/vector.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE Mask is_good(const Lenses& lens) {
  const Float zero = 0.0F;
  // The float nearest to pi is above it.
  return (lens.fov_y > zero) & (lens.fov_y < Float(pi)) & (lens.aspect > zero) & (lens.aspect < infinity()) &
         (lens.near_z > zero) & (lens.near_z < lens.far_z);
}

/// A perspective also needs near_z > 0.
VANTAGE_INLINE Mask is_good(const ViewBoxes& box) {
  const auto spans = [](Float from, Float to) {
    return (abs(to - from) > Float(0.0F)) & (abs(to - from) < infinity());
  };
  return spans(box.left, box.right) & spans(box.bottom, box.top) & (box.near_z > -infinity()) &
         (box.near_z < box.far_z);
}

/// Infinity where far_z stands for it.
VANTAGE_INLINE Float far_distance(Float far_z) { return select(far_z < Float(FLT_MAX), far_z, infinity()); }

}  // namespace vantage::VANTAGE_ISA
