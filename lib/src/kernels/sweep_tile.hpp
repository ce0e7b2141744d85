// The frustum test over a tile.
#pragma once

#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

template <template <class> class Test, class Reader>
VANTAGE_INLINE std::size_t sweep_staged(const Placed& placed, const Tile& tile, const Sweep& job) {
  const std::size_t readable = whole_groups(job.count);
  if (job.crossing != nullptr) return sweep_in_blocks<Test, Finding::inside_too>(placed, Reader(tile), readable, job);
  return sweep_in_blocks<Test>(placed, Reader(tile), readable, job);
}

inline std::size_t sweep_tile(const Placed& placed, const Tile& tile, const Sweep& job) {
  if (tile.solid == Solid::sphere) return sweep_staged<BallTest, TileBalls>(placed, tile, job);
  if (tile.solid == Solid::box) return sweep_staged<BlockTest, TileBlocks>(placed, tile, job);
  return sweep_staged<OrientedTest, TileOriented>(placed, tile, job);
}

}  // namespace vantage::VANTAGE_ISA
