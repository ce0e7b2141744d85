#include "api/feed.hpp"

#include <algorithm>
#include <limits>

namespace vantage {
namespace {

/// Which items of the source's first and second stream some objects have.
struct Shapes {
  Picks picks;
  bool any_stray = false;
  std::uint64_t strays[max_tile_words];
  std::uint32_t ids[max_tile];

  Shapes(const CullKernels& steps, const CheckedBounds& bounds, const Picks& objects) : picks(objects) {
    if (bounds.ids.access == Access::absent) return;
    any_stray = steps.clamp_ids(words_of(steps, bounds.ids, objects, max_width, ids), objects.count, 0,
                                static_cast<std::uint32_t>(bounds.shapes), ids, strays);
    picks = {0, objects.count, ids, bounds.source.uncached};
  }
};

}  // namespace

BoundsFeed::BoundsFeed(const Kernels& backend, const CheckedBounds& bounds, std::size_t tile_size, bool several_sweeps)
    : Feed(*backend.cull),
      bounds_(bounds),
      width_(backend.width),
      direct_(bounds.is_direct() && (!several_sweeps || holds_lanes(bounds.source))),
      listed_(bounds.is_listed() && !bounds.is_moved() && bounds.source.joined && !several_sweeps) {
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
  const Shapes shapes(steps_, bounds_, local_);
  steps_.stage(bounds_.source, shapes.picks, local_, anchor, room_, tile_);
  if (shapes.any_stray) make_not_a_number(shapes.strays);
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
  if (listed_ && !staged_ && job.is_plain() && job.count >= max_width && is_pyramid(placed.volume->shape)) {
    if (const auto seen = sweep_listed(placed, job)) return *seen;
  }
  return steps_.sweep_tile(placed, tile(anchor), job);
}

/// Nothing if an id names no bound, which only a tile can stand in for.
VANTAGE_NOINLINE std::optional<std::size_t> BoundsFeed::sweep_listed(const Placed& placed, const Sweep& job) const {
  if (any_stray_entry_) return {};
  const Shapes shapes(steps_, bounds_, local_);
  if (shapes.any_stray) return {};
  Sweep by_ids{job.count, job.candidates, job.words};
  by_ids.ids = shapes.picks.ids;
  return steps_.sweep_source(placed, bounds_.source, 0, by_ids);
}

void BoundsFeed::make_not_a_number(const std::uint64_t* words) {
  for_each_set_bit(words, local_.count, [&](std::size_t i) {
    for (std::size_t l = 0; l < lanes_of(tile_.solid); ++l) {
      room_.floats[l * room_.pitch + i] = std::numeric_limits<float>::quiet_NaN();
    }
  });
}

}  // namespace vantage
