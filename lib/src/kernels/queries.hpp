// What a cull may ask of a tile besides its frustum test.
#pragma once

#include "kernels/tile.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_FLATTEN inline void measure(const Viewpoint& given, const LodThresholds& thresholds, const Tile& tile,
                                    const std::uint64_t* words, std::uint8_t* lod, float* depth) {
  const Viewpoint viewpoint = given;
  const std::size_t distances = thresholds.distances.size();
  const std::size_t all = distances + thresholds.screen_sizes.size();
  Float squares[max_lod_thresholds];
  for (std::size_t t = 0; t < all; ++t) {
    const Float threshold = t < distances ? thresholds.distances[t] : thresholds.screen_sizes[t - distances];
    squares[t] = threshold * abs(threshold);
  }
  const std::size_t count = tile.count;
  with_reader(tile, [&](const auto& reader) {
    for (std::size_t i = 0; i < count; i += width) {
      if (words[i / 64] == 0) continue;
      const auto solids = reader(i);
      const Vec3s offset = center_of(solids) - broadcast(viewpoint.eye);
      if (depth != nullptr) store_vector(depth + i, dot(offset, broadcast(viewpoint.front)));
      if (lod == nullptr) continue;
      const Float square = dot(offset, offset);
      const Float size = radius_of(solids) * viewpoint.zoom;
      const Float per_unit = viewpoint.orthographic ? Float(1.0F) : square;
      Int level = 0;
      const auto count_where = [&](Mask mask) {
        level = level + as_int(select(mask, float_with_bits(1), Float(0.0F)));
      };
      for (std::size_t t = 0; t < distances; ++t) count_where(square > squares[t]);
      for (std::size_t t = distances; t < all; ++t) count_where(size * size < per_unit * squares[t]);
      store_bytes(lod + i, level);
    }
  });
}

}  // namespace vantage::VANTAGE_ISA
