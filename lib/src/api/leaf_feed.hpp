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
  void advance(const LeafList& list, std::size_t first) {
    leaves_ = {list.leaves + first, std::min(max_leaves, list.count - first)};
    staged_ = false;
    objects_ = {0, leaves_.size() * leaf_size, ids_};
    std::memset(dropped_, 0, sizeof dropped_);
    for (std::size_t l = 0; l < leaves_.size(); ++l) {
      const std::size_t i = l * leaf_size;
      std::memcpy(ids_ + i, tree_.ids + leaves_[l] * leaf_size, leaf_size * sizeof *ids_);
      dropped_[i / 64] |= std::uint64_t{~list.bits[first + l]} << i % 64;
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
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      for (std::size_t l = 0; l < lanes_of(tree_.solid); ++l) {
        std::memcpy(lanes_[l] + i * leaf_size, tree_.leaf(leaves_[i]) + l * leaf_size, leaf_size * sizeof(float));
      }
    }
    return tile_;
  }

  /// The leaves have been tested, and their strays are never candidates.
  std::size_t sweep(const Placed& placed, const DVec3& anchor, const Sweep& job) override {
    if (job.crossing != nullptr) return steps_.sweep_tile(placed, tile(anchor), job);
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
  bool staged_ = false;
  Picks objects_{};
  Tile tile_;
  std::uint64_t dropped_[max_objects / 64];
  std::uint32_t ids_[max_objects];
  alignas(64) float lanes_[lanes_of(Solid::box)][max_objects + lane_gap];
};

}  // namespace vantage
