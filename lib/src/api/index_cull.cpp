// The culls of a SceneIndex: their checks, their output forms and their threads.
#include "api/index_search.hpp"
#include "api/pieces.hpp"
#include "simd/prefetch.hpp"

namespace vantage {
namespace {

using detail::Scene;
using List = std::span<std::uint32_t>;
using Taken = std::span<const std::uint32_t>;

template <class Take>
Findings taken_by(Take& take) {
  return {{}, [](void* taker, Taken indices) { (*static_cast<Take*>(taker))(indices); }, &take};
}

// As lambdas, these two would read their captures again after every store.

/// Returns how many of the masks were empty.
std::size_t add_to_masks(std::uint32_t* masks, Taken indices, std::uint32_t bit) {
  std::size_t firsts = 0;
  for (const std::uint32_t i : indices) prefetch(masks + i);
  for (const std::uint32_t i : indices) firsts += std::exchange(masks[i], masks[i] | bit) == 0;
  return firsts;
}

void add_to_row(std::uint64_t* row, Taken indices) {
  for (const std::uint32_t i : indices) row[i / 64] |= std::uint64_t{1} << i % 64;
}

class IndexCull {
 public:
  IndexCull(std::span<const Frustum> frusta, const SceneIndex& index, const CullOptions& options)
      : request_(frusta, options), scene_(Scene::of(index)) {}

  std::size_t size() const { return scene_ != nullptr ? scene_->size() : 0; }
  std::size_t limit() const { return scene_ != nullptr ? scene_->index_limit() : 0; }

  /// Checks the frusta and options, then an output.
  template <Text Name, class T>
  Result check(std::span<T> output, std::size_t needed) {
    const Result result = request_.check(limit());
    return result ? check_output<Name>(output, needed) : result;
  }

  template <Text Name, class T>
  Result check_output(std::span<T> output, std::size_t needed) const {
    const Result room = check_room(output, needed, messages_for<Name>);
    if (!room || request_.plain || limit() == 0) return room;
    return check_apart(Hull::of(output.data(), needed), messages_for<Name>);
  }

  /// One view's whole search, on this thread.
  std::size_t find(std::size_t view, const Findings& findings) const {
    return size() == 0 ? 0 : search(request_, view, *scene_, 0, scene_->tree().districts(), findings);
  }

  /// One view's list, or with an empty one its count. Each piece lists into its own part, and the parts are closed up.
  std::size_t list(std::size_t view, List out, const ParallelFor& parallel) const {
    const std::size_t count = pieces(parallel, 1);
    if (count == 1) return find(view, {out});
    if (out.empty()) return sum_of(parallel, count, [&](std::size_t piece) { return find_in(view, piece, count, {}); });
    std::size_t starts[max_pieces + 1] = {};
    std::size_t found[max_pieces];
    for (std::size_t piece = 0; piece < count; ++piece) {
      starts[piece + 1] = starts[piece];
      for (std::size_t d = first_district(piece, count); d < first_district(piece + 1, count); ++d) {
        starts[piece + 1] += scene_->tree().population(d);
      }
    }
    run_pieces(parallel, count, [&](std::size_t piece) {
      found[piece] = find_in(view, piece, count, {out.subspan(starts[piece], starts[piece + 1] - starts[piece])});
    });
    return close_up(out.data(), count, found, [&](std::size_t piece) { return starts[piece]; });
  }

  /// The sum of work(view, threads for that view). Threads take whole views if there are several.
  template <class Work>
  Result for_each_view(const Work& work) const {
    const ParallelFor& parallel = request_.options.parallel;
    const std::size_t views = request_.frusta.size();
    // Two views may see the same object, and two threads must not both write its Detail.
    const bool by_view = views > 1 && !request_.wants_detail() && std::uint64_t{views} * size() >= 2 * least_objects;
    const std::size_t count = by_view ? std::min(views, max_pieces) : 1;
    return {Error::none, sum_of(parallel, count, [&](std::size_t piece) {
              std::size_t sum = 0;
              for (std::size_t v = piece; v < views; v += count) sum += work(v, by_view ? ParallelFor{} : parallel);
              return sum;
            })};
  }

  /// An object lies in one district, so threads that take districts never share a mask.
  Result set_masks(std::uint32_t* masks) const {
    std::fill_n(masks, limit(), 0);
    if (size() == 0) return {};
    const std::size_t count = pieces(request_.options.parallel, request_.frusta.size());
    return {Error::none, sum_of(request_.options.parallel, count, [&](std::size_t piece) {
              std::size_t seen = 0;
              for (std::size_t view = 0; view < request_.frusta.size(); ++view) {
                auto mark = [&](Taken indices) { seen += add_to_masks(masks, indices, std::uint32_t{1} << view); };
                find_in(view, piece, count, taken_by(mark));
              }
              return seen;
            })};
  }

