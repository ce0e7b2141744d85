// The readers behind load_scene, from memory. Each throws a SceneError that names the cause, and leaves the name empty.
#pragma once

#include <string_view>

#include "scenes/scene.hpp"

namespace vantage::scenes {

/// What a reader refuses, before it spends the time or the memory.
struct Limits {
  std::size_t objects = std::size_t{1} << 24;
  std::size_t cameras = std::size_t{1} << 16;
};

/// An object in a .bounds file is 10 floats: the sphere's centre and radius, then the box's min and max.
inline constexpr std::size_t bounds_record_bytes = 10 * sizeof(float);
/// A camera in a .cameras file is 13 floats: eye, target, up, then a Lens.
inline constexpr std::size_t camera_record_bytes = 13 * sizeof(float);

/// The contents of NAME.bounds and NAME.cameras.
Scene read_records(std::string_view bounds, std::string_view cameras, const Limits& limits = {});

}  // namespace vantage::scenes
