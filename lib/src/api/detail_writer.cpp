#include "api/detail_writer.hpp"

#include <algorithm>

namespace vantage {
namespace {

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

Measuring DetailWriter::measuring_in_place(std::size_t first, std::size_t count, const std::uint64_t* wanted) const {
  const auto from_first = [&](auto items) { return items.empty() ? nullptr : &items[first]; };
  return measuring(count, wanted, from_first(detail.lod), from_first(detail.depth));
}

std::size_t DetailWriter::pick_cost() const { return backend.width / 2 + 2; }

VANTAGE_NOINLINE void DetailWriter::write_picked(const Tile& tile, std::size_t first,
                                                 const std::uint32_t* places) const {
  std::uint8_t lod[min_tile];
  float depth[min_tile];
  backend.cull->measure_tile(measuring(tile.count, nullptr, lod, depth), tile);
  const auto for_each = [=, count = tile.count](auto copy) {
    for (std::size_t k = 0; k < count; ++k) copy(k, first + places[k]);
  };
  put(lod, detail.lod, for_each);
  put(depth, detail.depth, for_each);
}

VANTAGE_NOINLINE void DetailWriter::write_few(Feed& feed, const std::uint64_t* wanted) const {
  const Picks objects = feed.objects();
  std::uint32_t listed[max_tile];
  const std::size_t count = backend.cull->list_indices(wanted, objects.count, 0, listed);
  write_picked(*feed.pick({listed, count}), objects.first, listed);
}

void DetailWriter::write_listed(const CheckedBounds& bounds, Run items, std::span<const std::uint32_t> listed,
                                std::uint32_t index_of_first) const {
  if (listed.empty()) return;
  // The difference may wrap around, and the sum then wraps back.
  const auto item_of = [to_item = static_cast<std::uint32_t>(items.first) - index_of_first](std::uint32_t index) {
    return index + to_item;
  };
  // In an ordered scene the visible lie together.
  const std::size_t first = std::min<std::size_t>(item_of(listed.front()), items.end() - max_width);
  const std::size_t count = std::max(item_of(listed.back()) + std::size_t{1} - first, max_width);
  // Far from a cache, scattered stores wait for their lines. Scalar code is slow enough to hide that.
  const std::size_t cost = pick_cost() * (bounds.source.uncached() && backend.width > 1 ? 4 : 1);
  if (listed.size() * cost >= count)
    return backend.cull->measure_source(measuring_in_place(bounds.first + first, count, nullptr), bounds.source, first);

  TileRoom room;
  room.pitch = smallest_pitch;
  for (std::size_t done = 0; done < listed.size(); done += min_tile) {
    const auto some = listed.subspan(done, std::min(min_tile, listed.size() - done));
    std::uint32_t ids[min_tile + max_width];
    std::fill_n(std::transform(some.begin(), some.end(), ids, item_of), max_width, 0);
    const Picks picks{0, some.size(), ids};
    Tile tile;
    backend.cull->stage(bounds.source, picks, picks, {}, room, tile);
    write_picked(tile, bounds.first, ids);
  }
}

void DetailWriter::write(Feed& feed, const std::uint64_t* wanted, std::size_t most) const {
  const Picks objects = feed.objects();
  const auto words = static_cast<std::size_t>(
      std::count_if(wanted, wanted + words_for(objects.count), [](std::uint64_t word) { return word != 0; }));
  if (words == 0) return;
  const Source* source = feed.source();
  // Far from a cache, scattered stores wait for their lines.
  const bool few = most <= min_tile && most * pick_cost() < 64 * words;
  if (source != nullptr && !objects.uncached && few) return write_few(feed, wanted);

  const auto measure = [&](const Measuring& job) {
    if (source != nullptr) return backend.cull->measure_source(job, *source, feed.first_in_source());
    backend.cull->measure_tile(job, feed.tile(anchor));
  };
  if (source != nullptr || (objects.ids == nullptr && objects.count % max_width == 0))
    return measure(measuring_in_place(objects.first, objects.count, wanted));
  std::uint8_t lod[max_tile];
  float depth[max_tile];
  measure(measuring(objects.count, wanted, lod, depth));
  const auto for_each = [&](auto copy) {
    for_each_set_bit(wanted, objects.count,
                     [&](std::size_t i) { copy(i, objects.ids != nullptr ? objects.ids[i] : objects.first + i); });
  };
  put(lod, detail.lod, for_each);
  put(depth, detail.depth, for_each);
}

}  // namespace vantage
