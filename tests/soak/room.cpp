// vantage-room: measures the figures of docs/contract.md. Each is the worst over the back ends of this CPU.
#include "support/room.hpp"

#include <cstdio>

#include "vantage/backend.hpp"

namespace {

using namespace vantage;
using namespace vantage::test;

constexpr std::size_t cameras = 150, per_camera = 512;

Random random_numbers(1);
AimedBounds aimed(2);

template <class Measure>
double worst_backend(Measure measure) {
  double worst = 0;
  for (const Backend chosen : backends()) worst = std::max(worst, use_backend(chosen) ? measure() : HUGE_VAL);
  return worst;
}

/// The bounds miss by up to twice the room found so far, so that some always lie past the edge.
double room(Maker maker, const CameraRange& range, Transform transform, Position position) {
  double most = 1e-6;
  for (std::size_t c = 0; c < 10 * cameras; ++c) {
    const Camera camera = random_camera(maker, range, random_numbers);
    aimed.aim(camera, {static_cast<BoundsKind>(c % 3), transform, position}, per_camera, std::min(2 * most, 1.0));
    most = std::max(most, worst_backend([&] { return room_taken(camera, aimed); }));
  }
  return most;
}

void print_room() {
  std::printf("Farthest kept bound outside a plane, in 1e-5 S\n%-20s", "lens (degrees)");
  constexpr float angles[] = {1, 60, 90, 120, 150, 170, 179};
  for (const float angle : angles) std::printf(" %7.0f", angle);
  std::puts("   transformed  positioned");
  for (const Maker maker : all_makers) {
    std::printf("%-20s", name(maker));
    for (const float angle : angles) {
      const float tangent = std::tan(radians(angle) / 2);
      std::printf(" %7.2f", 1e5 * room(maker, {tangent, tangent}, Transform::none, Position::none));
    }
    std::printf(" %13.2f", 1e5 * room(maker, {0.5F, 1}, Transform::similar, Position::none));
    std::printf(" %11.2f\n",
                1e5 * room(maker, {.least_tangent = 0.5F, .most_tangent = 1, .translated = true}, {}, Position::each));
  }
}

/// How much farther than the far plane a point on the camera's axis is kept, as a share of the far distance.
double far_excess(const Camera& camera) {
  const Frustum frustum = camera.frustum();
  for (double excess = 1e-7; excess < 100; excess *= 1.05) {  // NOLINT(*-float-loop-counter): geometric
    const Point point = exact(camera.eye) + unit(exact(camera.front)) * (camera.lens.far_z * (1 + excess));
    std::uint32_t visible[1];
    if (cull(frustum, Spheres{rounded(point), 0}, visible).count == 0) return excess;
  }
  return HUGE_VAL;
}

void print_far_plane() {
  std::puts("\nFar plane from a matrix, 60 degrees, 16:9, near 1: how much farther it lies, as a share of far");
  std::printf("%-10s %-8s %12s %12s %14s\n", "far", "|eye|", "0..1", "-1..1", "reversed 0..1");
  for (const float far_z : {1e2F, 1e3F, 1e4F, 1e5F, 1e6F}) {
    for (const float distance : {0.0F, 1e4F}) {
      std::printf("%-10g %-8g", far_z, distance);
      for (const std::uint32_t clip : {0U, 2U, 4U}) {
        double most = 0;
        for (std::size_t c = 0; c < 50; ++c) {
          Camera camera;
          camera.maker = Maker::perspective_matrix;
          camera.eye = rounded(direction(random_numbers) * distance);
          camera.front = rounded(direction(random_numbers));
          camera.lens = {radians(60), 16.0F / 9, 1, far_z};
          camera.clip = clip_number(clip);
          most = std::max(most, worst_backend([&] { return far_excess(completed(camera)); }));
        }
        std::printf(" %12.2g", most);
      }
      std::puts("");
    }
  }
}

void print_standoff() {
  std::puts("\nOrthographic matrix that looks at the origin from afar: visible bounds culled");
  for (const float standoff : {1.0F, 3.0F, 10.0F, 30.0F, 100.0F, 1000.0F}) {
    double lost = 0;
    for (std::size_t c = 0; c < 4 * cameras; ++c) {
      Camera camera;
      camera.maker = Maker::orthographic_matrix;
      camera.clip = clip_number(random_numbers.bits());
      const Point front = direction(random_numbers);
      camera.front = rounded(front);
      camera.up = rounded(unit(cross(front, direction(random_numbers))));
      camera.eye = rounded(front * -standoff);
      camera.box = {-0.5F, 0.5F, -0.5F, 0.5F, standoff, standoff + random_numbers.between(0.5F, 2)};
      camera = completed(camera);
      aimed.aim(camera, {}, per_camera);
      std::uint32_t visible[per_camera];
      lost += worst_backend(
          [&] { return static_cast<double>(per_camera - cull(camera.frustum(), aimed.bounds(), visible).count); });
    }
    std::printf("near = %4g heights: %6.0f of %zu\n", standoff, lost, 4 * cameras * per_camera);
  }
}

}  // namespace

int main() {
  print_room();
  print_far_plane();
  print_standoff();
}
