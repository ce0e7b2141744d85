// Hands bounds to a cull a tile at a time.
#pragma once

#include <bit>
#include <optional>

#include "api/bounds.hpp"
#include "backends/kernels.hpp"
#include "backends/tables/cull.hpp"

namespace vantage {

/// At most max_tile objects, wherever they come from.
class Feed {
 public:
  explicit Feed(const CullKernels& steps) : steps_(steps) {}

  /// The objects' indices in the whole.
  virtual const Picks& objects() const = 0;
  /// A bit for each entry that names no object, or null if all do. Such an entry has some other object's index.
  virtual const std::uint64_t* strays() const { return nullptr; }
  /// Whether those entries pass every filter, or none.
  virtual bool keeps_strays() const { return true; }
  /// The bounds, less `anchor` if each has a position.
  virtual const Tile& tile(const DVec3& anchor) = 0;
  /// The source, if the bounds are best read there, where they start at first_in_source(). Else a step needs tile().
  virtual const Source* source() const { return nullptr; }
  virtual std::size_t first_in_source() const { return 0; }
  /// Some of the bounds as a tile of their own, or null if it costs no more to find them in tile(). It is never
  /// null while source() is not.
  virtual const Tile* pick(std::span<const std::uint32_t> /*some*/) { return nullptr; }
  /// Whether a job would read the bounds where they lie.
  virtual bool sweeps_in_place(const Volume&, const Sweep&) const { return false; }
  /// Does a job for words. Only one that sweeps_in_place may have limits.
  virtual std::size_t sweep(const Placed&, const DVec3& anchor, const Sweep&) = 0;

 protected:
  ~Feed() = default;

  const CullKernels& steps_;
};

/// What will be asked of each tile.
enum class Demand {
  one_plain_sweep,  ///< And nothing else.
  few_sweeps,
  many_sweeps,     ///< It then pays to make a tile even of bounds that could be tested where they lie.
  aligned_sweeps,  ///< So many that it pays to copy SoA spheres, which are a tile as they lie.
};

/// The caller's own arrays. Nothing is copied until a tile is asked for.
class BoundsFeed final : public Feed {
 public:
  BoundsFeed(const Kernels&, const CheckedBounds&, std::size_t tile_size, Demand);

  /// The tile size, or more if only those in doubt will be staged. A sweep may change it.
  std::size_t most_objects() const { return glances() ? max_tile : room_.pitch - lane_gap; }
  /// Moves on to the answers first to first + count, at most most_objects() of them.
  void advance(std::size_t first, std::size_t count);

  const Picks& objects() const override { return in_whole_; }
  const std::uint64_t* strays() const override { return any_stray_entry_ ? stray_entries_ : nullptr; }
  const Tile& tile(const DVec3& anchor) override {
    if (!staged_ || bounds_.has_positions()) stage(anchor);
    return tile_;
  }
  const Source* source() const override {
    return direct_ && !staged_ && local_.count >= max_width && is_regular(bounds_.source) ? &bounds_.source : nullptr;
  }
  std::size_t first_in_source() const override { return local_.first; }
  const Tile* pick(std::span<const std::uint32_t> some) override;
  bool sweeps_in_place(const Volume&, const Sweep&) const override;
  std::size_t sweep(const Placed&, const DVec3& anchor, const Sweep&) override;

  /// A subset's entries as they were given.
  const std::uint32_t* entries() const { return entries_; }
  TileRoom& room() { return room_; }

 private:
  /// Only the bounds that a glance leaves in doubt are staged, for as long as that pays.
  bool glances() const { return gain_by_glances_ >= 0; }
  void stage(const DVec3& anchor);
  std::optional<std::size_t> sweep_listed(const Placed&, const Sweep&) const;
  std::size_t sweep_by_glance(const Placed&, const Sweep&);
  /// Stages some of the objects, clears the bits of those that are outside, and counts them.
  std::size_t drop_outside(const Placed&, const Picks& shapes, std::span<const std::uint32_t> some,
                           std::uint64_t* words);
  /// Some of the picks, by their places among them, with their ids in `ids`.
  Picks among(const Picks& all, std::span<const std::uint32_t> some, std::uint32_t* ids) const;
  void make_not_a_number(const std::uint64_t* words);

  const CheckedBounds& bounds_;
  std::size_t width_;
  bool direct_;
  bool listed_;                   ///< Only their ids keep the bounds from being tested where they lie.
  std::int64_t gain_by_glances_;  ///< So far. It starts negative for bounds that cannot be glanced at.
  Picks local_{}, in_whole_{};
  bool staged_ = false, any_stray_entry_ = false;
  DVec3 anchor_{};
  Tile tile_;
  std::uint64_t stray_entries_[max_tile_words];
  const std::uint32_t* entries_ = nullptr;
  std::uint32_t fetched_entries_[max_tile], local_ids_[max_tile], whole_ids_[max_tile];
  TileRoom room_;
};

/// The picked 4-byte items, readable up to a multiple of `step`, a power of two: where they lie, or else in `room`.
inline const std::uint32_t* words_of(const CullKernels& steps, const Stream& stream, const Picks& picks,
                                     std::size_t step, std::uint32_t* room) {
  if (stream.access == Access::packed && picks.ids == nullptr && (picks.count & (step - 1)) == 0)
    return reinterpret_cast<const std::uint32_t*>(stream.at[0]) + picks.first;
  steps.fetch_words(stream, picks, room);
  return room;
}

/// Calls use(i) for each set bit among the first `count`.
template <class Use>
void for_each_set_bit(const std::uint64_t* words, std::size_t count, Use use) {
  for (std::size_t base = 0; base < count; base += 64) {
    for (std::uint64_t word = words[base / 64]; word != 0; word &= word - 1) {
      use(base + static_cast<std::size_t>(std::countr_zero(word)));
    }
  }
}

}  // namespace vantage
