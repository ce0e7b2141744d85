// A scene in plain arrays, whose flat cull says what its index must find.
#pragma once

#include <vector>

#include "support/backend_test.hpp"
#include "support/random.hpp"
#include "vantage/vantage.hpp"

namespace vantage::test {

using Indices = std::vector<std::uint32_t>;

enum class Kind { spheres, boxes, centered_boxes };
inline constexpr Kind all_kinds[] = {Kind::spheres, Kind::boxes, Kind::centered_boxes};

/// One object in the terms of every kind.
struct Object {
  Vec3 center, half, min, max;
  float radius;

  Object(Vec3 middle, Vec3 reach);
};

struct Model {
  Kind kind;
  std::vector<Object> objects;
  std::vector<bool> removed = {};  ///< May be shorter than the objects.

  Bounds bounds() const;
  bool has(std::size_t i) const { return i >= removed.size() || !removed[i]; }
  /// By the flat cull, less the removed.
  Indices visible(const Frustum&, const CullOptions& = {}) const;
};

/// Scenes lie within this of the origin.
inline constexpr float reach = 100;

Object small_object(Random&, Vec3 center);
/// With a NaN, an infinity, or a huge, tiny or negative number in it.
Object odd_object(Random&);
Model even_scene(Kind, std::size_t count, Random&);

/// Views of every shape in turn, by `number`.
Frustum some_view(Random&, std::size_t number);
Frustum some_camera(Random&);

/// cull_unordered's list as it was written, and sorted.
Indices listed(const Frustum&, const SceneIndex&, const CullOptions& = {});
Indices found(const Frustum&, const SceneIndex&, const CullOptions& = {});

}  // namespace vantage::test
