#pragma once

#include <algorithm>

#include "plain_frame.hpp"

namespace frame {

/// Whether draw lists hold all that the plain frame draws with slightly smaller meshes, nothing that it would not draw
/// with slightly larger ones, and levels of detail between the two.
inline bool agrees_with_plain_frame(const World& world, const Shot& shot, const DrawLists& lists) {
  const auto with_meshes_grown_by = [&](float share) {
    World changed = world;
    for (Mesh& mesh : changed.meshes) {
      const glm::vec3 growth = (mesh.max - mesh.min) * share;
      mesh = {mesh.min - growth, mesh.max + growth};
    }
    DrawLists result(changed);
    cull_plainly(changed, shot, result);
    return result;
  };
  const DrawLists least = with_meshes_grown_by(-0.01F);
  const DrawLists most = with_meshes_grown_by(0.01F);
  const auto lod_fits = [&](std::uint32_t i) { return most.lod[i] <= lists.lod[i] && lists.lod[i] <= least.lod[i]; };
  for (std::size_t view = 0; view < view_count; ++view) {
    if (!std::ranges::includes(lists.of(view), least.of(view)) ||
        !std::ranges::includes(most.of(view), lists.of(view)) || !std::ranges::all_of(lists.of(view), lod_fits)) {
      return false;
    }
  }
  return true;
}

}  // namespace frame
