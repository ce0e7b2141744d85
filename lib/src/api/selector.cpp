#include "api/selector.hpp"

#include <algorithm>
#include <numeric>

#include "api/detail_writer.hpp"
#include "api/exact.hpp"

namespace vantage {
namespace {

template <class Triple>
bool same(const Triple& a, const Triple& b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool same_filter(const Filter& a, const Filter& b) {
  return a.layer_mask == b.layer_mask && a.candidates.data() == b.candidates.data() &&
         a.candidates.size() == b.candidates.size() && a.min_distance == b.min_distance &&
         a.max_distance == b.max_distance && a.min_screen_size == b.min_screen_size;
}

bool same_viewpoint(const Viewpoint& a, const Viewpoint& b) {
  return same(a.eye, b.eye) && a.margin == b.margin && a.zoom == b.zoom && a.orthographic == b.orthographic;
}

/// The candidates among the objects base to base + 64 of a tile, and anything for those past its end.
std::uint64_t candidate_word(std::span<const std::uint64_t> candidates, const Picks& objects, std::size_t base) {
  if (objects.ids == nullptr) {
    const std::size_t index = (objects.first + base) / 64;
    const std::size_t shift = objects.first % 64;
    const bool straddles = shift != 0 && index + 1 < candidates.size();
    return candidates[index] >> shift | (straddles ? candidates[index + 1] << (64 - shift) : 0);
  }
  std::uint64_t word = 0;
  for (std::size_t i = std::min(objects.count, base + 64); i-- > base;) {
    word = word << 1 | (candidates[objects.ids[i] / 64] >> objects.ids[i] % 64 & 1);
  }
  return word;
}

void set_all(std::uint64_t* words, std::size_t count) {
  for (std::size_t base = 0; base < count; base += 64) words[base / 64] = low_bits(count - base);
}

bool any_set(const std::uint64_t* words, std::size_t count) {
  return std::any_of(words, words + words_for(count), [](std::uint64_t word) { return word != 0; });
}

}  // namespace

bool Selector::View::filters_like(const View& other) const {
  return same_filter(*filter, *other.filter) &&
         (!is_limited || (same(anchor, other.anchor) && same_viewpoint(viewpoint, other.viewpoint)));
}

Selector::Selector(const Request& request, std::size_t first_view, std::size_t views, bool positions,
                   const DVec3& origin, DetailFor detail_for)
    : request_(request),
      steps_(*request.backend.cull),
      view_count_(views),
      detail_for_(views != 0 && request.wants_detail() ? detail_for : DetailFor::none),
      finds_crossing_(request.options.exact) {
  for (std::size_t v = 0; v < views; ++v) {
    const Volume& volume = volume_of(request.frusta[first_view + v]);
    View& view = views_[v];
    view.filter = &request.filter(first_view + v);
    view.anchor = positions ? apex_of(volume) : origin;
    place(placed_[v], volume, view.anchor);
    view.filters_as_before = v != 0 && placed_[v - 1].volume->shape != Shape::nothing;
    view.is_limited = !request.plain && has_limits(*view.filter);
    if (view.is_limited) view.viewpoint = viewpoint_of(request.viewpoint(first_view + v), view.anchor);
    if (view.filters_as_before && !request.plain) view.filters_as_before = view.filters_like(views_[v - 1]);
    view.sweeps_as_before = view.filters_as_before && volume.shape != Shape::nothing && !positions;
  }
  if (detail_for_ != DetailFor::none) detail_viewpoint_ = viewpoint_of(request.viewpoint(0), views_[0].anchor);
}

void Selector::select(Feed& feed) {
  const std::size_t count = feed.objects().count;
  layers_ = nullptr;
  std::uint64_t passed[max_tile_words];
  const std::uint64_t* candidates = nullptr;
  bool any_passed = false;
  for (std::size_t v = 0; v < view_count_; ++v) {
    const View& view = views_[v];
    const bool sees = placed_[v].volume->shape != Shape::nothing;
    const Filter& filter = *view.filter;
    const Limits limits{view.viewpoint, filter.min_distance, filter.max_distance, filter.min_screen_size};
    Sweep job{count, nullptr, rows_[v]};
    if (finds_crossing_) job.crossing = crossing_;
    if (view.is_limited && view_count_ == 1) {
      job.limits = &limits;
      if (!feed.sweeps_in_place(*placed_[v].volume, job)) job.limits = nullptr;
    }
    if (sees && !view.filters_as_before) {
      const bool limit_first = view.is_limited && job.limits == nullptr;
      const bool narrowed = limit_first || request_.layers.access != Access::absent || !filter.candidates.empty() ||
                            (feed.strays() != nullptr && !feed.keeps_strays());
      candidates = narrowed ? passed : nullptr;
      if (narrowed) find_candidates(view, feed, passed);
      any_passed = !narrowed || any_set(passed, count);
      if (any_passed && limit_first) any_passed = steps_.limit_tile(limits, feed.tile(view.anchor), passed) != 0;
    }
    if (!sees || !any_passed) {
      std::fill_n(rows_[v], max_tile_words, 0);
      if (finds_crossing_) std::fill_n(crossing_, max_tile_words, 0);
      kept_[v] = 0;
      continue;
    }
    job.candidates = candidates;
    // The sweep may as well read a tile that the detail will need.
    if (detail_for_ != DetailFor::none && feed.source() == nullptr) feed.tile(view.anchor);
    if (v + 1 != view_count_ && views_[v + 1].sweeps_as_before && !finds_crossing_ &&
        !feed.sweeps_in_place(*placed_[v].volume, job)) {
      std::size_t end = v + 2;
      while (end != view_count_ && views_[end].sweeps_as_before) ++end;
      steps_.sweep_views(&placed_[v], end - v, feed.tile(view.anchor), candidates, rows_[v], &kept_[v]);
      v = end - 1;
      continue;
    }
    kept_[v] = feed.sweep(placed_[v], view.anchor, job);
    if (request_.options.exact && kept_[v] != 0) apply_exact_test(v, feed);
  }
  if (detail_for_ != DetailFor::none) write_detail(feed);
}

void Selector::find_candidates(const View& view, Feed& feed, std::uint64_t* words) {
  const Picks& objects = feed.objects();
  const Filter& filter = *view.filter;
  const Stream& layers = request_.layers;
  if (layers.access == Access::absent) {
    set_all(words, objects.count);
  } else {
    if (layers_ == nullptr) layers_ = words_of(steps_, layers, objects, 1, fetched_layers_);
    steps_.match(layers_, objects.count, objects.following, filter.layer_mask, words);
  }
  if (request_.plain) return;
  const std::uint64_t* strays = feed.strays();
  if (filter.candidates.empty() && strays == nullptr) return;
  for (std::size_t base = 0; base < objects.count; base += 64) {
    if (!filter.candidates.empty()) words[base / 64] &= candidate_word(filter.candidates, objects, base);
    if (strays == nullptr) continue;
    words[base / 64] =
        feed.keeps_strays() ? words[base / 64] | strays[base / 64] : words[base / 64] & ~strays[base / 64];
  }
}

void Selector::apply_exact_test(std::size_t view, Feed& feed) {
  std::uint32_t listed[max_tile];
  std::size_t count = 0;
  for_each_set_bit(crossing_, feed.objects().count,
                   [&](std::size_t i) { listed[count++] = static_cast<std::uint32_t>(i); });
  if (count == 0) return;
  const ExactTest test(placed_[view]);
  const Tile* picked = feed.pick({listed, count});
  const Tile& tile = picked != nullptr ? *picked : feed.tile(views_[view].anchor);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t i = listed[k];
    if (!test.misses(tile, picked != nullptr ? k : i)) continue;
    rows_[view][i / 64] &= ~(std::uint64_t{1} << i % 64);
    crossing_[i / 64] &= rows_[view][i / 64];
    --kept_[view];
  }
}

void Selector::write_detail(Feed& feed) const {
  const Picks& objects = feed.objects();
  std::uint64_t wanted[max_tile_words] = {};
  if (detail_for_ == DetailFor::all) set_all(wanted, objects.count);
  const std::uint64_t* strays = feed.strays();
  for (std::size_t w = 0; w < words_for(objects.count); ++w) {
    for (std::size_t v = 0; v < view_count_; ++v) wanted[w] |= rows_[v][w];
    if (strays != nullptr) wanted[w] &= ~strays[w];
  }
  const std::size_t most = detail_for_ == DetailFor::all ? objects.count : std::reduce(kept_, kept_ + view_count_);
  const DetailWriter writer{request_.backend, request_.options.detail, detail_viewpoint_, views_[0].anchor};
  writer.write(feed, wanted, most);
}

}  // namespace vantage
