// The frustum test over a tile.
#pragma once

#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

/// Collects the two masks that masks_at(i) gives for each vector, in the words that have a candidate. The other words,
/// and the bits past `count`, are unspecified.
template <class MasksAt>
VANTAGE_INLINE void find_both(std::size_t count, const std::uint64_t* candidates, std::uint64_t* firsts,
                              std::uint64_t* seconds, MasksAt masks_at) {
  for (Run run = next_run(candidates, count, 0); run.count != 0; run = next_run(candidates, count, run.end())) {
    for (std::size_t i = run.first; i < run.end(); i += group_size) {
      unsigned groups[2] = {};
      for (std::size_t j = 0; j < group_size; j += width) {
        const auto [first, second] = masks_at(i + j);
        groups[0] |= bits_of(first) << j;
        groups[1] |= bits_of(second) << j;
      }
      put_group(firsts, i, groups[0]);
      put_group(seconds, i, groups[1]);
    }
  }
}

/// The few boxes that their spheres leave in doubt are gathered into whole vectors for the full test.
template <class ShapeType>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t sweep_oriented(const Placed& placed, const Tile& tile, const Sweep& job) {
  const OrientedTest<ShapeType> test(placed);
  const TileOriented boxes(tile);
  const std::size_t count = job.count;
  std::uint64_t outside[min_tile / 64];
  std::uint64_t doubtful[min_tile / 64];
  find_both(count, job.candidates, outside, doubtful, [&](std::size_t i) { return test.glance(boxes(i).around); });
  for (std::size_t w = 0; w < words_for(count); ++w) {
    doubtful[w] &= ~outside[w] & (job.candidates != nullptr ? job.candidates[w] : low_bits(count - 64 * w));
  }

  std::uint32_t ids[min_tile + width];
  const std::size_t listed = list_indices(doubtful, count, 0, ids);
  store_vector(ids + listed, 0.0F);
  for (std::size_t i = 0; i < listed; i += width) {
    const unsigned bits = bits_of(test.outside(boxes.listed(ids + i))) & static_cast<unsigned>(low_bits(listed - i));
    VANTAGE_UNROLL
    for (std::size_t j = 0; j < width; ++j) outside[ids[i + j] / 64] |= std::uint64_t{bits >> j & 1} << ids[i + j] % 64;
  }
  return deliver(job, {0, count}, outside, 0);
}

inline std::size_t sweep_tile(const Placed& placed, const Tile& tile, const Sweep& job) {
  const std::size_t readable = whole_groups(job.count);
  if (tile.solid == Solid::sphere) return sweep_shape<BallTest>(placed, TileBalls(tile), readable, job);
  if (tile.solid == Solid::box) return sweep_shape<BlockTest>(placed, TileBlocks(tile), readable, job);
  return with_shape(placed.volume->shape,
                    [&]<class ShapeType>() { return sweep_oriented<ShapeType>(placed, tile, job); });
}

template <class Test, class Reader>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t judge_all(const Placed& placed, const Tile& tile, std::uint64_t* words,
                                                       std::uint64_t* crossing) {
  const Test test(placed);
  const Reader reader(tile);
  std::uint64_t outside[max_tile_words];
  find_both(tile.count, words, outside, crossing, [&](std::size_t i) { return test.judge(reader(i)); });
  const std::size_t seen = deliver({tile.count, words, words, nullptr, 0}, {0, tile.count}, outside, 0);
  for (std::size_t w = 0; w < words_for(tile.count); ++w) crossing[w] = words[w] & ~crossing[w];
  return seen;
}

inline std::size_t judge(const Placed& placed, const Tile& tile, std::uint64_t* words, std::uint64_t* crossing) {
  return with_shape(placed.volume->shape, [&]<class ShapeType>() {
    if (tile.solid == Solid::sphere) return judge_all<BallTest<ShapeType>, TileBalls>(placed, tile, words, crossing);
    if (tile.solid == Solid::box) return judge_all<BlockTest<ShapeType>, TileBlocks>(placed, tile, words, crossing);
    return judge_all<OrientedTest<ShapeType>, TileOriented>(placed, tile, words, crossing);
  });
}

}  // namespace vantage::VANTAGE_ISA
