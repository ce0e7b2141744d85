// Measures the contract's second rule: how far outside a plane a bound can lie and still be kept.
#pragma once

#include "support/aimed.hpp"
#include "vantage/cull.hpp"

namespace vantage::test {

/// The largest clearance of a kept bound as a share of its S, on the back end in use. Infinite if the cull fails.
/// A far plane that a matrix has blurred is left out.
inline double room_taken(const Camera& camera, const AimedBounds& aimed) {
  std::vector<std::uint32_t> visible(aimed.shapes.size());
  const Result seen = cull(camera.frustum(), aimed.bounds(), visible);
  if (!seen) return HUGE_VAL;
  const std::size_t sides = camera.has_sharp_far_plane() ? side_count : far_side;
  double room = 0;
  for (const std::uint32_t i : std::span(visible).first(seen.count)) {
    room = std::max(room, camera.volume.clearance(aimed.exact_bound(i), sides) / aimed.scale_of(i));
  }
  return room;
}

}  // namespace vantage::test
