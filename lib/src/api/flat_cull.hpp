// What the output forms of a flat cull share: the checks, and the walk over tiles.
#pragma once

#include <optional>

#include "api/pieces.hpp"
#include "api/selector.hpp"

namespace vantage {

/// What an output may be the very same memory as.
enum class Reuse { nothing, list, candidates };

struct FlatCull {
  Request request;
  CheckedBounds bounds;
  bool finds_crossing = false;

  FlatCull(std::span<const Frustum> frusta, const CullOptions& options) : request(frusta, options) {}

  const CullKernels& steps() const { return *request.backend.cull; }

  /// Checks the bounds, frusta and options, then an output that needs room for needed(bounds.count) items.
  /// A new rule belongs in cull.cpp's sweep_if_usual too.
  template <Text Name, class T, class Needed>
  VANTAGE_INLINE Result check(const Bounds& given, std::span<T> output, Needed needed, Reuse reuse = Reuse::nothing) {
    if (const Result checked = check_bounds(given, bounds); !checked) return checked;
    if (const Result checked = request.check(bounds.whole); !checked) return checked;
    const std::size_t room = needed(bounds.count);
    if (const Result checked = check_room(output, room, messages_for<Name>); !checked) return checked;
    if (bounds.count == 0) return {};
    return check_outputs(Hull::of(output.data(), room), messages_for<Name>, reuse);
  }

  /// Does a job for one view's answers from `first`, and counts them. Nothing if that takes a Selector and its tiles.
  std::optional<std::size_t> sweep(std::size_t first, const Sweep& output) const;

  /// Calls use(selector, feed, first, count) for each tile of the answers first to first + count.
  template <class Use>
  VANTAGE_NOINLINE void for_each_tile(std::size_t first_view, std::size_t views, std::size_t first, std::size_t count,
                                      const Use& use) const {
    BoundsFeed feed(request.backend, bounds, tile_size(bounds.source), demand_of(first_view, views));
    // The first group of views writes the Detail, and cannot know what later groups keep.
    const DetailFor of_first_group = request.frusta.size() > max_views ? DetailFor::all : DetailFor::kept;
    Selector selector(request, first_view, views, bounds.has_positions(), bounds.origin,
                      first_view == 0 ? of_first_group : DetailFor::none);
    if (finds_crossing) selector.find_crossing();
    for (std::size_t end = first + count, in_tile = 0; first != end; first += in_tile) {
      in_tile = std::min(feed.most_objects(), end - first);
      feed.advance(first, in_tile);
      selector.select(feed);
      use(selector, feed, first, in_tile);
    }
  }

  /// Pieces of about ten microseconds or more, for `views` at a time.
  Pieces pieces(std::size_t views) const {
    const std::size_t cost = std::max<std::size_t>(views, 1) * (bounds.is_direct() ? 1 : 4);
    // A list may name an object twice, and two threads must not both write its Detail.
    const bool serial = bounds.is_subset() && request.wants_detail();
    return {serial ? ParallelFor{} : request.options.parallel, bounds.count, 32768 / cost};
  }

  /// The sum of work(first, count) over the pieces.
  template <class Work>
  VANTAGE_INLINE Result total(std::size_t views, Work work) const {
    if (request.options.parallel.run == nullptr) return {Error::none, work(0, bounds.count)};
    return total_of_pieces(views, work);
  }

 private:
  template <class Work>
  VANTAGE_NOINLINE Result total_of_pieces(std::size_t views, Work work) const {
    const Pieces parts = pieces(views);
    return {Error::none, sum_of(request.options.parallel, parts.count(),
                                [&](std::size_t piece) { return work(parts.first(piece), parts.size(piece)); })};
  }

  Demand demand_of(std::size_t first_view, std::size_t views) const;
  /// Layers before each part, and Detail after it, while it is in the cache.
  VANTAGE_NOINLINE std::size_t sweep_in_parts(const Placed&, std::size_t first, const Sweep& whole) const;
  Result check_outputs(Hull written, Messages, Reuse) const;
};

}  // namespace vantage
