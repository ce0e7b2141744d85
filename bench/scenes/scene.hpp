// Scenes to cull: a generated city, or one read from a file. All are right-handed with Y up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "vantage/types.hpp"

namespace vantage {
class Frustum;
}

namespace vantage::scenes {

struct Sphere {
  Vec3 center;
  float radius;
};

struct Box {
  Vec3 min, max;
};

struct Camera {
  Vec3 eye, front, up;                     ///< front and up are unit and perpendicular.
  std::variant<Lens, ViewBox> projection;  ///< A ViewBox is orthographic.
};

/// Object i lies within both spheres[i] and boxes[i]. There is at least one object and one camera, every number is
/// finite, and every camera gives a valid frustum.
struct Scene {
  std::string name;  ///< From a file's name, so any bytes.
  std::vector<Sphere> spheres;
  std::vector<Box> boxes;
  std::vector<Camera> cameras;
};

/// Why a scene cannot be had, in words for the user.
struct SceneError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Blocks of towers, cars, trees and street furniture, in metres, seen from streets, roofs and the air through
/// perspective lenses. The city grows with `objects`, at the same density. Objects come in random order, so a branch
/// predictor learns nothing from it. Both counts must be positive.
Scene generate_city(std::size_t objects, std::size_t cameras = 64, std::uint32_t seed = 1);

/// Reads NAME.gltf, NAME.glb, or the pair NAME.bounds and NAME.cameras, which either file or NAME alone names.
/// Throws a SceneError that names the file and the cause.
Scene load_scene(const std::filesystem::path& path);

Frustum frustum_of(const Camera& camera);

/// The box around all objects.
Box extent_of(const Scene& scene);

}  // namespace vantage::scenes
