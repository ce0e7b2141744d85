// From a glTF's placed nodes to objects and cameras.
#include <algorithm>
#include <cfloat>
#include <numbers>
#include <optional>

#include "scenes/geometry.hpp"
#include "scenes/gltf/model.hpp"

namespace vantage::scenes {
namespace gltf {
namespace {

struct Extent {
  glm::dvec3 min{HUGE_VAL}, max{-HUGE_VAL};

  void add(glm::dvec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
};

/// The local box of each primitive, found once however many nodes draw it.
class MeshBoxes {
 public:
  MeshBoxes(const Model& model, const Limits& limits) : model_(model), limits_(limits) {}

  const std::vector<Extent>& of(int mesh) {
    const auto [entry, is_new] = meshes_.try_emplace(mesh);
    if (!is_new) return entry->second;
    for (const tinygltf::Primitive& primitive : item_at(model_.meshes, mesh, "mesh").primitives) {
      const auto positions = primitive.attributes.find("POSITION");
      if (positions == primitive.attributes.end()) continue;  // Not drawn.
      const auto [known, is_first_use] = accessors_.try_emplace(positions->second);
      if (is_first_use) known->second = measure(positions->second);
      entry->second.push_back(known->second);
    }
    return entry->second;
  }

 private:
  Extent measure(int number) {
    const Vectors positions(model_, number, 3);
    const tinygltf::Accessor& accessor = item_at(model_.accessors, number, "accessor");
    Extent extent;
    if (accessor.minValues.size() == 3 && accessor.maxValues.size() == 3) {
      for (const double* stored : {accessor.minValues.data(), accessor.maxValues.data()}) {
        extent.add(
            {positions.dequantised(stored[0]), positions.dequantised(stored[1]), positions.dequantised(stored[2])});
      }
      return extent;
    }
    if (positions.size() > limits_.scanned_vertices - scanned_) {
      refuse("the scene is too large: more than ", limits_.scanned_vertices, " positions have no min and max");
    }
    scanned_ += positions.size();
    positions.for_each([&](std::size_t, glm::dvec4 position) { extent.add(position); });
    return extent;
  }

  const Model& model_;
  const Limits& limits_;
  std::map<int, std::vector<Extent>> meshes_;
  std::map<int, Extent> accessors_;
  std::size_t scanned_ = 0;
};

/// A node's EXT_mesh_gpu_instancing. A node without it is one instance.
class Instances {
 public:
  Instances(const Model& model, const PlacedNode& placed) {
    const auto extension = placed.node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == placed.node.extensions.end() || !extension->second.Has("attributes")) return;
    const tinygltf::Value& attributes = extension->second.Get("attributes");
    std::optional<std::size_t> count;
    for (const std::string& name : attributes.Keys()) {
      const int accessor = attributes.Get(name).IsInt() ? attributes.Get(name).GetNumberAsInt() : -1;
      const std::size_t elements = item_at(model.accessors, accessor, "accessor").count;
      if (count.value_or(elements) != elements) refuse("node ", placed.number, " has instance data of unequal counts");
      count = elements;
      if (name == "TRANSLATION") translation_.emplace(model, accessor, 3);
      if (name == "ROTATION") rotation_.emplace(model, accessor, 4);
      if (name == "SCALE") scale_.emplace(model, accessor, 3);
    }
    count_ = count.value_or(1);
  }

  std::size_t size() const { return count_; }

  /// Calls visit with the matrix from each instance to its node.
  template <class Visit>
  void for_each(const Visit& visit) const {
    const auto translations = all(translation_, glm::dvec4(0));
    const auto rotations = all(rotation_, glm::dvec4(0, 0, 0, 1));
    const auto scales = all(scale_, glm::dvec4(1));
    for (std::size_t i = 0; i < count_; ++i) visit(matrix_of(translations[i], rotations[i], scales[i]));
  }

 private:
  std::vector<glm::dvec4> all(const std::optional<Vectors>& attribute, glm::dvec4 if_absent) const {
    std::vector<glm::dvec4> values(count_, if_absent);
    if (attribute) attribute->for_each([&](std::size_t i, glm::dvec4 value) { values[i] = value; });
    return values;
  }

