#include "suite/data/world.hpp"

#include <algorithm>

#include "suite/case.hpp"
#include "vantage/camera.hpp"

namespace vantage::bench {
namespace {

Mat4 view_projection(const scenes::Camera& camera, const Lens& lens) {
  Mat4 view, projection, product{};
  require(look_to(camera.eye, camera.front, camera.up, view, opengl));
  require(perspective(lens, projection, opengl));
  for (int i = 0; i < 16; ++i) {
    for (int k = 0; k < 4; ++k) product.m[i] += projection.m[4 * k + i % 4] * view.m[i / 4 * 4 + k];
  }
  return product;
}

/// `back` is how many radii the eye lies from the far side of the ball. The far plane cuts off some of that side.
scenes::Camera camera_at(double back, Random& random, Optics optics) {
  const Vector front = random.direction();
  const auto far_z = static_cast<float>(world_radius * back * (0.8 + 0.07 * back));
  scenes::Camera camera{rounded(world_center + front * (world_radius * (1 - back))), rounded(front),
                        rounded(random.perpendicular_to(front)), Lens{1, 16.0F / 9, 0.5F, far_z}};
  const auto half = static_cast<float>(0.3 * world_radius * back);
  if (optics == Optics::orthographic) camera.projection = ViewBox{-1.5F * half, 1.5F * half, -half, half, 0.5F, far_z};
  return camera;
}

std::uint32_t morton_code(Vec3 point) {
  const Vector cell = ((exact(point) - world_center) / world_radius + Vector{1, 1, 1}) * 31.9;
  const auto [x, y, z] = reference::to<std::uint32_t>(cell);
  std::uint32_t code = 0;
  for (int bit = 5; bit >= 0; --bit) code = code << 3 | (x >> bit & 1) << 2 | (y >> bit & 1) << 1 | (z >> bit & 1);
  return code;
}

}  // namespace

Viewpoint::Viewpoint(const scenes::Camera& camera, Optics optics)
    : frustum(scenes::frustum_of(camera)),
      for_peers(),
      eye(exact(camera.eye)),
      front(exact(camera.front)),
      far_allowance(0) {
  const Lens* lens = std::get_if<Lens>(&camera.projection);
  const auto widen = [](const ViewBox& b) {
    return reference::ViewBoxOf<double>{b.left, b.right, b.bottom, b.top, b.near_z, b.far_z};
  };
  auto box = lens != nullptr ? reference::box_of({lens->fov_y, lens->aspect, lens->near_z, lens->far_z})
                             : widen(std::get<ViewBox>(camera.projection));
  if (lens != nullptr && optics == Optics::off_center) {
    const auto right = static_cast<float>(box.right), top = static_cast<float>(box.top);
    const ViewBox shifted{-0.7F * right, 1.3F * right, -1.1F * top, 0.9F * top, lens->near_z, lens->far_z};
    frustum = Frustum::off_center(camera.eye, camera.front, camera.up, shifted, Hand::right);
    box = widen(shifted);
  }
  if (lens != nullptr && optics == Optics::matrix) {
    frustum = Frustum::from_matrix(view_projection(camera, *lens), opengl);
    far_allowance = 4e-6 * box.far_z / box.near_z * (box.far_z + length(eye));
  }
  planes = reference::planes_of(reference::frame_of<double>(front, exact(camera.up)), 1, box, lens != nullptr);

  for_peers = {{},
               {camera.eye.x, camera.eye.y, camera.eye.z},
               {camera.front.x, camera.front.y, camera.front.z},
               static_cast<float>(box.near_z / box.top)};
  Plane given[side_count];
  for (std::size_t side = 0; side < planes.size(); ++side) {
    const Vec3 inwards = rounded(-planes[side].normal);
    const auto offset = static_cast<float>(std::fmin(-planes[side].at(-eye), FLT_MAX));
    std::ranges::copy(std::array{inwards.x, inwards.y, inwards.z, offset}, for_peers.planes[side]);
    given[side] = {inwards, offset};
  }
  if (optics == Optics::planes) frustum = Frustum::from_planes(given);
}

std::vector<Vec3> scatter(std::size_t count, bool ordered) {
  Random random(1);
  std::vector<Vec3> centers(count);
  for (Vec3& center : centers) center = rounded(world_center + random.in_unit_ball() * world_radius);
  if (!ordered) return centers;

  std::vector<std::uint64_t> keys(count);
  for (std::size_t i = 0; i < count; ++i) keys[i] = std::uint64_t{morton_code(centers[i])} << 32 | i;
  std::sort(keys.begin(), keys.end());
  std::vector<Vec3> sorted(count);
  for (std::size_t i = 0; i < count; ++i) sorted[i] = centers[static_cast<std::uint32_t>(keys[i])];
  return sorted;
}

std::vector<scenes::Camera> cameras_seeing(double share, std::size_t count, Optics optics) {
  const std::vector<Vec3> samples = scatter(2000, false);
  double low = 0.1, high = 4;
  for (int halving = 0; halving < 10; ++halving) {
    Random random(2);
    const double back = (low + high) / 2;
    const Viewpoint view(camera_at(back, random, optics), optics);
    const auto seen = std::ranges::count_if(samples, [&](Vec3 sample) {
      return std::ranges::all_of(view.planes,
                                 [&](const auto& plane) { return plane.at(exact(sample) - view.eye) <= 1; });
    });
    (static_cast<double>(seen) < share * static_cast<double>(samples.size()) ? low : high) = back;
  }
  Random random(3);
  std::vector<scenes::Camera> cameras(count);
  for (scenes::Camera& camera : cameras) camera = camera_at(high, random, optics);
  return cameras;
}

}  // namespace vantage::bench
