// The readers behind load_scene, from memory. Each throws a SceneError that names the cause, and leaves the name empty.
#pragma once

#include <functional>
#include <string_view>

#include "scenes/scene.hpp"

namespace vantage::scenes {

/// What a reader refuses, before it spends the time or the memory.
struct Limits {
  std::size_t objects = std::size_t{1} << 24;
  std::size_t cameras = std::size_t{1} << 16;
  std::size_t gltf_bytes = std::size_t{1} << 30;    ///< The file and its buffers together.
  std::size_t json_objects = std::size_t{1} << 21;  ///< Each may become a kilobyte or two.
  std::size_t json_values = std::size_t{1} << 25;
  std::size_t json_depth = 64;
  std::size_t node_depth = 1000;
  std::size_t scanned_vertices = std::size_t{1} << 26;  ///< Read to find the bounds of positions that state none.
};

/// An object in a .bounds file is 10 floats: the sphere's centre and radius, then the box's min and max.
inline constexpr std::size_t bounds_record_bytes = 10 * sizeof(float);
/// A camera in a .cameras file is 13 floats: eye, target, up, then a Lens.
inline constexpr std::size_t camera_record_bytes = 13 * sizeof(float);

/// The contents of NAME.bounds and NAME.cameras.
Scene read_records(std::string_view bounds, std::string_view cameras, const Limits& limits = {});

/// Gives the contents of a file that a glTF names as a buffer. Throws a SceneError if it cannot, or if they are longer
/// than most_bytes.
using BufferSource = std::function<std::string(const std::string& relative_path, std::size_t most_bytes)>;

/// The contents of a .gltf or a .glb. Each drawn instance of a mesh primitive in the default scene is an object.
Scene read_gltf(std::string_view bytes, const BufferSource& buffers, const Limits& limits = {});

}  // namespace vantage::scenes
