// Hands a SceneIndex's leaves to a Selector, for culls with options.
#pragma once

#include <algorithm>
#include <cstring>

#include "api/feed.hpp"
#include "data/tree.hpp"

namespace vantage {

class LeafFeed final : public Feed {
 public:
  static constexpr std::size_t max_objects = 2 * min_tile;
  static constexpr std::size_t max_leaves = max_objects / leaf_size;

  LeafFeed(const CullKernels& steps, const TreeView& tree) : Feed(steps), tree_(tree) {}

  /// Moves on to at most max_leaves of a list, from `first`. They have been tested, and what was not kept is a stray.
  void advance(const LeafList& list, std::size_t first, Containment containment) {
    const std::size_t count = std::min(max_leaves, list.count - first);
    leaves_ = {list.leaves + first, count};
    staged_ = false;
    all_inside_ = containment == Containment::inside;
    objects_ = {0, count * leaf_size, ids_};
    const std::uint32_t* const ids = tree_.ids;
    for (std::size_t l = 0; l < count; ++l)
      std::memcpy(ids_ + l * leaf_size, ids + list.leaves[first + l] * leaf_size, leaf_size * sizeof *ids);
    for (std::size_t l = 0; l < count; l += 2) {
      const std::uint64_t second = l + 1 < count ? ~list.bits[first + l + 1] : 0;
      dropped_[l / 2] = ~list.bits[first + l] | second << leaf_size;
    }
  }

  const Picks& objects() const override { return objects_; }
  const std::uint64_t* strays() const override { return dropped_; }
  bool keeps_strays() const override { return false; }

  const Tile& tile(const DVec3& /*anchor*/) override {
    if (staged_) return tile_;
    staged_ = true;
    tile_.solid = tree_.solid;
    tile_.count = objects_.count;
    for (std::size_t l = 0; l < lanes_of(tree_.solid); ++l) tile_.lanes[l] = lanes_[l];
    const std::size_t lanes = lanes_of(tree_.solid);
    std::size_t i = 0;
    for (const std::uint32_t leaf : leaves_) {
      const float* const from = tree_.leaf(leaf);
      for (std::size_t l = 0; l < lanes; ++l)
        std::memcpy(lanes_[l] + i, from + l * leaf_size, leaf_size * sizeof *from);
      i += leaf_size;
    }
    return tile_;
  }

  /// The leaves have been tested, and their strays are never candidates.
  std::size_t sweep(const Placed& placed, const DVec3& anchor, const Sweep& job) override {
    if (job.crossing != nullptr) {
      if (!all_inside_) return steps_.sweep_tile(placed, tile(anchor), job);
      std::fill_n(job.crossing, words_for(job.count), 0);
    }
    std::size_t kept = 0;
    for (std::size_t w = 0; w < words_for(job.count); ++w) {
      job.words[w] = job.candidates[w];
      kept += static_cast<std::size_t>(std::popcount(job.words[w]));
    }
    return kept;
  }

 private:
  const TreeView& tree_;
  std::span<const std::uint32_t> leaves_;
  bool staged_ = false, all_inside_ = false;
  Picks objects_{};
  Tile tile_;
  std::uint64_t dropped_[max_objects / 64];
  std::uint32_t ids_[max_objects];
  alignas(64) float lanes_[lanes_of(Solid::box)][max_objects + lane_gap];
};

}  // namespace vantage
