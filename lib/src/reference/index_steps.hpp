// The scalar back end's steps of a SceneIndex. backends/tables/index.hpp says what each does.
#pragma once

#include <cstring>
#include <optional>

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

/// The faces that box i of a level crosses, or nothing if it is outside.
inline std::optional<std::uint32_t> faces_crossed(const Sieve& sieve, const Node* level, std::size_t i) {
  const Box box = box_at(level, i);
  if (sieve.ranged && out_of_range(sieve, box)) return {};
  std::uint32_t crossed = 0;
  for (std::size_t f = 0; (sieve.all_faces >> f) != 0; ++f) {
    const Sieve::Face& face = sieve.faces[f];
    float lowest = face.outer;
    float highest = face.inner;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float low = face.normal[axis] * box.low[axis];
      const float high = face.normal[axis] * box.high[axis];
      lowest += face.lowest[axis] == 0 ? low : high;
      highest += face.lowest[axis] == 0 ? high : low;
    }
    if (lowest > 0) return {};
    if (highest >= 0) crossed |= 1U << f;
  }
  return crossed;
}

inline unsigned sift(const Sieve& sieve, const Node& node, std::size_t children) {
  unsigned reached = 0;
  for (std::size_t child = 0; child < std::min(children, fanout); ++child) {
    if (faces_crossed(sieve, &node, child)) reached |= 1U << child;
  }
  return reached;
}

inline void find_leaves(const Sieve& sieve, const TreeView& tree, std::size_t district, LeafList& inside,
                        LeafList& crossing) {
  inside.count = crossing.count = 0;
  const std::size_t end = std::min(tree.leaves, (district + 1) * district_leaves);
  for (std::size_t first = district * district_leaves; first < end; first += fanout) {
    const auto group = faces_crossed(sieve, tree.group_boxes, first / fanout);
    for (std::size_t leaf = first; group && leaf < std::min(end, first + fanout); ++leaf) {
      const auto faces = *group != 0 || sieve.ranged ? faces_crossed(sieve, tree.leaf_boxes, leaf) : group;
      if (!faces) continue;
      LeafList& list = *faces == 0 ? inside : crossing;
      list.leaves[list.count] = static_cast<std::uint32_t>(leaf);
      list.bits[list.count++] = *faces == 0 ? tree.filled[leaf] : *faces;
    }
  }
}

VANTAGE_FLATTEN inline void test_leaves(const Placed& placed, const Sieve&, const TreeView& tree, std::size_t,
                                        LeafList& crossing) {
  const PlaneList planes(placed);
  for (std::size_t i = 0; i < crossing.count; ++i) {
    // An index holds no oriented boxes, and this lets the compiler leave their test out.
    Tile tile{tree.solid == Solid::sphere ? Solid::sphere : Solid::box, leaf_size, {}};
    for (std::size_t l = 0; l < lanes_of(tree.solid); ++l)
      tile.lanes[l] = tree.leaf(crossing.leaves[i]) + l * leaf_size;
    std::uint64_t kept = 0;
    set_bits(&kept, leaf_size, [&](std::size_t slot) {
      return with_bound(tile, slot, [&](const auto& bound, double) { return planes.keeps(bound); });
    });
    crossing.bits[i] = static_cast<std::uint32_t>(kept) & tree.filled[crossing.leaves[i]];
  }
}

inline std::size_t list_objects(const TreeView& tree, const LeafList& list, std::size_t first, std::size_t end,
                                std::uint32_t first_index, std::uint32_t* out) {
  std::size_t count = 0;
  for (std::size_t l = first; l < end; ++l) {
    for (std::size_t i = 0; i < leaf_size; ++i) {
      if (out != nullptr) out[count] = tree.ids[list.leaves[l] * leaf_size + i] + first_index;
      count += list.bits[l] >> i & 1;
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

inline void scatter_objects(const TreeView& tree, const std::uint32_t* slots, const Tile& tile) {
  const std::size_t lanes = lanes_of(tree.solid);
  for (std::size_t i = 0; i < tile.count; ++i) {
    const std::uint32_t slot = slots[i];
    if (slot == no_slot) continue;
    for (std::size_t l = 0; l < lanes; ++l) tree.bounds[slot * lanes + l] = tile.lanes[l][i];
  }
}

inline void transpose_leaf(const TreeView& tree, std::size_t leaf) {
  const std::size_t lanes = lanes_of(tree.solid);
  float objects[leaf_size * lanes_of(Solid::box)];
  std::copy_n(tree.leaf(leaf), leaf_size * lanes, objects);
  for (std::size_t i = 0; i < leaf_size; ++i) {
    for (std::size_t l = 0; l < lanes; ++l) tree.leaf(leaf)[l * leaf_size + i] = objects[i * lanes + l];
  }
}

inline Interval range_of(const float* values, std::size_t count) {
  Interval range{FLT_MAX, -FLT_MAX};
  for (const float value : std::span(values, count)) range = {std::min(range.low, value), std::max(range.high, value)};
  return range;
}

inline std::size_t count_below(const float* values, std::size_t count, float limit) {
  return static_cast<std::size_t>(std::count_if(values, values + count, [&](float value) { return value < limit; }));
}

inline void partition(const Columns& from, std::size_t lanes, std::size_t count, const Cut& cut,
                      const Columns& right_end) {
  std::size_t lefts = 0;
  std::size_t ties = cut.ties;
  for (std::size_t i = 0; i < count; ++i) {
    const float key = from.lane(cut.axis)[i];
    const bool tied = key >= cut.between.low && key < cut.between.high && ties != 0;
    const bool left = key < cut.between.low || tied;
    const Columns to = left ? from.from(lefts) : Columns{right_end.first - 1 - (i - lefts), right_end.pitch};
    for (std::size_t l = 0; l < lanes; ++l) std::memmove(to.lane(l), from.lane(l) + i, sizeof(float));
    lefts += left;
    ties -= tied;
  }
}

}  // namespace vantage::reference
