#pragma once

#include "data/tree.hpp"

namespace vantage {

/// The steps that a SceneIndex is searched and sorted with.
struct IndexKernels {
  /// A bit for each of a node's first `children` boxes that is not outside.
  unsigned (*sift)(const Sieve&, const Node&, std::size_t children);
  /// Lists a district's leaves that are wholly inside, with their filled slots, and those that cross some face, with
  /// those faces.
  void (*find_leaves)(const Sieve&, const TreeView&, std::size_t district, LeafList& inside, LeafList& crossing);
  /// Replaces the faces of each crossing leaf by the slots whose objects the flat cull keeps.
  void (*test_leaves)(const Placed&, const Sieve&, const TreeView&, std::size_t district, LeafList& crossing);
  /// Lists the indices in the kept slots of leaves first to end, plus first_index. It may write leaf_size entries for
  /// each leaf. With a null `out` it only counts them.
  std::size_t (*list_objects)(const TreeView&, const LeafList&, std::size_t first, std::size_t end,
                              std::uint32_t first_index, std::uint32_t* out);

  /// Sets a leaf's box from its objects.
  void (*fit_leaf)(const TreeView&, std::size_t leaf);
  /// Writes the tile's bounds i for slots[i], unless that is no_slot, as if leaves held whole objects one after
  /// another. In lanes, each component would take a cache line of its own.
  void (*scatter_objects)(const TreeView&, const std::uint32_t* slots, const Tile&);
  /// Turns such whole objects into the leaf's lanes.
  void (*transpose_leaf)(const TreeView&, std::size_t leaf);

  // These take whole leaves of tame objects.

  /// The least and the greatest of some values.
  Interval (*range_of)(const float* values, std::size_t count);
  std::size_t (*count_below)(const float* values, std::size_t count, float limit);
  /// Closes up the objects that go left, and stacks the others downwards from `right_end`, so that one shuffle serves
  /// both sides. It may write a vector below the last of them.
  void (*partition)(const Columns&, std::size_t lanes, std::size_t count, const Cut&, const Columns& right_end);
};

}  // namespace vantage
