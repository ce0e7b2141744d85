// What every reader demands of the numbers in a file.
#pragma once

#include <sstream>

#include "scenes/scene.hpp"

namespace vantage::scenes {

/// Throws a SceneError whose message is the parts, joined.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  throw SceneError(message.str());
}

/// No coordinate or radius may be larger, so that sums of their squares stay finite in float.
inline constexpr double largest_coordinate = 1e18;

/// False for a NaN too.
inline bool in_range(double coordinate) {
  return coordinate >= -largest_coordinate && coordinate <= largest_coordinate;
}
inline bool in_range(Vec3 point) { return in_range(point.x) && in_range(point.y) && in_range(point.z); }

/// Refuses a camera that gives no valid frustum. `number` is its index in the file.
void check_camera(const Camera& camera, std::size_t number);

}  // namespace vantage::scenes
