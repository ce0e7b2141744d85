#include "scenes/scene.hpp"

#include <algorithm>

#include "vantage/frustum.hpp"

namespace vantage::scenes {

Frustum frustum_of(const Camera& camera) {
  if (const Lens* lens = std::get_if<Lens>(&camera.projection)) {
    return Frustum::look_to(camera.eye, camera.front, camera.up, *lens);
  }
  return Frustum::orthographic(camera.eye, camera.front, camera.up, std::get<ViewBox>(camera.projection), Hand::right);
}

Box extent_of(const Scene& scene) {
  Box all = scene.boxes.at(0);
  for (const Box& box : scene.boxes) {
    all.min = {std::min(all.min.x, box.min.x), std::min(all.min.y, box.min.y), std::min(all.min.z, box.min.z)};
    all.max = {std::max(all.max.x, box.max.x), std::max(all.max.y, box.max.y), std::max(all.max.z, box.max.z)};
  }
  return all;
}

}  // namespace vantage::scenes
