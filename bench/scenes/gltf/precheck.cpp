#include "scenes/gltf/precheck.hpp"

#include <climits>
#include <cstring>
#include <nlohmann/json.hpp>

#include "scenes/checks.hpp"

namespace vantage::scenes::gltf {
namespace {

enum class Type { object, array, index, number, boolean, other };

const char* description(Type type) {
  constexpr const char* descriptions[] = {"an object", "an array", "an integer from 0 to 2147483647, written in digits",
                                          "a number", "true or false"};
  return descriptions[static_cast<int>(type)];
}

/// The optional properties that bounds and cameras depend on. "[]" stands for each element of an array.
const std::map<std::string_view, Type> expected_types = {
    {".scene", Type::index},
    {".scenes", Type::array},
    {".scenes[].nodes", Type::array},
    {".scenes[].nodes[]", Type::index},
    {".nodes", Type::array},
    {".nodes[].mesh", Type::index},
    {".nodes[].camera", Type::index},
    {".nodes[].children", Type::array},
    {".nodes[].children[]", Type::index},
    {".nodes[].matrix", Type::array},
    {".nodes[].matrix[]", Type::number},
    {".nodes[].translation", Type::array},
    {".nodes[].translation[]", Type::number},
    {".nodes[].rotation", Type::array},
    {".nodes[].rotation[]", Type::number},
    {".nodes[].scale", Type::array},
    {".nodes[].scale[]", Type::number},
    {".nodes[].extensions.EXT_mesh_gpu_instancing", Type::object},
    {".nodes[].extensions.EXT_mesh_gpu_instancing.attributes.TRANSLATION", Type::index},
    {".nodes[].extensions.EXT_mesh_gpu_instancing.attributes.ROTATION", Type::index},
    {".nodes[].extensions.EXT_mesh_gpu_instancing.attributes.SCALE", Type::index},
    {".meshes[].primitives", Type::array},
    {".meshes[].primitives[]", Type::object},
    {".meshes[].primitives[].attributes", Type::object},
    {".meshes[].primitives[].attributes.POSITION", Type::index},
    {".accessors[].bufferView", Type::index},
    {".accessors[].byteOffset", Type::index},
    {".accessors[].normalized", Type::boolean},
    {".accessors[].min[]", Type::number},
    {".accessors[].max[]", Type::number},
    {".accessors[].sparse.count", Type::index},
    {".accessors[].sparse.indices.byteOffset", Type::index},
    {".accessors[].sparse.values.byteOffset", Type::index},
    {".buffers[]", Type::object},
    {".bufferViews[].byteOffset", Type::index},
    {".bufferViews[].byteStride", Type::index},
    {".cameras[].perspective.aspectRatio", Type::number},
    {".cameras[].perspective.zfar", Type::number},
};

/// Sees each value of the JSON go by, and builds nothing.
class Inspector final : public nlohmann::json::json_sax_t {
 public:
  explicit Inspector(const Limits& limits) : limits_(limits) {}

  std::size_t buffers() const { return buffers_; }

  bool null() override { return found(Type::other); }
  bool boolean(bool) override { return found(Type::boolean); }
  bool number_integer(number_integer_t) override { return found(Type::number); }
  bool number_unsigned(number_unsigned_t value) override {
    return found(value <= INT_MAX ? Type::index : Type::number);
  }
  bool number_float(number_float_t, const string_t&) override { return found(Type::number); }
  bool string(string_t&) override { return found(Type::other); }
  bool binary(binary_t&) override { return found(Type::other); }
  bool start_object(std::size_t) override { return enter(Type::object); }
  bool start_array(std::size_t) override { return enter(Type::array); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    path_.resize(levels_.back().path_size);
    path_.append(".").append(name);
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) override {
    refuse("the file is not valid JSON: ", std::string_view(error.what()).substr(0, 300));
  }

 private:
  struct Level {
    std::size_t path_size;
    std::size_t values = 0;
  };

  bool found(Type type) {
    if (++values_ > limits_.json_values) refuse("the file is too large: the limit is ", limits_.json_values, " values");
    if (!levels_.empty()) ++levels_.back().values;
    if (path_ == ".buffers[]") ++buffers_;
    const auto expected = expected_types.find(path_);
    if (expected == expected_types.end() || expected->second == type) return true;
    if (expected->second == Type::number && type == Type::index) return true;
    refuse(place(), " must be ", description(expected->second));
  }

  bool enter(Type type) {
    found(type);
    if (levels_.size() == limits_.json_depth) refuse("the JSON is nested more than ", limits_.json_depth, " deep");
    if (type == Type::object && ++objects_ > limits_.json_objects) {
      refuse("the file is too large: the limit is ", limits_.json_objects, " JSON objects");
    }
    levels_.push_back({path_.size()});
    if (type == Type::array) path_ += "[]";
    return true;
  }

  bool leave() {
    path_.resize(levels_.back().path_size);
    levels_.pop_back();
    return true;
  }

  /// The path with its indices filled in, such as "nodes[3].scale[0]".
  std::string place() const {
    std::string text = path_;
    for (const Level& level : levels_) {
      const std::size_t at = level.path_size + (text.size() - path_.size());
      if (text[at] == '[') text.insert(at + 1, std::to_string(level.values - 1));
    }
    return text.substr(1);
  }

  const Limits& limits_;
  std::string path_;
  std::vector<Level> levels_;
  std::size_t values_ = 0, objects_ = 0, buffers_ = 0;
};

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  if (bytes.size() < offset + sizeof word) refuse("the file is truncated: it ends inside a header");
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

/// Takes the first chunk, which is a length, a type and the data, off the front of `chunks`.
std::string_view take_chunk(std::string_view& chunks) {
  constexpr std::size_t header_bytes = 8;
  const std::uint32_t length = word_at(chunks, 0);
  if (chunks.size() < header_bytes + std::uint64_t{length}) refuse("the file is truncated: it ends inside a chunk");
  const std::string_view data = chunks.substr(header_bytes, length);
  chunks.remove_prefix(header_bytes + length);
  return data;
}

std::string_view json_of_glb(std::string_view bytes) {
  constexpr std::size_t header_bytes = 12;
  const std::uint32_t version = word_at(bytes, 4), length = word_at(bytes, 8);
  if (version != 2) refuse("the file is binary glTF ", version, ", and only 2 is read");
  if (length > bytes.size()) refuse("the file is truncated: it has ", bytes.size(), " of its ", length, " bytes");
  if (length < header_bytes) refuse("the file's header gives it a length of ", length, " bytes");
  std::string_view chunks = bytes.substr(header_bytes, length - header_bytes);
  const std::string_view json = take_chunk(chunks);
  if (!chunks.empty()) take_chunk(chunks);
  return json;
}

}  // namespace

Outline precheck(std::string_view bytes, const Limits& limits) {
  if (bytes.empty()) refuse("the file is empty");
  if (bytes.size() > limits.gltf_bytes) refuse("the file is too large: the limit is ", limits.gltf_bytes, " bytes");
  const bool binary = bytes.starts_with("glTF");
  Inspector inspector(limits);
  nlohmann::json::sax_parse(binary ? json_of_glb(bytes) : bytes, &inspector);
  return {binary, inspector.buffers()};
}

}  // namespace vantage::scenes::gltf
