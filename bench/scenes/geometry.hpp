// The geometry that the generator, the readers and the map share.
#pragma once

#include <cmath>
#include <glm/glm.hpp>

#include "scenes/scene.hpp"

namespace vantage::scenes {

inline glm::dvec3 widened(Vec3 v) { return {v.x, v.y, v.z}; }

inline Vec3 narrowed(glm::dvec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// The smallest float that is not below `value`, so that a bound rounds outwards.
inline float float_above(double value) {
  const auto nearest = static_cast<float>(value);
  return nearest < value ? std::nextafter(nearest, HUGE_VALF) : nearest;
}

/// Corner `index` of 8: bits 0, 1 and 2 pick the larger x, y and z.
inline glm::dvec3 corner(glm::dvec3 min, glm::dvec3 max, int index) {
  return {index & 1 ? max.x : min.x, index & 2 ? max.y : min.y, index & 4 ? max.z : min.z};
}

/// The camera along `front`, of any length, with `up` made perpendicular to it. Its axes are NaN if they are parallel.
inline Camera camera_along(glm::dvec3 eye, glm::dvec3 front, glm::dvec3 up, std::variant<Lens, ViewBox> projection) {
  const glm::dvec3 right = glm::cross(front, up);
  return {narrowed(eye), narrowed(glm::normalize(front)), narrowed(glm::normalize(glm::cross(right, front))),
          projection};
}

}  // namespace vantage::scenes
