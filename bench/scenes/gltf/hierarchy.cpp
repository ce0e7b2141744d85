#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "scenes/gltf/model.hpp"

namespace vantage::scenes::gltf {
namespace {

std::size_t position(int index) { return static_cast<std::size_t>(index); }

/// The nodes that have no parent. Refuses cycles and shared nodes: 30 shared nodes can stand for a billion.
std::vector<int> roots_of_trees(const Model& model) {
  std::vector<std::size_t> parents(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) {
      item_at(model.nodes, child, "node");
      ++parents[position(child)];
    }
  }
  std::vector<int> roots;
  for (std::size_t i = 0; i < parents.size(); ++i) {
    if (parents[i] == 0) roots.push_back(static_cast<int>(i));
  }

  // Take away nodes with no parent left. What remains hangs on a cycle.
  std::vector<std::size_t> parents_left = parents;
  for (std::vector<int> orphans = roots; !orphans.empty();) {
    const tinygltf::Node& node = model.nodes[position(orphans.back())];
    orphans.pop_back();
    for (const int child : node.children) {
      if (--parents_left[position(child)] == 0) orphans.push_back(child);
    }
  }
  for (std::size_t i = 0; i < parents.size(); ++i) {
    if (parents_left[i] != 0) refuse("the nodes form a cycle, at or above node ", i);
  }
  for (std::size_t i = 0; i < parents.size(); ++i) {
    if (parents[i] > 1) refuse("node ", i, " is shared by ", parents[i], " parents, and glTF allows one");
  }
  return roots;
}

/// A file with no scene is a library of nodes: all of them count.
std::vector<int> roots_of_scene(const Model& model) {
  std::vector<int> roots = roots_of_trees(model);
  if (model.scenes.empty() && model.defaultScene < 0) return roots;
  std::vector<bool> unused_root(model.nodes.size());
  for (const int root : roots) unused_root[position(root)] = true;
  const std::vector<int>& listed = item_at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
  for (const int root : listed) {
    item_at(model.nodes, root, "node");
    if (!unused_root[position(root)]) refuse("the scene lists node ", root, " twice, or although it has a parent");
    unused_root[position(root)] = false;
  }
  return listed;
}

glm::dmat4 local_matrix(const tinygltf::Node& node, int number) {
  const auto given = [&](const std::vector<double>& numbers, std::size_t size, const char* name) {
    if (!numbers.empty() && numbers.size() != size) {
      refuse("node ", number, " has a ", name, " of ", numbers.size(), " numbers, not ", size);
    }
    return !numbers.empty();
  };
  if (given(node.matrix, 16, "matrix")) return glm::make_mat4(node.matrix.data());
  return matrix_of(given(node.translation, 3, "translation") ? glm::make_vec3(node.translation.data()) : glm::dvec3(0),
                   given(node.rotation, 4, "rotation") ? glm::make_vec4(node.rotation.data()) : glm::dvec4(0, 0, 0, 1),
                   given(node.scale, 3, "scale") ? glm::make_vec3(node.scale.data()) : glm::dvec3(1));
}

struct Walk {
  const Model& model;
  std::size_t deepest;
  std::vector<PlacedNode> placed = {};

  void visit(int number, const glm::dmat4& parent_to_world, std::size_t depth) {
    if (depth > deepest) refuse("the hierarchy is more than ", deepest, " nodes deep, at node ", number);
    const tinygltf::Node& node = model.nodes[position(number)];
    const glm::dmat4 to_world = parent_to_world * local_matrix(node, number);
    placed.push_back({number, node, to_world});
    for (const int child : node.children) visit(child, to_world, depth + 1);
  }
};

}  // namespace

glm::dmat4 matrix_of(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
  glm::dmat4 matrix = glm::mat4_cast(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
  matrix[3] = glm::dvec4(translation, 1);
  return matrix;
}

std::vector<PlacedNode> place_nodes(const Model& model, const Limits& limits) {
  Walk walk{model, limits.node_depth};
  for (const int root : roots_of_scene(model)) walk.visit(root, glm::dmat4(1), 1);
  return std::move(walk.placed);
}

}  // namespace vantage::scenes::gltf
