// The scalar back end's steps of a SceneIndex. backends/tables/index.hpp says what each does.
#pragma once

#include <cstring>

#include "data/box.hpp"
#include "reference/cull_steps.hpp"

namespace vantage::reference {

inline bool out_of_range(const Sieve& sieve, const Box& box) {
  float square = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float gap = std::max({box.low[axis] - sieve.eye[axis], sieve.eye[axis] - box.high[axis], 0.0F});
    square += gap * gap;
  }
  return square > sieve.range_square;
}

inline Verdict sift(const Sieve& sieve, const Node& node, std::size_t children) {
  Verdict verdict{};
  for (std::size_t child = 0; child < std::min(children, fanout); ++child) {
    bool outside = sieve.ranged && out_of_range(sieve, box_at(&node, child));
    bool inside = !sieve.ranged;
    for (const Sieve::Face& face : std::span(sieve.faces, sieve.count)) {
      float lowest = face.outer;
      float highest = face.inner;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        lowest += face.normal[axis] * node.edges[axis][face.lowest[axis]][child];
        highest += face.normal[axis] * node.edges[axis][1 - face.lowest[axis]][child];
      }
      outside = outside || lowest > 0;
      inside = inside && highest < 0;
    }
    if (!outside) (inside ? verdict.inside : verdict.crossing) |= 1U << child;
  }
  return verdict;
}

inline void find_leaves(const Sieve& sieve, const TreeView& tree, std::size_t district, LeafList& inside,
                        LeafList& crossing) {
  inside.count = crossing.count = 0;
  const Verdict groups = sift(sieve, tree.group_boxes[district], fanout);
  for (std::size_t g = 0, first = district * district_leaves; g < fanout && first < tree.leaves; ++g, first += fanout) {
    Verdict leaves{(groups.inside >> g & 1) != 0 ? ~0U : 0, 0};
    if ((groups.crossing >> g & 1) != 0) leaves = sift(sieve, tree.leaf_boxes[first / fanout], fanout);
    for (std::size_t l = 0; l < fanout && first + l < tree.leaves; ++l) {
      if ((leaves.inside >> l & 1) != 0) inside.leaves[inside.count++] = static_cast<std::uint32_t>(first + l);
      if ((leaves.crossing >> l & 1) != 0) crossing.leaves[crossing.count++] = static_cast<std::uint32_t>(first + l);
    }
  }
}

inline std::size_t list_objects(const Placed* placed, const TreeView& tree, std::span<const std::uint32_t> leaves,
                                std::uint32_t first_index, std::uint32_t* out) {
  std::size_t count = 0;
  for (const std::uint32_t leaf : leaves) {
    std::uint64_t kept = tree.filled[leaf];
    if (placed != nullptr) {
      Tile tile{tree.solid, leaf_size, {}};
      for (std::size_t l = 0; l < lanes_of(tree.solid); ++l) tile.lanes[l] = tree.leaf(leaf) + l * leaf_size;
      sweep_tile(*placed, tile, {leaf_size, &kept, &kept, nullptr, 0});
    }
    for (std::size_t i = 0; i < leaf_size; ++i) {
      if (bit(&kept, i)) out[count++] = tree.ids[leaf * leaf_size + i] + first_index;
    }
  }
  return count;
}

inline void fit_leaf(const TreeView& tree, std::size_t leaf) {
  Box box = empty_box;
  for (std::size_t i = 0; i < leaf_size; ++i) {
    if ((tree.filled[leaf] >> i & 1) == 0) continue;
    box.include(Extent(tree.solid, [&](std::size_t l) { return tree.leaf(leaf)[l * leaf_size + i]; }).box());
  }
  set_box(tree.leaf_boxes, leaf, box);
}

inline Interval range_of(const float* values, std::size_t count) {
  Interval range{FLT_MAX, -FLT_MAX};
  for (const float value : std::span(values, count)) range = {std::min(range.low, value), std::max(range.high, value)};
  return range;
}

inline std::size_t count_below(const float* values, std::size_t count, float limit) {
  return static_cast<std::size_t>(std::count_if(values, values + count, [&](float value) { return value < limit; }));
}

inline void partition(const Columns& from, std::size_t lanes, std::size_t count, const Cut& cut, const Columns& right) {
  std::size_t lefts = 0;
  std::size_t ties = cut.ties;
  for (std::size_t i = 0; i < count; ++i) {
    const float key = from.lane(cut.axis)[i];
    const bool tied = key >= cut.between.low && key < cut.between.high && ties != 0;
    const bool left = key < cut.between.low || tied;
    const Columns to = left ? from.from(lefts) : right.from(i - lefts);
    for (std::size_t l = 0; l < lanes; ++l) std::memmove(to.lane(l), from.lane(l) + i, sizeof(float));
    lefts += left;
    ties -= tied;
  }
}

}  // namespace vantage::reference
