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
  sieve.count = 0;
  sieve.ranged = false;
  for (const Row& row : std::span(volume.rows, volume.plane_count)) {
    if (row.offset == -HUGE_VALF) continue;
    const float offset = row.offset - (row.x * placed.apex.x + row.y * placed.apex.y + row.z * placed.apex.z);
    const bool has_normal = std::abs(row.x) + std::abs(row.y) + std::abs(row.z) > row_scale / 2;
    if (!(has_normal && margin < max_tame_position && std::isfinite(offset))) {
      sieve.faces[0] = {{}, -1, 1, {}};
      sieve.count = 1;
      return;
    }
    sieve.faces[sieve.count++] = {{row.x, row.y, row.z},
                                  std::min(offset - margin, most_offset),
                                  std::max(offset + margin, -most_offset),
                                  {row.x < 0, row.y < 0, row.z < 0}};
  }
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
