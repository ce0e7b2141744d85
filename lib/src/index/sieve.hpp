// From a view to what a tree's boxes are tested against.
#pragma once

#include <algorithm>
#include <cmath>

#include "data/planes.hpp"
#include "data/tree.hpp"

namespace vantage {

/// Every choice here errs towards `crossing`, which leaves the decision to the objects' own test.
inline void set_planes(Sieve& sieve, const Placed& placed) {
  // Far beyond any tame object, and well short of the corners of a wild box.
  constexpr float most_offset = 1e36F;
  const Volume volume = with_planes(*placed.volume);
  const float margin = placed.margin * (margins::node_apex * row_scale);
  std::size_t count = 0;
  sieve.margin = margin;
  sieve.ranged = false;
  for (const Row& row : std::span(volume.rows, volume.plane_count)) {
    if (row.offset == -HUGE_VALF) continue;
    const float offset = offset_for(row, placed.apex);
    // A sphere's box must reach as far along the normal as the sphere is taken to.
    const bool long_enough = std::abs(row.x) + std::abs(row.y) + std::abs(row.z) > row_scale * (1 - margins::node);
    if (!(long_enough && margin < max_tame_position && std::isfinite(offset))) {
      // Every box crosses both of these.
      sieve.faces[0] = sieve.faces[1] = {{}, 0, -1, 1, {}};
      sieve.all_faces = 3;
      return;
    }
    const auto side = [](float along) { return along < 0 ? std::uint32_t{fanout} : 0; };
    sieve.faces[count++] = {{row.x, row.y, row.z},
                            offset,
                            std::min(offset - margin, most_offset),
                            std::max(offset + margin, -most_offset),
                            {side(row.x), side(row.y), side(row.z)}};
  }
  sieve.all_faces = (1U << count) - 1;
}

/// Also drops the boxes that Filter::max_distance would empty.
inline void set_range(Sieve& sieve, const Viewpoint& viewpoint, float max_distance) {
  // Shorter distances underflow when squared.
  constexpr float least_range = 1e-17F;
  const float range = max_distance * (1 + margins::node) + viewpoint.margin * margins::node_apex + least_range;
  sieve.ranged = range < max_tame_size;
  sieve.eye[0] = viewpoint.eye.x;
  sieve.eye[1] = viewpoint.eye.y;
  sieve.eye[2] = viewpoint.eye.z;
  sieve.range_square = range * range;
}

}  // namespace vantage
