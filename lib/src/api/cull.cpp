// The culls of one view.
#include "vantage/cull.hpp"

#include "api/flat_cull.hpp"

namespace vantage {
namespace {

constexpr auto one_each = [](std::size_t n) { return n; };

/// As describe_usual, for an input that must share no byte with what is written.
VANTAGE_INLINE bool describe_apart(const Argument& argument, std::size_t n, Hull written, Stream& stream) {
  Hull read;
  if (!describe_usual(argument, n, stream, read)) return false;
  const auto lane_meets = [&](std::size_t c) { return Hull::of(stream.at[c], 4 * n).meets(written); };
  return !read.meets(written) || (stream.access == Access::lanes && !lane_meets(0) && !lane_meets(1) && !lane_meets(2));
}

/// The usual cull, which is one sweep with no options. False for any other call, a faulty one included.
/// It must accept no call that FlatCull::check would refuse. GCC would pass an optional count through memory, in a
/// copy that stalls for a quarter of the call's time.
template <class Word, class Needed>
VANTAGE_INLINE bool sweep_if_usual(const Frustum& frustum, const Bounds& bounds, std::span<Word> output, Needed needed,
                                   const CullOptions& options, std::size_t& seen) {
  const detail::BoundsParts& parts = bounds.parts();
  const Volume& volume = volume_of(frustum);
  const std::size_t n = parts.first.size();
  const auto [first, whole] = parts.place;
  if (parts.steps != 0 || volume.shape <= Shape::nothing || !is_usual_count(n)) return false;
  if (!is_usual_place(parts.place, n)) return false;
  if (output.data() == nullptr || output.size() < needed(n)) return false;
  if (&options != &no_options && (!is_plain(options) || options.parallel.run != nullptr ||
                                  options.first_index + std::uint64_t{std::max(whole, n)} > max_items)) {
    return false;
  }
  Source source;
  source.kind = parts.kind;
  source.matrix.access = Access::absent;
  const Hull written = Hull::of(output.data(), needed(n));
  // No message is given here, so the arguments need no names.
  const bool usual =
      parts.first.view().stride != 0 && describe_apart(input<"">(parts.first), n, written, source.first) &&
      (parts.kind == BoundsKind::spheres ? describe_apart(input<"">(parts.radius.set), n, written, source.second)
                                         : describe_apart(input<"">(parts.second.set), n, written, source.second));
  if (!usual) return false;
  plan_loads(source, n);
  Sweep job{n, nullptr, nullptr, nullptr, options.first_index + static_cast<std::uint32_t>(first)};
  if constexpr (sizeof(Word) == sizeof *job.words) {
    job.words = output.data();
  } else {
    job.indices = output.data();
  }
  Placed placed;
  place(placed, volume, {});
  seen = kernels().cull->sweep_source(placed, source, 0, job);
  return true;
}

/// Lists the visible among the answers first to first + count, at `out`.
VANTAGE_INLINE std::size_t list_visible(const FlatCull& job, std::size_t first, std::size_t count, std::uint32_t* out) {
  const std::uint32_t first_index = job.request.options.first_index;
  const auto index_of = [&](std::size_t i) { return first_index + static_cast<std::uint32_t>(job.bounds.first + i); };
  if (const auto seen = job.sweep(first, {count, nullptr, nullptr, out, index_of(first)})) return *seen;
  std::uint32_t* to = out;
  job.for_each_tile(0, 1, first, count,
                    [&](const Selector& selector, BoundsFeed& feed, std::size_t at, std::size_t size) {
                      if (!job.bounds.is_subset()) {
                        to += job.steps().list_indices(selector.row(0), size, index_of(at), to);
                        return;
                      }
                      const std::size_t listed = job.steps().list_values(selector.row(0), size, feed.entries(), to);
                      for (std::size_t i = 0; i < listed && first_index != 0; ++i) to[i] += first_index;
                      to += listed;
                    });
  return static_cast<std::size_t>(to - out);
}

/// Each piece lists into its own part of the output, and the parts are then closed up.
VANTAGE_NOINLINE std::size_t list_in_pieces(const FlatCull& job, std::uint32_t* out) {
  const Pieces pieces = job.pieces(1);
  std::size_t counts[max_pieces];
  run_pieces(job.request.options.parallel, pieces.count(), [&](std::size_t piece) {
    counts[piece] = list_visible(job, pieces.first(piece), pieces.size(piece), out + pieces.first(piece));
  });
  return close_up(out, pieces.count(), counts, [&](std::size_t piece) { return pieces.first(piece); });
}

VANTAGE_NOINLINE Result cull_in_general(const Frustum& frustum, const Bounds& bounds, std::span<std::uint32_t> visible,
                                        const CullOptions& options) {
  FlatCull job({&frustum, 1}, options);
  if (const Result checked = job.check<"visible">(bounds, visible, one_each, Reuse::list); !checked) return checked;
  if (options.parallel.run != nullptr) return {Error::none, list_in_pieces(job, visible.data())};
  return {Error::none, list_visible(job, 0, job.bounds.count, visible.data())};
}

VANTAGE_NOINLINE Result cull_bits_in_general(const Frustum& frustum, const Bounds& bounds,
                                             std::span<std::uint64_t> bits, const CullOptions& options) {
  FlatCull job({&frustum, 1}, options);
  if (const Result checked = job.check<"bits">(bounds, bits, words_for, Reuse::candidates); !checked) return checked;
  return job.total(1, [&](std::size_t first, std::size_t count) {
    if (const auto swept = job.sweep(first, {count, nullptr, bits.data() + first / 64})) return *swept;
    std::size_t seen = 0;
    job.for_each_tile(0, 1, first, count, [&](const Selector& selector, Feed&, std::size_t at, std::size_t size) {
      std::copy_n(selector.row(0), words_for(size), &bits[at / 64]);
      seen += selector.kept(0);
    });
    return seen;
  });
}

constexpr std::size_t most_classified = 4 * max_tile;

/// Counts those that are not outside.
VANTAGE_INLINE std::size_t classify_part(const FlatCull& job, std::size_t first, std::size_t count, Containment* out) {
  std::uint64_t kept[words_for(most_classified)], crossing[words_for(most_classified)];
  Sweep output{count, nullptr, kept};
  output.crossing = crossing;
  if (const auto swept = job.sweep(first, output)) {
    job.steps().write_containments(kept, crossing, count, out + first);
    return *swept;
  }
  std::size_t seen = 0;
  job.for_each_tile(0, 1, first, count, [&](const Selector& selector, Feed&, std::size_t at, std::size_t size) {
    job.steps().write_containments(selector.row(0), selector.crossing(), size, out + at);
    seen += selector.kept(0);
  });
  return seen;
}

}  // namespace

VANTAGE_FLATTEN Result cull(const Frustum& frustum, const Bounds& bounds, std::span<std::uint32_t> visible,
                            const CullOptions& options) {
  if (std::size_t seen; sweep_if_usual(frustum, bounds, visible, one_each, options, seen)) return {Error::none, seen};
  return cull_in_general(frustum, bounds, visible, options);
}

VANTAGE_FLATTEN Result cull_bits(const Frustum& frustum, const Bounds& bounds, std::span<std::uint64_t> bits,
                                 const CullOptions& options) {
  if (std::size_t seen; sweep_if_usual(frustum, bounds, bits, words_for, options, seen)) return {Error::none, seen};
  return cull_bits_in_general(frustum, bounds, bits, options);
}

Result classify(const Frustum& frustum, const Bounds& bounds, std::span<Containment> out, const CullOptions& options) {
  FlatCull job({&frustum, 1}, options);
  job.finds_crossing = true;
  if (const Result checked = job.check<"out">(bounds, out, one_each); !checked) return checked;
  return job.total(2, [&](std::size_t first, std::size_t count) {
    std::size_t seen = 0;
    for (std::size_t done = 0; done < count; done += most_classified)
      seen += classify_part(job, first + done, std::min(most_classified, count - done), out.data());
    return seen;
  });
}

}  // namespace vantage
