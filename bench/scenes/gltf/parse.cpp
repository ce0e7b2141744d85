#include <algorithm>
#include <memory>

#include "scenes/gltf/model.hpp"
#include "scenes/gltf/precheck.hpp"

namespace vantage::scenes::gltf {
namespace {

/// tinygltf's view of the file system.
struct Files {
  const BufferSource& source;
  const Model& model;
  std::size_t buffers, bytes_left;

  tinygltf::FsCallbacks callbacks() { return {exists, unexpanded, read, nullptr, this}; }

  // Buffers are loaded first, so any later file is an image, and a missing image is no error.
  static bool exists(const std::string& /*path*/, void* self) {
    const Files& files = *static_cast<Files*>(self);
    return files.model.buffers.size() < files.buffers;
  }

  static std::string unexpanded(const std::string& path, void* /*self*/) { return path; }

  static bool read(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& path, void* self) {
    Files& files = *static_cast<Files*>(self);
    const std::string bytes = files.source(path, files.bytes_left);
    files.bytes_left -= bytes.size();
    out->assign(bytes.begin(), bytes.end());
    return true;
  }
};

bool skip_image(tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int, void*) {
  return true;
}

/// tinygltf's messages run over lines, and may quote a whole data URI.
std::string shortened(std::string message) {
  constexpr std::size_t longest = 200;
  std::replace(message.begin(), message.end(), '\n', ' ');
  message.erase(message.find_last_not_of(' ') + 1);
  return message.size() > longest ? message.substr(0, longest) + "..." : message;
}

void check_supported(const Model& model) {
  const std::string& version = model.asset.version;
  if (!version.empty() && !version.starts_with("2."))
    refuse("the file is glTF ", shortened(version), ", and only 2 is read");
  for (const std::string& extension : model.extensionsRequired) {
    if (extension == "KHR_draco_mesh_compression" || extension.ends_with("_meshopt_compression")) {
      refuse("the file needs ", shortened(extension), ", which is not read: export it without compression");
    }
  }
}

}  // namespace

Model parse(std::string_view bytes, const BufferSource& buffers, const Limits& limits) {
  const Outline outline = precheck(bytes, limits);
  Model model;
  Files files{buffers, model, outline.buffers, limits.gltf_bytes - bytes.size()};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(files.callbacks());
  loader.SetImageLoader(skip_image, nullptr);

  std::string error, warning;
  bool loaded = false;
  const char* const first = std::to_address(bytes.begin());
  const auto size = static_cast<unsigned>(bytes.size());
  try {
    loaded = outline.binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                                          reinterpret_cast<const unsigned char*>(first), size)
                            : loader.LoadASCIIFromString(&model, &error, &warning, first, size, "");
  } catch (const std::out_of_range&) {
    error = "a buffer has a byteLength of 0";
  }
  check_supported(model);  // First, as it is the better reason for a failure.
  if (!loaded) refuse("the file is not valid glTF: ", shortened(error));
  return model;
}

}  // namespace vantage::scenes::gltf
