// Feeds any bytes to the scene readers, which must give a sound scene or a SceneError.
// What follows a "|BIN|" is the second file: every external buffer of a glTF, or the .cameras beside a .bounds.
#include <cmath>
#include <cstdlib>

#include "scenes/readers.hpp"
#include "vantage/frustum.hpp"

namespace {

using namespace vantage::scenes;

/// Small, so that the fuzzer reaches each limit and no input takes long.
constexpr Limits limits{.objects = 512,
                        .cameras = 16,
                        .gltf_bytes = 1 << 16,
                        .json_objects = 256,
                        .json_values = 2048,
                        .json_depth = 16,
                        .node_depth = 8,
                        .scanned_vertices = 1024};

void require(bool holds) {
  if (!holds) std::abort();
}

bool is_finite(vantage::Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

void require_sound(const Scene& scene) {
  require(!scene.spheres.empty() && scene.spheres.size() <= limits.objects);
  require(scene.boxes.size() == scene.spheres.size());
  require(!scene.cameras.empty() && scene.cameras.size() <= limits.cameras);
  for (const auto& [center, radius] : scene.spheres) require(is_finite(center) && radius >= 0 && std::isfinite(radius));
  for (const auto& [min, max] : scene.boxes) {
    require(is_finite(min) && is_finite(max) && min.x <= max.x && min.y <= max.y && min.z <= max.z);
  }
  for (const Camera& camera : scene.cameras) {
    const auto [x, y, z] = camera.front;
    require(std::abs(std::hypot(x, y, z) - 1) < 1e-3F &&
            std::abs(x * camera.up.x + y * camera.up.y + z * camera.up.z) < 1e-3F);
    require(std::abs(std::hypot(camera.up.x, camera.up.y, camera.up.z) - 1) < 1e-3F);
    require(frustum_of(camera).valid());
  }
}

template <class Read>
void require_scene_or_error(const Read& read) {
  try {
    require_sound(read());
  } catch (const SceneError& error) {
    require(*error.what() != '\0');
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::string_view separator = "|BIN|";
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::size_t split = input.find(separator);
  // Copies of the exact size, so that AddressSanitizer sees a read past the first file's end.
  const std::string_view head = input.substr(0, split);
  const std::vector<char> copy(head.begin(), head.end());
  const std::string_view first(copy.data(), copy.size());
  const std::string_view second = split == std::string_view::npos ? "" : input.substr(split + separator.size());

  const BufferSource buffers = [&](const std::string& /*path*/, std::size_t most_bytes) {
    if (second.size() > most_bytes) throw SceneError("the buffer is too large");
    return std::string(second);
  };
  require_scene_or_error([&] { return read_gltf(first, buffers, limits); });
  require_scene_or_error([&] { return read_records(first, second, limits); });
  return 0;
}
