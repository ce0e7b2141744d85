// The generated city: square blocks on a grid of streets, with the towers tallest downtown.
#include <algorithm>
#include <cmath>
#include <random>

#include "scenes/geometry.hpp"

namespace vantage::scenes {
namespace {

constexpr double block_pitch = 100;  // From one street's middle to the next.
constexpr double street_half_width = 10;
constexpr double objects_in_a_block = 160;

class CityPlan {
 public:
  CityPlan(std::size_t objects, std::uint32_t seed)
      : engine_(seed), blocks_(std::ceil(std::sqrt(static_cast<double>(objects) / objects_in_a_block))) {}

  Box object() {
    const double kind = between(0, 1);
    if (kind < 0.06) return tower();
    if (kind < 0.30) return on_street(-6, 6, {4.4, 1.5, 1.9});            // A car.
    if (kind < 0.45) return on_street(7, 9, {3.5, 7, 3.5});               // A tree.
    if (kind < 0.60) return on_street(-9, -7, {0.4, 5, 0.4});             // A lamp.
    return standing(lot(), glm::dvec3{1.6, 1.2, 1.6} * between(0.3, 2));  // Clutter in a yard.
  }

  /// Every fourth camera is on a roof and every eighth in the air; the rest are in the street.
  Camera camera(std::size_t index) {
    glm::dvec3 eye = street_point(-5, 5).place;
    const bool flying = index % 8 == 0, raised = index % 4 == 2;
    eye.y = flying ? between(150, 300) : raised ? between(30, 80) : between(1.6, 3);
    const double pitch = flying ? between(-0.6, -0.3) : between(-0.15, 0.1);
    // Roughly towards downtown, so that a camera at the edge sees some city too.
    const double heading = std::atan2(-eye.z, -eye.x) + between(-1.2, 1.2);
    const glm::dvec3 front{std::cos(heading), std::tan(pitch), std::sin(heading)};
    const double far_z = std::max(width(), 1000.0) * between(0.3, 0.7);
    return camera_along(eye, front, {0, 1, 0}, Lens{radians(60), 16.0F / 9, 0.1F, static_cast<float>(far_z)});
  }

 private:
  struct StreetPoint {
    glm::dvec3 place;
    bool along_x;
  };

  // The distributions of <random> differ between standard libraries. The engine does not.
  double between(double low, double high) { return low + (high - low) * (static_cast<double>(engine_()) * 0x1p-32); }
  double width() const { return blocks_ * block_pitch; }
  double street() { return std::floor(between(0, blocks_)) * block_pitch - width() / 2; }

  double within_block() {
    const double start = street();
    return start + between(2 * street_half_width, block_pitch - 2 * street_half_width);
  }

  glm::dvec3 lot() { return {within_block(), 0, within_block()}; }

  StreetPoint street_point(double nearest_lane, double farthest_lane) {
    const double middle = street();
    const double across = middle + between(nearest_lane, farthest_lane);
    const double along = between(-0.5, 0.5) * width();
    if (between(0, 1) < 0.5) return {{along, 0, across}, true};
    return {{across, 0, along}, false};
  }

  static Box standing(glm::dvec3 foot, glm::dvec3 size) {
    const glm::dvec3 min = foot - glm::dvec3{size.x / 2, 0, size.z / 2};
    return {narrowed(min), narrowed(min + size)};
  }

  Box on_street(double nearest_lane, double farthest_lane, glm::dvec3 size) {
    const StreetPoint point = street_point(nearest_lane, farthest_lane);
    if (!point.along_x) std::swap(size.x, size.z);
    return standing(point.place, size * between(0.8, 1.25));
  }

  Box tower() {
    const glm::dvec3 foot = lot();
    const double downtown = std::max(0.0, 1 - 2 * glm::length(foot) / width());
    return standing(foot, {between(10, 20), between(6, 20 + 140 * downtown * downtown), between(10, 20)});
  }

  std::mt19937 engine_;
  double blocks_;  // Along each side.
};

Sphere sphere_around(const Box& box) {
  const Vec3 center = narrowed((widened(box.min) + widened(box.max)) / 2.0);
  const glm::dvec3 reach = glm::max(widened(box.max) - widened(center), widened(center) - widened(box.min));
  return {center, float_above(glm::length(reach))};
}

}  // namespace

Scene generate_city(std::size_t objects, std::size_t cameras, std::uint32_t seed) {
  if (objects == 0 || cameras == 0) throw SceneError("a city needs at least one object and one camera");
  Scene city{"generated city", {}, {}, {}};
  city.spheres.reserve(objects);
  city.boxes.reserve(objects);
  CityPlan plan(objects, seed);
  for (std::size_t i = 0; i < objects; ++i) {
    city.boxes.push_back(plan.object());
    city.spheres.push_back(sphere_around(city.boxes.back()));
  }
  for (std::size_t i = 0; i < cameras; ++i) city.cameras.push_back(plan.camera(i));
  return city;
}

}  // namespace vantage::scenes
