// A renderer's own data, in GLM's types. Nothing here knows of Vantage.
#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace frame {

enum Layer : std::uint32_t { drawn = 1, casts_sun_shadow = 2, casts_lamp_shadow = 4 };

struct Mesh {
  glm::vec3 min, max;
};

struct Instance {
  glm::mat4x3 local_to_world;
  std::uint32_t mesh;
  std::uint32_t layers;
};

struct World {
  std::vector<Mesh> meshes;
  std::vector<Instance> instances;
};

inline constexpr std::size_t cascade_count = 4;

/// What changes from one frame to the next.
struct Shot {
  glm::vec3 eye, front, up;
  float fov_y, aspect, near_z, far_z;
  glm::vec3 sun_direction;
  std::array<float, cascade_count> cascade_ends;
  glm::vec3 lamp;
  float lamp_range;
};

/// The main camera, then the cascades, then the faces of the lamp's cube map.
inline constexpr std::size_t first_cascade = 1;
inline constexpr std::size_t first_face = first_cascade + cascade_count;
inline constexpr std::size_t view_count = first_face + 6;

inline constexpr std::array<glm::vec3, 6> face_fronts{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
inline constexpr std::array<glm::vec3, 6> face_ups{
    {{0, -1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}, {0, -1, 0}}};

/// As fractions of the screen's height: nothing smaller than a pixel is drawn, and each step below is a coarser mesh.
inline constexpr float least_screen_size = 0.001F;
inline constexpr std::array<float, 3> lod_screen_sizes{0.2F, 0.05F, 0.01F};

/// A frame's result. It keeps its memory from one frame to the next.
struct DrawLists {
  std::array<std::vector<std::uint32_t>, view_count> instances;
  std::array<std::uint32_t, view_count> counts{};
  std::vector<std::uint8_t> lod;  ///< By instance, for those in any list.

  explicit DrawLists(const World& world) : lod(world.instances.size()) {
    for (auto& list : instances) list.resize(world.instances.size());
  }

  std::span<const std::uint32_t> of(std::size_t view) const { return {instances[view].data(), counts[view]}; }
};

/// The sphere around one cascade's slice of the camera's view. A sphere keeps its size as the camera turns.
struct Cascade {
  glm::vec3 center;
  float radius;
};

inline Cascade cascade_of(const Shot& shot, std::size_t cascade) {
  const float from = cascade == 0 ? shot.near_z : shot.cascade_ends[cascade - 1];
  const float to = shot.cascade_ends[cascade];
  const float half_height = std::tan(shot.fov_y / 2) * to;
  return {shot.eye + glm::normalize(shot.front) * ((from + to) / 2),
          glm::length(glm::vec3(half_height * shot.aspect, half_height, (to - from) / 2))};
}

}  // namespace frame
