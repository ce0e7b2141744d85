// From a path to a reader.
#include <fstream>

#include "scenes/checks.hpp"
#include "scenes/readers.hpp"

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

Scene load_records(fs::path path) {
  if (path.extension() == ".bounds" || path.extension() == ".cameras") path.replace_extension();
  const Limits limits;
  const std::string bounds = read_file(fs::path(path) += ".bounds", limits.objects * bounds_record_bytes);
  Scene scene = read_records(bounds, read_file(fs::path(path) += ".cameras", limits.cameras * camera_record_bytes));
  scene.name = path.filename().string();
  return scene;
}

}  // namespace

Scene load_scene(const fs::path& path) {
  try {
    return load_records(path);
  } catch (const SceneError& error) {
    refuse(path.string(), ": ", error.what());
  }
}

}  // namespace vantage::scenes
