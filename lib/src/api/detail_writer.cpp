#include "api/detail_writer.hpp"

#include <algorithm>

namespace vantage {
namespace {

/// Picking an object out of a tile costs as much as measuring at least this many where they lie.
constexpr std::size_t least_pick_cost = 4;

/// Copies entries of `found` to `out`, unless that is not wanted. for_each(copy) calls copy(from, to) for each.
template <class T, class ForEach>
void put(const T* found, std::span<T> out, ForEach for_each) {
  if (!out.empty()) for_each([=](std::size_t from, std::size_t to) { out[to] = found[from]; });
}

}  // namespace

Measuring DetailWriter::measuring(std::size_t count, const std::uint64_t* wanted, std::uint8_t* lod,
                                  float* depth) const {
  return {viewpoint,
          detail.lod_distances,
          detail.lod_screen_sizes,
          count,
          wanted,
          detail.lod.empty() ? nullptr : lod,
          detail.depth.empty() ? nullptr : depth};
}

VANTAGE_NOINLINE void DetailWriter::write_few(Feed& feed, const std::uint64_t* wanted) const {
  const Picks objects = feed.objects();
  std::uint32_t listed[max_tile];
  const std::size_t count = backend.cull->list_indices(wanted, objects.count, 0, listed);
  std::uint8_t lod[max_tile / least_pick_cost];
  float depth[max_tile / least_pick_cost];
  backend.cull->measure_tile(measuring(count, nullptr, lod, depth), *feed.pick({listed, count}));
  const auto for_each = [&](auto copy) {
    for (std::size_t k = 0; k < count; ++k) copy(k, objects.first + listed[k]);
  };
  put(lod, detail.lod, for_each);
  put(depth, detail.depth, for_each);
}

void DetailWriter::write(Feed& feed, const std::uint64_t* wanted, std::size_t most) const {
  const Picks objects = feed.objects();
  const auto words = static_cast<std::size_t>(
      std::count_if(wanted, wanted + words_for(objects.count), [](std::uint64_t word) { return word != 0; }));
  if (words == 0) return;
  const Source* source = feed.source();
  // Far from a cache, scattered stores wait for their lines.
  const std::size_t pick_cost = std::max(backend.width / 2 + 2, least_pick_cost);
  if (source != nullptr && !objects.uncached && most * pick_cost < 64 * words) return write_few(feed, wanted);

  const auto measure = [&](std::uint8_t* lod, float* depth) {
    const Measuring job = measuring(objects.count, wanted, lod, depth);
    if (source != nullptr) return backend.cull->measure_source(job, *source, feed.first_in_source());
    backend.cull->measure_tile(job, feed.tile(anchor));
  };
  if (source != nullptr || (objects.ids == nullptr && objects.count % max_width == 0)) {
    const auto from_first = [&](auto items) { return items.empty() ? nullptr : &items[objects.first]; };
    return measure(from_first(detail.lod), from_first(detail.depth));
  }
  std::uint8_t lod[max_tile];
  float depth[max_tile];
  measure(lod, depth);
  const auto for_each = [&](auto copy) {
    for_each_set_bit(wanted, objects.count,
                     [&](std::size_t i) { copy(i, objects.ids != nullptr ? objects.ids[i] : objects.first + i); });
  };
  put(lod, detail.lod, for_each);
  put(depth, detail.depth, for_each);
}

}  // namespace vantage