  /// Objects of any district may share a word, so each row is one thread's.
  Result set_rows(std::uint64_t* rows) const {
    const std::size_t words = words_for(limit());
    return for_each_view([&](std::size_t view, const ParallelFor&) {
      std::uint64_t* row = rows + view * words;
      std::fill_n(row, words, 0);
      auto mark = [row](Taken indices) { add_to_row(row, indices); };
      return find(view, taken_by(mark));
    });
  }

  /// `lists` has one for each view, or none at all.
  Result set_lists(std::span<const List> lists, List counts) const {
    return for_each_view([&](std::size_t view, const ParallelFor& parallel) {
      const List out = lists.empty() || lists[view].empty() ? List{} : lists[view].first(size());
      return counts[view] = static_cast<std::uint32_t>(list(view, out, parallel));
    });
  }

 private:
  /// A view of this many objects takes about ten microseconds.
  static constexpr std::size_t least_objects = 131072;

  VANTAGE_NOINLINE Result check_apart(Hull written, Messages messages) const {
    Outputs outputs(Region(written), messages, request_.options.detail, limit());
    request_.keep_from_inputs(outputs, limit());
    return outputs.result();
  }

  std::size_t pieces(const ParallelFor& parallel, std::size_t views) const {
    if (parallel.run == nullptr || size() == 0) return 1;
    const std::size_t least = least_objects / std::max<std::size_t>(views, 1) / (request_.plain ? 1 : 4);
    return std::clamp<std::size_t>(size() / least, 1, std::min(max_pieces, scene_->tree().districts()));
  }
  std::size_t first_district(std::size_t piece, std::size_t count) const {
    return scene_->tree().districts() * piece / count;
  }
  std::size_t find_in(std::size_t view, std::size_t piece, std::size_t count, const Findings& findings) const {
    return search(request_, view, *scene_, first_district(piece, count), first_district(piece + 1, count), findings);
  }

  Request request_;
  const Scene* scene_;
};

/// Checks that each list has room, and shares none of it with the counts or another list.
Result check_lists(const IndexCull& job, std::span<const List> lists, List counts) {
  std::uintptr_t highest = 0;
  for (std::size_t v = 0; v < lists.size() && job.size() != 0; ++v) {
    if (lists[v].empty()) continue;
    if (const Result checked = job.check_output<"lists">(lists[v], job.size()); !checked) return checked;
    const Region list(lists[v].first(job.size()));
    // Lists in ascending order, as slices of one array are, need no search.
    if (list.meets(Region(counts)) || (list.begin < highest && meets_any(lists[v], lists.first(v), job.size())))
      return failure(Fault::overlap, messages_for<"lists">);
    highest = std::max(highest, list.end);
  }
  return {};
}

}  // namespace

Result cull_unordered(const Frustum& frustum, const SceneIndex& index, List visible, const CullOptions& options) {
  IndexCull job({&frustum, 1}, index, options);
  if (const Result checked = job.check<"visible">(visible, job.size()); !checked) return checked;
  return {Error::none, job.list(0, visible.first(job.size()), options.parallel)};
}

Result cull_unordered(std::span<const Frustum> frusta, const SceneIndex& index, std::span<const List> lists,
                      List counts, const CullOptions& options) {
  if (lists.size() != frusta.size()) return failure(Fault::count, messages_for<"lists">);
  IndexCull job(frusta, index, options);
  Result result = job.check<"counts">(counts, frusta.size());
  if (result) result = check_room(lists, frusta.size(), messages_for<"lists">);
  if (result) result = check_lists(job, lists, counts.first(frusta.size()));
  return result ? job.set_lists(lists, counts) : result;
}

Result count_visible(std::span<const Frustum> frusta, const SceneIndex& index, List counts,
                     const CullOptions& options) {
  IndexCull job(frusta, index, options);
  const Result checked = job.check<"counts">(counts, frusta.size());
  return checked ? job.set_lists({}, counts) : checked;
}

Result cull_bits(const Frustum& frustum, const SceneIndex& index, std::span<std::uint64_t> bits,
                 const CullOptions& options) {
  IndexCull job({&frustum, 1}, index, options);
  const Result checked = job.check<"bits">(bits, words_for(job.limit()));
  return checked ? job.set_rows(bits.data()) : checked;
}

Result cull_many(std::span<const Frustum> frusta, const SceneIndex& index, std::span<std::uint64_t> bit_matrix,
                 const CullOptions& options) {
  IndexCull job(frusta, index, options);
  const Result checked = job.check<"bit_matrix">(bit_matrix, matrix_words(frusta.size(), job.limit()));
  return checked ? job.set_rows(bit_matrix.data()) : checked;
}

Result cull_views(std::span<const Frustum> frusta, const SceneIndex& index, List masks, const CullOptions& options) {
  if (frusta.size() > max_views) return too_many_views();
  IndexCull job(frusta, index, options);
  const Result checked = job.check<"masks">(masks, job.limit());
  return checked ? job.set_masks(masks.data()) : checked;
}

}  // namespace vantage
