// The frustum test over a tile.
#pragma once

#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

/// The test of the solids that a tile's reader gives.
template <class Reader>
struct TestOf {
  template <class ShapeType>
  using Test = std::conditional_t<
      std::is_same_v<Reader, TileBalls>, BallTest<ShapeType>,
      std::conditional_t<std::is_same_v<Reader, TileBlocks>, BlockTest<ShapeType>, OrientedTest<ShapeType>>>;
};

inline std::size_t sweep_tile(const Placed& placed, const Tile& tile, const Sweep& job) {
  const std::size_t readable = whole_groups(job.count);
  return with_reader(tile, [&]<class Reader>(const Reader& reader) {
    if (job.crossing != nullptr)
      return sweep_in_blocks<TestOf<Reader>::template Test, Finding::inside_too>(placed, reader, readable, job);
    return sweep_in_blocks<TestOf<Reader>::template Test>(placed, reader, readable, job);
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
      with_reader(tile, [&]<class Reader>(const Reader& reader) {
        find_by_shape<TestOf<Reader>::template Test>(views[v], reader, run, whole_groups(count), found);
      });
      kept[v] += write_words(kept_words(candidates, run, found), run, rows + v * max_tile_words);
    }
  }
}

}  // namespace vantage::VANTAGE_ISA
