// The frustum test over a tile.
#pragma once

#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

/// Returns use.template operator()<Test>(reader), for a tile's solids.
template <class Use>
VANTAGE_INLINE auto with_test(const Tile& tile, Use use) {
  if (tile.solid == Solid::sphere) return use.template operator()<BallTest>(TileBalls(tile));
  if (tile.solid == Solid::box) return use.template operator()<BlockTest>(TileBlocks(tile));
  return use.template operator()<OrientedTest>(TileOriented(tile));
}

inline std::size_t sweep_tile(const Placed& placed, const Tile& tile, const Sweep& job) {
  const std::size_t readable = whole_groups(job.count);
  return with_test(tile, [&]<template <class> class Test>(const auto& reader) {
    if (job.crossing != nullptr) return sweep_in_blocks<Test, Finding::inside_too>(placed, reader, readable, job);
    return sweep_in_blocks<Test>(placed, reader, readable, job);
  });
}

inline void sweep_views(const Placed* views, std::size_t view_count, const Tile& tile, const std::uint64_t* candidates,
                        std::uint64_t* rows, std::size_t* kept) {
  const std::size_t count = tile.count;
  for (std::size_t v = 0; v != view_count; ++v) {
    kept[v] = 0;
    if (candidates != nullptr) std::memset(rows + v * max_tile_words, 0, sizeof *rows * max_tile_words);
  }
  for (Run run = next_run(candidates, count, 0); run.count != 0; run = next_run(candidates, count, run.end())) {
    for (std::size_t v = 0; v != view_count; ++v) {
      Found found;
      with_test(tile, [&]<template <class> class Test>(const auto& reader) {
        find_by_shape<Test>(views[v], reader, run, whole_groups(count), found);
      });
      kept[v] += write_words(kept_words(candidates, run, found), run, rows + v * max_tile_words);
    }
  }
}

}  // namespace vantage::VANTAGE_ISA
