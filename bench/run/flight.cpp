#include "run/flight.hpp"

#include <algorithm>
#include <cmath>

#include "vantage/orientation.hpp"

namespace vantage::run {

using scenes::Camera;

namespace {

float median_distance(const std::vector<scenes::Sphere>& spheres, Vec3 eye) {
  std::vector<float> distances;
  distances.reserve(spheres.size());
  for (const auto& [center, radius] : spheres) {
    distances.push_back(std::hypot(center.x - eye.x, center.y - eye.y, center.z - eye.z));
  }
  const auto median = distances.begin() + std::ssize(distances) / 2;
  std::nth_element(distances.begin(), median, distances.end());
  return *median;
}

}  // namespace

std::size_t require(const Result& result) {
  if (!result) throw std::runtime_error(result.message);
  return result.count;
}

std::vector<Camera> fly(const scenes::Scene& scene, std::size_t count) {
  std::vector<Camera> flying = scene.cameras, poses = scene.cameras;
  const std::size_t legs = (count + flying.size() - 1) / flying.size();

  // In all, each camera turns by up to a radian and covers a quarter of the way to a typical object.
  const float stride = median_distance(scene.spheres, flying.front().eye) / 4 / static_cast<float>(legs);
  std::vector<float> yaw(flying.size());
  for (std::size_t i = 0; i < yaw.size(); ++i)
    yaw[i] = std::cos(2.4F * static_cast<float>(i)) / static_cast<float>(legs);

  const Basis basis{field(flying, &Camera::front), field(flying, &Camera::up)};
  while (poses.size() < count) {
    require(steer(yaw, 0.0F, 0.0F, basis, Hand::right));
    require(move_local(basis.front, basis.up, Vec3{0, 0, stride}, field(flying, &Camera::eye), Hand::right));
    poses.insert(poses.end(), flying.begin(), flying.end());
  }
  poses.resize(count);
  return poses;
}

std::vector<Frustum> frusta_of(const std::vector<Camera>& cameras) {
  // A bad lens spoils only its own frustum, so the orthographic cameras can go along and be made afterwards.
  std::vector<Lens> lenses(cameras.size());
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    if (const Lens* lens = std::get_if<Lens>(&cameras[i].projection)) lenses[i] = *lens;
  }
  std::vector<Frustum> all(cameras.size());
  require(
      frusta(field(cameras, &Camera::eye), field(cameras, &Camera::front), field(cameras, &Camera::up), lenses, all));
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    if (std::holds_alternative<ViewBox>(cameras[i].projection)) all[i] = scenes::frustum_of(cameras[i]);
  }
  return all;
}

}  // namespace vantage::run
