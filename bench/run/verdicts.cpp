#include "run/verdicts.hpp"

#include <algorithm>
#include <utility>

#include "reference/polytope.hpp"

namespace vantage::run {
namespace {

using reference::to;

reference::CameraPlanes planes_of(const scenes::Camera& camera) {
  const auto frame = reference::frame_of<double>(to<double>(camera.front), to<double>(camera.up));
  if (const Lens* lens = std::get_if<Lens>(&camera.projection)) {
    return reference::planes_of(frame, 1, reference::box_of({lens->fov_y, lens->aspect, lens->near_z, lens->far_z}),
                                true);
  }
  const auto& box = std::get<ViewBox>(camera.projection);
  return reference::planes_of(frame, 1, {box.left, box.right, box.bottom, box.top, box.near_z, box.far_z}, false);
}

/// How far outside a bound may be kept, over S. The contract gives very wide lenses more room.
double room_of(const scenes::Camera& camera) {
  constexpr double usual_room = 1e-5;
  const Lens* lens = std::get_if<Lens>(&camera.projection);
  if (lens == nullptr) return usual_room;
  const double half_height = std::tan(lens->fov_y / 2.0);
  const double corner_secant = std::hypot(1.0, half_height, half_height * lens->aspect);
  return usual_room * std::max(1.0, corner_secant / 5);
}

}  // namespace

std::vector<Verdict> reference_verdicts(const scenes::Camera& camera, std::span<const scenes::Sphere> spheres) {
  const reference::CameraPlanes planes = planes_of(camera);
  const auto eye = to<double>(camera.eye);
  const double eye_size = length(eye), room = room_of(camera);
  std::vector<Verdict> verdicts(spheres.size());
  for (std::size_t i = 0; i < spheres.size(); ++i) {
    const auto center = to<double>(spheres[i].center);
    const reference::Ball<double> ball{center - eye, spheres[i].radius};
    double outside_by = -HUGE_VAL;
    for (const auto& plane : planes) outside_by = std::max(outside_by, reference::clearance(plane, ball));
    const double allowance = room * (length(center) + eye_size + ball.size());
    verdicts[i] = static_cast<Verdict>(int{outside_by > 0} + int{outside_by > allowance});
  }
  return verdicts;
}

std::vector<Verdict> verdicts_of_set(std::span<const std::uint32_t> kept, std::size_t objects) {
  std::vector<Verdict> verdicts(objects, Verdict::outside);
  for (const std::uint32_t index : kept) {
    if (index < objects) verdicts[index] = Verdict::visible;
  }
  return verdicts;
}

Mistakes count_mistakes(std::vector<Verdict> verdicts, std::span<const std::uint32_t> kept) {
  Mistakes mistakes;
  for (const std::uint32_t index : kept) {
    // Striking an object off makes a repeat of it a mistake, and leaves the missing ones.
    if (index >= verdicts.size() || std::exchange(verdicts[index], Verdict::outside) == Verdict::outside)
      ++mistakes.kept;
  }
  mistakes.culled = static_cast<std::size_t>(std::count(verdicts.begin(), verdicts.end(), Verdict::visible));
  return mistakes;
}

}  // namespace vantage::run
