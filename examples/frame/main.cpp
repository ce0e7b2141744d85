// Culls one frame of a small forest and prints its draw lists.
#include <cstdio>
#include <glm/gtc/matrix_transform.hpp>

#include "check.hpp"
#include "cull_frame.hpp"

namespace {

frame::World plant_forest() {
  frame::World world;
  world.meshes = {{{-2, 0, -2}, {2, 9, 2}}, {{-1, 0, -0.5F}, {1, 1, 0.5F}}, {{-0.1F, 0, -0.1F}, {0.1F, 0.3F, 0.1F}}};
  constexpr std::uint32_t layers_of_mesh[] = {frame::drawn | frame::casts_sun_shadow | frame::casts_lamp_shadow,
                                              frame::drawn | frame::casts_lamp_shadow, frame::drawn};
  for (int row = -100; row < 100; ++row) {
    for (int column = -100; column < 100; ++column) {
      const auto mesh = static_cast<std::uint32_t>(world.instances.size() % 3);
      const glm::mat4 placed = glm::translate(glm::mat4(1), glm::vec3(column * 4, 0, row * 4));
      const glm::mat4 turned = glm::rotate(placed, static_cast<float>(row * column), glm::vec3(0, 1, 0));
      world.instances.push_back({glm::mat4x3(turned), mesh, layers_of_mesh[mesh]});
    }
  }
  return world;
}

}  // namespace

int main() {
  const frame::World world = plant_forest();
  const frame::Shot shot{.eye = {0, 2, 0},
                         .front = {0.3F, -0.05F, -1},
                         .up = {0, 1, 0},
                         .fov_y = vantage::radians(60),
                         .aspect = 16.0F / 9,
                         .near_z = 0.1F,
                         .far_z = 500,
                         .sun_direction = {0.4F, -1, 0.2F},
                         .cascade_ends = {8, 24, 60, 150},
                         .lamp = {2, 3, -10},
                         .lamp_range = 20};
  frame::DrawLists lists(world);
  const vantage::Result result = frame::FrameCuller(world).cull(shot, lists);
  if (!result) {
    std::fprintf(stderr, "%s\n", result.message);
    return 1;
  }

  std::printf("%zu instances, %zu draws\nview     draws   by level of detail\n", world.instances.size(), result.count);
  for (std::size_t view = 0; view < frame::view_count; ++view) {
    std::size_t at_level[frame::lod_screen_sizes.size() + 1] = {};
    for (const std::uint32_t instance : lists.of(view)) ++at_level[lists.lod[instance]];
    const char* name = view == 0 ? "camera" : view < frame::first_face ? "cascade" : "face";
    std::printf("%-7s %6u  %5zu %5zu %5zu %5zu\n", name, lists.counts[view], at_level[0], at_level[1], at_level[2],
                at_level[3]);
  }

  const bool agrees = agrees_with_plain_frame(world, shot, lists);
  std::printf("The same frame in plain GLM %s.\n", agrees ? "agrees" : "DISAGREES");
  return agrees ? 0 : 1;
}
