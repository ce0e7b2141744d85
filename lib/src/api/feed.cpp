#include "api/feed.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace vantage {
namespace {

/// How many of the bounds that a glance leaves in doubt are staged at a time: a word of bits.
constexpr std::size_t most_doubts = 64;
/// Staging one of them alone costs what a glance saves on this many.
constexpr std::int64_t cost_of_doubt = 5;

bool can_glance_at(const CheckedBounds& bounds, const CullKernels& steps) {
  return solid_of(bounds.source) == Solid::oriented && !bounds.has_positions() &&
         steps.glance_at_transformed != nullptr;
}

/// Which items of the source's first and second stream some objects have.
struct Shapes {
  Picks picks;
  bool any_stray = false;
  std::uint64_t strays[max_tile_words];
  std::uint32_t ids[max_tile];

  Shapes(const CullKernels& steps, const CheckedBounds& bounds, const Picks& objects) : picks(objects) {
    if (bounds.ids.access == Access::absent) return;
    any_stray = steps.clamp_ids(words_of(steps, bounds.ids, objects, max_width, ids), objects.count, objects.following,
                                0, static_cast<std::uint32_t>(bounds.shapes), ids, strays);
    picks = {0, objects.count, ids, bounds.source.uncached()};
  }
};

}  // namespace

BoundsFeed::BoundsFeed(const Kernels& backend, const CheckedBounds& bounds, std::size_t tile_size, Demand demand)
    : Feed(*backend.cull),
      bounds_(bounds),
      width_(backend.width),
      direct_(bounds.is_direct() && demand < Demand::many_sweeps),
      listed_(bounds.is_listed() && !bounds.is_moved() && bounds.source.joined && demand < Demand::many_sweeps),
      gain_by_glances_(demand == Demand::one_plain_sweep && can_glance_at(bounds, steps_) ? 0 : -1) {
  room_.pitch = tile_size + lane_gap;
  room_.holds_every_tile = demand == Demand::aligned_sweeps;
}

void BoundsFeed::advance(std::size_t first, std::size_t count) {
  staged_ = false;
  const std::size_t following = bounds_.count - first - count;
  local_ = {first, count, nullptr, is_uncached(bounds_.objects), following};
  in_whole_ = {bounds_.first + first, count, nullptr, local_.uncached, following};
  if (!bounds_.is_subset()) return;

  const auto offset = static_cast<std::uint32_t>(bounds_.first);
  entries_ = words_of(steps_, bounds_.list, local_, max_width, fetched_entries_);
  any_stray_entry_ = steps_.clamp_ids(entries_, count, following, offset, static_cast<std::uint32_t>(bounds_.objects),
                                      local_ids_, stray_entries_);
  local_.ids = in_whole_.ids = local_ids_;
  if (offset != 0) {
    std::transform(local_ids_, local_ids_ + (count + width_ - 1) / width_ * width_, whole_ids_,
                   [&](std::uint32_t id) { return id + offset; });
    in_whole_.ids = whole_ids_;
  }
}

VANTAGE_NOINLINE void BoundsFeed::stage(const DVec3& anchor) {
  if (staged_ && anchor.x == anchor_.x && anchor.y == anchor_.y && anchor.z == anchor_.z) return;
  staged_ = true;
  anchor_ = anchor;
  const Shapes shapes(steps_, bounds_, local_);
  steps_.stage(bounds_.source, shapes.picks, local_, anchor, room_, tile_);
  if (shapes.any_stray) make_not_a_number(shapes.strays);
  if (any_stray_entry_) make_not_a_number(stray_entries_);
}

const Tile* BoundsFeed::pick(std::span<const std::uint32_t> some) {
  if (source() == nullptr) return nullptr;
  const Picks picks = among(local_, some, local_ids_);
  steps_.stage(bounds_.source, picks, picks, {}, room_, tile_);
  return &tile_;
}

bool BoundsFeed::sweeps_in_place(const Volume& volume, const Sweep& job) const {
  if (job.is_plain()) return direct_ && !staged_;
  return source() != nullptr && can_sweep_source(volume, bounds_.source, job);
}

std::size_t BoundsFeed::sweep(const Placed& placed, const DVec3& anchor, const Sweep& job) {
  if (sweeps_in_place(*placed.volume, job)) return steps_.sweep_source(placed, bounds_.source, local_.first, job);
  if (glances()) return sweep_by_glance(placed, job);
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

VANTAGE_NOINLINE std::size_t BoundsFeed::sweep_by_glance(const Placed& placed, const Sweep& job) {
  const Shapes shapes(steps_, bounds_, local_);
  std::uint64_t doubts[max_tile_words];
  Sweep glance{job.count, job.candidates, job.words};
  glance.crossing = doubts;
  std::size_t seen = steps_.glance_at_transformed(placed, bounds_.source, shapes.picks, local_, room_, glance);
  const auto keep = [&](const std::uint64_t* strays) {
    for (std::size_t w = 0; w < words_for(job.count); ++w) {
      const std::uint64_t kept = job.candidates != nullptr ? strays[w] & job.candidates[w] : strays[w];
      seen += static_cast<std::size_t>(std::popcount(kept & ~job.words[w]));
      job.words[w] |= kept;
      doubts[w] &= ~kept;
    }
  };
  if (shapes.any_stray) keep(shapes.strays);
  if (any_stray_entry_) keep(stray_entries_);

  std::uint32_t doubtful[most_doubts];
  std::size_t count = 0;
  const auto settle = [&] {
    seen -= drop_outside(placed, shapes.picks, {doubtful, std::exchange(count, 0)}, job.words);
  };
  for_each_set_bit(doubts, job.count, [&](std::size_t i) {
    gain_by_glances_ -= cost_of_doubt;
    doubtful[count++] = static_cast<std::uint32_t>(i);
    if (count == most_doubts) settle();
  });
  if (count != 0) settle();
  gain_by_glances_ += static_cast<std::int64_t>(job.count);
  return seen;
}

VANTAGE_NOINLINE std::size_t BoundsFeed::drop_outside(const Placed& placed, const Picks& shapes,
                                                      std::span<const std::uint32_t> some, std::uint64_t* words) {
  std::uint32_t shape_ids[most_doubts], object_ids[most_doubts];
  steps_.stage(bounds_.source, among(shapes, some, shape_ids), among(local_, some, object_ids), {}, room_, tile_);
  std::uint64_t kept = 0;
  const std::size_t seen = steps_.sweep_tile(placed, tile_, {some.size(), nullptr, &kept});
  for (std::size_t k = 0; k < some.size(); ++k) words[some[k] / 64] ^= (~kept >> k & 1) << some[k] % 64;
  return some.size() - seen;
}

Picks BoundsFeed::among(const Picks& all, std::span<const std::uint32_t> some, std::uint32_t* ids) const {
  std::uint32_t* const end =
      std::transform(some.begin(), some.end(), ids, [first = all.first, listed = all.ids](std::uint32_t i) {
        return listed != nullptr ? listed[i] : static_cast<std::uint32_t>(first + i);
      });
  std::fill_n(end, -some.size() & (width_ - 1), 0);
  return {0, some.size(), ids};
}

void BoundsFeed::make_not_a_number(const std::uint64_t* words) {
  for_each_set_bit(words, local_.count, [&](std::size_t i) {
    for (std::size_t l = 0; l < lanes_of(tile_.solid); ++l) {
      room_.floats[l * room_.pitch + i] = std::numeric_limits<float>::quiet_NaN();
    }
  });
}

}  // namespace vantage
