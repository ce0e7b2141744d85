#pragma once

#include "data/tree.hpp"

namespace vantage {

/// The steps that a SceneIndex is searched and sorted with.
struct IndexKernels {
  /// Tests a node's first `children` boxes, or all if it has fewer.
  Verdict (*sift)(const Sieve&, const Node&, std::size_t children);
  /// Lists a district's leaves that are wholly inside, and those that need their objects tested.
  void (*find_leaves)(const Sieve&, const TreeView&, std::size_t district, LeafList& inside, LeafList& crossing);
  /// Lists the indices of the leaves' objects plus first_index: those that the flat cull keeps, or with no volume all.
  /// It may write leaf_size entries for each leaf.
  std::size_t (*list_objects)(const Placed*, const TreeView&, std::span<const std::uint32_t> leaves,
                              std::uint32_t first_index, std::uint32_t* out);

  /// Sets a leaf's box from its objects.
  void (*fit_leaf)(const TreeView&, std::size_t leaf);

  // These take whole leaves of tame objects.

  /// The least and the greatest of some values.
  Interval (*range_of)(const float* values, std::size_t count);
  std::size_t (*count_below)(const float* values, std::size_t count, float limit);
  /// Closes up the objects that go left, and moves the others to `right`, which has room for a vector more.
  void (*partition)(const Columns&, std::size_t lanes, std::size_t count, const Cut&, const Columns& right);
};

}  // namespace vantage
