// What tinygltf must be spared. It recurses without a limit, trusts the length of a .glb's last chunk, and silently
// takes a default in place of a value of the wrong type.
#pragma once

#include <string_view>

#include "scenes/readers.hpp"

namespace vantage::scenes::gltf {

struct Outline {
  bool binary = false;
  std::size_t buffers = 0;
};

/// Throws a SceneError for a file that tinygltf would crash on, misread, or expand past the limits.
Outline precheck(std::string_view bytes, const Limits& limits);

}  // namespace vantage::scenes::gltf
