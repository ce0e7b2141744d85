#include "api/feed.hpp"

#include <algorithm>
#include <limits>

namespace vantage {

BoundsFeed::BoundsFeed(const Kernels& backend, const CheckedBounds& bounds, std::size_t tile_size, bool several_sweeps)
    : Feed(*backend.cull),
      bounds_(bounds),
      width_(backend.width),
      direct_(bounds.is_direct() && (!several_sweeps || holds_lanes(bounds.source))) {
  room_.pitch = tile_size + lane_gap;
}

void BoundsFeed::advance(std::size_t first, std::size_t count) {
  staged_ = false;
  local_ = {first, count, nullptr, is_uncached(bounds_.objects)};
  in_whole_ = {bounds_.first + first, count, nullptr, local_.uncached};
  if (!bounds_.is_subset()) return;

  const auto offset = static_cast<std::uint32_t>(bounds_.first);
  entries_ = words_of(steps_, bounds_.list, local_, max_width, fetched_entries_);
  any_stray_entry_ = steps_.clamp_ids(entries_, count, offset, static_cast<std::uint32_t>(bounds_.objects), local_ids_,
                                      stray_entries_);
  local_.ids = in_whole_.ids = local_ids_;
  if (offset != 0) {
    std::transform(local_ids_, local_ids_ + (count + width_ - 1) / width_ * width_, whole_ids_,
                   [&](std::uint32_t id) { return id + offset; });
    in_whole_.ids = whole_ids_;
  }
}

const Tile& BoundsFeed::tile(const DVec3& anchor) {
  const bool moved = anchor.x != anchor_.x || anchor.y != anchor_.y || anchor.z != anchor_.z;
  if (staged_ && !(moved && bounds_.has_positions())) return tile_;
  staged_ = true;
  anchor_ = anchor;
  if (bounds_.ids.access == Access::absent) {
    steps_.stage(bounds_.source, local_, local_, anchor, room_, tile_);
  } else {
    std::uint32_t shapes[max_tile];
    std::uint64_t stray_shapes[max_tile_words];
    const bool any = steps_.clamp_ids(words_of(steps_, bounds_.ids, local_, max_width, shapes), local_.count, 0,
                                      static_cast<std::uint32_t>(bounds_.shapes), shapes, stray_shapes);
    steps_.stage(bounds_.source, {0, local_.count, shapes, bounds_.source.uncached}, local_, anchor, room_, tile_);
    if (any) make_not_a_number(stray_shapes);
  }
  if (any_stray_entry_) make_not_a_number(stray_entries_);
  return tile_;
}

const Tile* BoundsFeed::pick(std::span<const std::uint32_t> some) {
  if (source() == nullptr) return nullptr;
  std::uint32_t* const end = std::transform(some.begin(), some.end(), local_ids_, [&](std::uint32_t i) {
    return static_cast<std::uint32_t>(local_.first + i);
  });
  std::fill_n(end, -some.size() & (width_ - 1), 0);
  const Picks picks{0, some.size(), local_ids_};
  steps_.stage(bounds_.source, picks, picks, {}, room_, tile_);
  return &tile_;
}

bool BoundsFeed::sweeps_in_place(const Volume& volume, const Sweep& job) const {
  if (job.is_plain()) return direct_ && !staged_;
  return source() != nullptr && can_sweep_source(volume, bounds_.source, job);
}

std::size_t BoundsFeed::sweep(const Placed& placed, const DVec3& anchor, const Sweep& job) {
  if (sweeps_in_place(*placed.volume, job)) return steps_.sweep_source(placed, bounds_.source, local_.first, job);
  return steps_.sweep_tile(placed, tile(anchor), job);
}

void BoundsFeed::make_not_a_number(const std::uint64_t* words) {
  for_each_set_bit(words, local_.count, [&](std::size_t i) {
    for (std::size_t l = 0; l < lanes_of(tile_.solid); ++l) {
      room_.floats[l * room_.pitch + i] = std::numeric_limits<float>::quiet_NaN();
    }
  });
}

}  // namespace vantage
