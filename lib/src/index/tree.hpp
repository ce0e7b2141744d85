// The memory of a SceneIndex's objects and boxes, and the upkeep of the boxes.
#pragma once

#include <bit>

#include "backends/tables/index.hpp"
#include "data/box.hpp"
#include "index/block.hpp"

namespace vantage {

constexpr std::size_t divide_up(std::size_t n, std::size_t unit) { return (n + unit - 1) / unit; }

class Tree : public TreeView {
 public:
  Tree() : TreeView{} {}
  /// No leaves, and room for `room`. False if there is no memory.
  Tree(const Allocator&, Solid, std::size_t room);

  explicit operator bool() const { return static_cast<bool>(block_); }
  std::size_t capacity() const { return capacity_; }
  std::size_t memory() const { return block_.size(); }
  std::size_t districts() const { return divide_up(leaves, district_leaves); }
  /// The number of objects in a district.
  std::size_t population(std::size_t district) const { return populations_[district]; }

  /// Takes a copy of a tree that fits.
  void copy(const Tree&);
  /// Drops the leaves from `first` on. The boxes above them stay as they are until the next fit_above.
  void truncate(std::size_t first);
  /// Appends a leaf of holes, and returns its number. Unless all its slots are about to be written, clear it.
  std::size_t open_leaf();
  void clear_leaf(std::size_t) const;

  void mark_filled(std::size_t leaf, std::uint32_t bits) {
    populations_[leaf / district_leaves] +=
        static_cast<std::uint32_t>(std::popcount(bits) - std::popcount(filled[leaf]));
    filled[leaf] = bits;
  }
  void fill(std::size_t slot) {
    filled[slot / leaf_size] |= 1U << slot % leaf_size;
    ++populations_[slot / leaf_size / district_leaves];
  }
  void vacate(std::size_t slot) {
    filled[slot / leaf_size] &= ~(1U << slot % leaf_size);
    --populations_[slot / leaf_size / district_leaves];
  }

  /// Widens a leaf's box, and those above it, to hold another.
  void widen(std::size_t leaf, const Box&);
  /// Fits the boxes above the leaves from `first` on to their children.
  void fit_above(std::size_t first);

  /// Remembers the girths of the boxes from leaf `first` on, as those of a freshly sorted tree.
  void note_girths(std::size_t first);
  const float& sorted_girth(std::size_t leaf) const { return leaf_girths_[leaf]; }
  /// How far the boxes of the first `count` leaves have come from those girths. A leaf that has doubled adds 1.
  double wear(std::size_t count) const;

 private:
  /// Calls use(array, other's array, length) for every array of a tree of `count` leaves.
  template <class Use>
  void for_each_array(const Tree& other, std::size_t count, Use use);

  Block block_;
  std::size_t capacity_ = 0;
  std::uint32_t* populations_ = nullptr;
  float *leaf_girths_ = nullptr, *group_girths_ = nullptr;
};

}  // namespace vantage
