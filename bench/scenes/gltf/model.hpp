// A glTF as tinygltf gives it, and checked access to its data.
#pragma once

#include <tiny_gltf.h>

#include <glm/glm.hpp>

#include "scenes/checks.hpp"
#include "scenes/readers.hpp"

namespace vantage::scenes::gltf {

using tinygltf::Model;

/// Parses the file and loads its buffers, but no image.
Model parse(std::string_view bytes, const BufferSource& buffers, const Limits& limits);

/// items[index], or a SceneError in which `kind` names them.
template <class Item>
const Item& item_at(const std::vector<Item>& items, int index, const char* kind) {
  if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
    refuse(kind, " ", index, " is out of range: the file has ", items.size());
  }
  return items[static_cast<std::size_t>(index)];
}

/// Where each of a run of elements lies in a buffer.
struct Elements {
  const unsigned char* first = nullptr;
  std::size_t stride = 0;

  const unsigned char* operator[](std::size_t index) const { return first + index * stride; }
};

/// An accessor of three or four components of any type, all of whose data is known to lie within its buffers.
class Vectors {
 public:
  Vectors(const Model& model, int accessor, std::size_t components);

  std::size_t size() const { return accessor_.count; }

  /// A stored component, such as one of the accessor's min and max, as the number that it stands for.
  double dequantised(double stored) const;

  /// Calls visit(index, vector) for each element in order, with sparse values in place.
  void for_each(const std::function<void(std::size_t, glm::dvec4)>& visit) const;

 private:
  glm::dvec4 vector_at(const unsigned char* element) const;

  const tinygltf::Accessor& accessor_;
  int number_;
  std::size_t components_;
  Elements dense_, sparse_indices_, sparse_values_;
  std::size_t sparse_count_ = 0;
};

struct PlacedNode {
  int number;
  const tinygltf::Node& node;
  glm::dmat4 to_world;
};

/// The nodes of the default scene, depth first. Refuses nodes that do not form trees of at most limits.node_depth.
std::vector<PlacedNode> place_nodes(const Model& model, const Limits& limits);

/// Scales, rotates by the quaternion (x, y, z, w) as it is stored, then translates.
glm::dmat4 matrix_of(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale);

}  // namespace vantage::scenes::gltf
