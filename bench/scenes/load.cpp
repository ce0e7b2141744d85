// From a path to a reader.
#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>

#include "scenes/checks.hpp"
#include "scenes/readers.hpp"
#include "text/printable.hpp"

namespace vantage::scenes {
namespace {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const std::string name = path.filename().string();
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) refuse(name, " is missing");
  if (!error && !fs::is_regular_file(status)) refuse(name, " is not a regular file");
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) refuse("cannot read ", name, ": ", error.message());
  if (size > most_bytes) refuse(name, " is too large: it has ", size, " bytes, and the limit is ", most_bytes);
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    refuse("cannot read ", name, ": ", std::generic_category().message(errno));
  }
  return bytes;
}

fs::path with_suffix(fs::path name, const char* suffix) { return name += suffix; }

Scene load_records(const fs::path& name) {
  const Limits limits;
  const std::string bounds = read_file(with_suffix(name, ".bounds"), limits.objects * bounds_record_bytes);
  Scene scene = read_records(bounds, read_file(with_suffix(name, ".cameras"), limits.cameras * camera_record_bytes));
  scene.name = name.filename().string();
  return scene;
}

Scene load_gltf(const fs::path& path) {
  const BufferSource beside_it = [&](const std::string& relative_path, std::size_t most_bytes) {
    if (relative_path.empty()) refuse("a buffer has no uri");
    if (relative_path.starts_with("data:")) refuse("a buffer's data URI is not base64 of application/octet-stream");
    if (relative_path.contains("://")) refuse("a buffer is at a URL: only local files are read");
    return read_file(path.parent_path() / relative_path, most_bytes);
  };
  Scene scene = read_gltf(read_file(path, Limits().gltf_bytes), beside_it);
  scene.name = path.stem().string();
  return scene;
}

Scene load_by_extension(const fs::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  if (extension == ".gltf" || extension == ".glb") return load_gltf(path);
  if (extension == ".bounds" || extension == ".cameras") return load_records(fs::path(path).replace_extension());
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::exists(with_suffix(path, ".bounds"), ignored)) {
    refuse("not a scene: name a .gltf, .glb, .bounds or .cameras file");
  }
  return load_records(path);
}

}  // namespace

Scene load_scene(const fs::path& path) {
  try {
    return load_by_extension(path);
  } catch (const SceneError& error) {
    // Both may quote any bytes, and are bound for a terminal.
    refuse(printable(path.string()), ": ", printable(error.what()));
  } catch (const std::bad_alloc&) {
    refuse(printable(path.string()), ": there is not enough memory to read it");
  }
}

}  // namespace vantage::scenes
