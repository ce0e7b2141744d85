// Objects on their way into a tree, and the sort that puts neighbours into the same leaves.
#pragma once

#include "index/tree.hpp"

namespace vantage {

class Pile {
 public:
  /// Room to sort `capacity` objects. False if there is no memory.
  Pile(const Allocator&, Solid, std::size_t capacity);

  explicit operator bool() const { return static_cast<bool>(block_); }
  std::size_t size() const { return count_; }

  /// Appends a tile's objects, whose indices count up from `first_index`.
  void append(const Tile&, std::size_t first_index);
  /// Appends the objects of a tree's leaves from `first` on.
  void append(const Tree&, std::size_t first);

  /// Sorts the objects into new leaves at the end of the tree, all full but the last.
  void pour(const IndexKernels&, Tree&);

 private:
  std::size_t columns() const { return lanes_of(solid_) + 1; }
  Extent extent(std::size_t i) const {
    return {solid_, [&](std::size_t l) { return objects_.lane(l)[i]; }};
  }
  /// Moves the objects among the first `count` that pass to the front, and returns how many whole leaves they fill.
  template <class Passes>
  std::size_t bring_forward(std::size_t count, Passes passes);
  std::size_t bring_ordinary_forward();

  Block block_;
  Solid solid_;
  Columns objects_{}, spare_{};
  std::size_t count_ = 0;
};

}  // namespace vantage
