#include "scenes/checks.hpp"

#include <numbers>

#include "vantage/frustum.hpp"

namespace vantage::scenes {
namespace {

void check_depths(float near_z, float far_z, std::size_t number) {
  if (!in_range(near_z) || !(near_z < far_z)) {
    refuse("camera ", number, " has its near plane at ", near_z, " and its far plane at ", far_z,
           ": near must be the smaller, and at most ", largest_coordinate);
  }
}

void check_projection(const Lens& lens, std::size_t number) {
  if (!(lens.fov_y > 0 && lens.fov_y < std::numbers::pi)) {
    refuse("camera ", number, " has a field of view of ", lens.fov_y, ": it must be in radians, between 0 and pi");
  }
  if (!(lens.aspect > 0 && in_range(lens.aspect))) refuse("camera ", number, " has an aspect ratio of ", lens.aspect);
  if (!(lens.near_z > 0)) refuse("camera ", number, " has its near plane at ", lens.near_z, ": it must be above 0");
  check_depths(lens.near_z, lens.far_z, number);
}

void check_projection(const ViewBox& box, std::size_t number) {
  if (box.left == box.right || box.bottom == box.top || !in_range(box.right) || !in_range(box.top)) {
    refuse("camera ", number, " is orthographic with a view of ", box.right - box.left, " by ", box.top - box.bottom);
  }
  check_depths(box.near_z, box.far_z, number);
}

}  // namespace

void check_camera(const Camera& camera, std::size_t number) {
  if (!in_range(camera.eye)) refuse("camera ", number, " has a position that is NaN or beyond ", largest_coordinate);
  if (!in_range(camera.front)) refuse("camera ", number, " has no direction to look in");
  if (!in_range(camera.up)) refuse("camera ", number, " has an up vector that is NaN, zero or along its view");
  std::visit([&](const auto& projection) { check_projection(projection, number); }, camera.projection);
  if (!frustum_of(camera).valid()) refuse("camera ", number, " has a view too wide or too narrow to make a frustum");
}

}  // namespace vantage::scenes