  std::size_t count_ = 1;
  std::optional<Vectors> translation_, rotation_, scale_;
};

void add_object(Scene& scene, const Extent& local, const glm::dmat4& to_world, int node) {
  glm::dvec3 corners[8];
  Extent world;
  for (int i = 0; i < 8; ++i) {
    corners[i] = to_world * glm::dvec4(corner(local.min, local.max, i), 1);
    if (!in_range(narrowed(corners[i]))) refuse("node ", node, " puts its mesh beyond ", largest_coordinate);
    world.add(corners[i]);
  }
  const Vec3 center = narrowed((world.min + world.max) / 2.0);
  double radius = 0;
  for (const glm::dvec3& point : corners) radius = std::max(radius, glm::distance(point, widened(center)));
  scene.spheres.push_back({center, float_above(radius)});
  scene.boxes.push_back({{-float_above(-world.min.x), -float_above(-world.min.y), -float_above(-world.min.z)},
                         {float_above(world.max.x), float_above(world.max.y), float_above(world.max.z)}});
}

void add_objects(Scene& scene, const Model& model, const std::vector<PlacedNode>& nodes, const Limits& limits) {
  MeshBoxes boxes(model, limits);
  std::vector<const PlacedNode*> drawn;
  std::size_t objects = 0;  // Counted before any is made, so that a scene too large is refused at once.
  for (const PlacedNode& placed : nodes) {
    if (placed.node.mesh < 0 || boxes.of(placed.node.mesh).empty()) continue;
    const std::size_t primitives = boxes.of(placed.node.mesh).size(), instances = Instances(model, placed).size();
    if (instances > (limits.objects - objects) / primitives) {
      refuse("the scene is too large: the limit is ", limits.objects, " objects");
    }
    objects += instances * primitives;
    drawn.push_back(&placed);
  }
  if (objects == 0) refuse("the scene draws no mesh");

  scene.spheres.reserve(objects);
  scene.boxes.reserve(objects);
  for (const PlacedNode* placed : drawn) {
    const std::vector<Extent>& primitives = boxes.of(placed->node.mesh);
    Instances(model, *placed).for_each([&](const glm::dmat4& to_node) {
      const glm::dmat4 to_world = placed->to_world * to_node;
      for (const Extent& local : primitives) add_object(scene, local, to_world, placed->number);
    });
  }
}

constexpr float usual_aspect = 16.0F / 9;

std::variant<Lens, ViewBox> projection_of(const tinygltf::Camera& camera) {
  const auto narrow = [](double value) { return static_cast<float>(std::min<double>(value, FLT_MAX)); };
  if (camera.type == "orthographic") {
    const tinygltf::OrthographicCamera& box = camera.orthographic;
    const float right = narrow(std::abs(box.xmag)), top = narrow(std::abs(box.ymag));
    return ViewBox{-right, right, -top, top, narrow(box.znear), narrow(box.zfar)};
  }
  // tinygltf gives 0 for what the file leaves out.
  const tinygltf::PerspectiveCamera& lens = camera.perspective;
  return Lens{narrow(lens.yfov), lens.aspectRatio == 0 ? usual_aspect : narrow(lens.aspectRatio), narrow(lens.znear),
              lens.zfar == 0 ? FLT_MAX : narrow(lens.zfar)};
}

void add_cameras(Scene& scene, const Model& model, const std::vector<PlacedNode>& nodes, const Limits& limits) {
  for (const auto& [number, node, to_world] : nodes) {
    if (node.camera < 0) continue;
    if (scene.cameras.size() == limits.cameras)
      refuse("the scene is too large: the limit is ", limits.cameras, " cameras");
    const auto projection = projection_of(item_at(model.cameras, node.camera, "camera"));
    scene.cameras.push_back(camera_along(to_world[3], -to_world[2], to_world[1], projection));
    check_camera(scene.cameras.back(), static_cast<std::size_t>(node.camera));
  }
}

/// A spiral of cameras that look at the middle of the scene, from outside it to well inside.
void make_up_cameras(Scene& scene) {
  constexpr int count = 16;
  const Box extent = extent_of(scene);
  const glm::dvec3 middle = (widened(extent.min) + widened(extent.max)) / 2.0;
  // A scene may be a single point.
  const double radius = std::max({glm::distance(middle, widened(extent.max)), 1e-4 * glm::length(middle), 1e-9});
  const Lens lens{radians(45), usual_aspect, static_cast<float>(radius / 1000), static_cast<float>(radius * 4)};
  for (int i = 0; i < count; ++i) {
    const double heading = 2 * std::numbers::pi * (3 * i + 1) / count, distance = radius * (1.2 - 1.0 * i / count);
    const glm::dvec3 back = glm::normalize(glm::dvec3(std::sin(heading), 0.3, std::cos(heading)));
    scene.cameras.push_back(camera_along(middle + back * distance, -back, {0, 1, 0}, lens));
  }
}

}  // namespace
}  // namespace gltf

Scene read_gltf(std::string_view bytes, const BufferSource& buffers, const Limits& limits) {
  const gltf::Model model = gltf::parse(bytes, buffers, limits);
  const std::vector<gltf::PlacedNode> nodes = gltf::place_nodes(model, limits);
  Scene scene;
  gltf::add_cameras(scene, model, nodes, limits);
  gltf::add_objects(scene, model, nodes, limits);
  if (scene.cameras.empty()) gltf::make_up_cameras(scene);
  return scene;
}

}  // namespace vantage::scenes
