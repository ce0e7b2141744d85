// The culls of several views, which read each tile of bounds once for up to 32 of them.
#include "api/flat_cull.hpp"

namespace vantage {
namespace {

/// Runs use(selector, first_view, views, first, count) over every tile, for every group of views.
template <class Use>
Result for_all_cameras(const FlatCull& job, Use use) {
  const std::size_t cameras = job.request.frusta.size();
  const std::size_t groups = (cameras + max_views - 1) / max_views;
  const Pieces pieces = job.pieces(std::min(cameras, max_views));
  // The groups alone may be enough to share out, but a small call stays on the calling thread.
  const bool worth_threads = pieces.count() > 1 || job.bounds.count * (groups / 2) >= 1024;
  const auto run_task = [&](std::size_t task) {
    const std::size_t first_view = task / pieces.count() * max_views;
    const std::size_t views = std::min(max_views, cameras - first_view);
    const std::size_t piece = task % pieces.count();
    std::size_t seen[max_views] = {};
    job.for_each_tile(first_view, views, pieces.first(piece), pieces.size(piece),
                      [&](const Selector& selector, Feed&, std::size_t first, std::size_t count) {
                        for (std::size_t v = 0; v < views; ++v) {
                          seen[v] += selector.kept(v);
                          use.row(first_view + v, selector.row(v), first, count);
                        }
                      });
    std::size_t total = 0;
    for (std::size_t v = 0; v < views; ++v) {
      use.count(first_view + v, seen[v]);
      total += seen[v];
    }
    return total;
  };
  const ParallelFor parallel = worth_threads ? job.request.options.parallel : ParallelFor{};
  return {Error::none, sum_of(parallel, groups * pieces.count(), run_task)};
}

struct BitMatrix {
  std::uint64_t* words;
  std::size_t row_words;

  void row(std::size_t camera, const std::uint64_t* bits, std::size_t first, std::size_t size) const {
    std::copy_n(bits, words_for(size), words + camera * row_words + first / 64);
  }
  void count(std::size_t, std::size_t) const {}
};

struct Counts {
  std::uint32_t* counts;

  void row(std::size_t, const std::uint64_t*, std::size_t, std::size_t) const {}
  void count(std::size_t camera, std::size_t seen) const {
    static_assert(sizeof(std::atomic<std::uint32_t>) == sizeof *counts &&
                  std::atomic<std::uint32_t>::is_always_lock_free);
    // Not every supported standard library has atomic_ref.
    reinterpret_cast<std::atomic<std::uint32_t>&>(counts[camera])
        .fetch_add(static_cast<std::uint32_t>(seen), std::memory_order_relaxed);
  }
};

Result check_lists(std::span<const std::uint32_t> masks, std::span<const std::span<std::uint32_t>> lists,
                   std::span<std::uint32_t> counts, std::uint32_t first_index) {
  if (lists.size() > max_views) return failure(Error::too_many, "lists: more than 32 views");
  if (masks.size() > max_items || first_index + std::uint64_t{masks.size()} > max_items + std::uint64_t{1}) {
    return failure(Error::too_many, "masks: the last index would pass 2^32 - 1");
  }
  Result result = check_room(masks, masks.size(), messages_for<"masks">);
  if (result) result = check_room(lists, lists.size(), messages_for<"lists">);
  if (result) result = check_room(counts, lists.size(), messages_for<"counts">);
  if (!result) return result;
  const Region counted(counts.first(lists.size()));
  if (!lists.empty() && counted.meets(Region(masks))) return failure(Fault::overlap, messages_for<"counts">);
  for (std::size_t v = 0; v < lists.size() && !masks.empty(); ++v) {
    if (lists[v].empty()) continue;
    if (const Result room = check_room(lists[v], masks.size(), messages_for<"lists">); !room) return room;
    const Region list(lists[v].first(masks.size()));
    if (list.meets(Region(masks)) || list.meets(counted) || meets_any(lists[v], lists.first(v), masks.size()))
      return failure(Fault::overlap, messages_for<"lists">);
  }
  return {};
}

}  // namespace

Result cull_views(std::span<const Frustum> frusta, const Bounds& bounds, std::span<std::uint32_t> masks,
                  const CullOptions& options) {
  if (frusta.size() > max_views) return too_many_views();
  FlatCull job(frusta, options);
  if (const Result checked = job.check<"masks">(bounds, masks, [](std::size_t n) { return n; }); !checked)
    return checked;
  return job.total(frusta.size(), [&](std::size_t first, std::size_t count) {
    std::size_t seen = 0;
    job.for_each_tile(0, frusta.size(), first, count,
                      [&](const Selector& selector, Feed&, std::size_t at, std::size_t size) {
                        seen += job.steps().masks_from_rows(selector.row(0), frusta.size(), size, &masks[at]);
                      });
    return seen;
  });
}

Result cull_many(std::span<const Frustum> frusta, const Bounds& bounds, std::span<std::uint64_t> bit_matrix,
                 const CullOptions& options) {
  FlatCull job(frusta, options);
  const auto needed = [&](std::size_t n) { return matrix_words(frusta.size(), n); };
  if (const Result checked = job.check<"bit_matrix">(bounds, bit_matrix, needed); !checked) return checked;
  return for_all_cameras(job, BitMatrix{bit_matrix.data(), words_for(job.bounds.count)});
}

Result count_visible(std::span<const Frustum> frusta, const Bounds& bounds, std::span<std::uint32_t> counts,
                     const CullOptions& options) {
  FlatCull job(frusta, options);
  if (const Result checked = job.check<"counts">(bounds, counts, [&](std::size_t) { return frusta.size(); });
      !checked) {
    return checked;
  }
  std::fill_n(counts.begin(), frusta.size(), 0);
  return for_all_cameras(job, Counts{counts.data()});
}

Result lists_from_masks(std::span<const std::uint32_t> masks, std::span<const std::span<std::uint32_t>> lists,
                        std::span<std::uint32_t> counts, std::uint32_t first_index, ParallelFor parallel) {
  if (const Result checked = check_lists(masks, lists, counts, first_index); !checked) return checked;
  const CullKernels& steps = *kernels().cull;
  // Threads take whole views, so that each list is written once, in order.
  const std::size_t step = parallel.run != nullptr && masks.size() >= 32768 ? 1 : max_views;
  run_pieces(parallel, (lists.size() + step - 1) / step, [&](std::size_t piece) {
    const std::size_t first_view = piece * step;
    const std::size_t end_view = std::min(first_view + step, lists.size());
    std::uint32_t listed[max_views] = {};
    for (std::size_t first = 0; first < masks.size(); first += max_tile) {
      const std::size_t count = std::min(max_tile, masks.size() - first);
      for (std::size_t v = first_view; v < end_view; ++v) {
        if (lists[v].empty()) continue;
        std::uint64_t words[max_tile_words];
        steps.match(&masks[first], count, masks.size() - first - count, std::uint32_t{1} << v, words);
        listed[v] += static_cast<std::uint32_t>(
            steps.list_indices(words, count, first_index + static_cast<std::uint32_t>(first), &lists[v][listed[v]]));
      }
    }
    std::copy(listed + first_view, listed + end_view, &counts[first_view]);
  });
  std::size_t total = 0;
  for (const std::uint32_t count : counts.first(lists.size())) total += count;
  return {Error::none, total};
}

}  // namespace vantage
