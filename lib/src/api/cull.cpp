// The culls of one view.
#include "vantage/cull.hpp"

#include <cstring>

#include "api/flat_cull.hpp"

namespace vantage {
namespace {

constexpr auto one_each = [](std::size_t n) { return n; };

/// Lists the visible among the answers first to first + count, at `out`.
VANTAGE_INLINE std::size_t list_visible(const FlatCull& job, std::size_t first, std::size_t count, std::uint32_t* out) {
  const std::uint32_t first_index = job.request.options.first_index;
  const auto index_of = [&](std::size_t i) { return first_index + static_cast<std::uint32_t>(job.bounds.first + i); };
  if (job.is_one_sweep()) return job.sweep(first, {count, nullptr, nullptr, out, index_of(first)});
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
  std::size_t total = counts[0];
  for (std::size_t piece = 1; piece < pieces.count(); total += counts[piece++]) {
    std::memmove(out + total, out + pieces.first(piece), counts[piece] * sizeof *out);
  }
  return total;
}

/// The low 8 bits, as 8 bytes of 0 or 1 in memory order.
std::uint64_t spread_to_bytes(std::uint64_t bits) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t own_bit = ((bits & 0xFF) * 0x0101010101010101) & 0x8040201008040201;
  return (own_bit + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101;
}

}  // namespace

VANTAGE_FLATTEN Result cull(const Frustum& frustum, const Bounds& bounds, std::span<std::uint32_t> visible,
                            const CullOptions& options) {
  FlatCull job({&frustum, 1}, options);
  if (const Result checked = job.check<"visible">(bounds, visible, one_each, Reuse::list); !checked) return checked;
  if (options.parallel.run != nullptr) return {Error::none, list_in_pieces(job, visible.data())};
  return {Error::none, list_visible(job, 0, job.bounds.count, visible.data())};
}

VANTAGE_FLATTEN Result cull_bits(const Frustum& frustum, const Bounds& bounds, std::span<std::uint64_t> bits,
                                 const CullOptions& options) {
  FlatCull job({&frustum, 1}, options);
  if (const Result checked = job.check<"bits">(bounds, bits, words_for, Reuse::candidates); !checked) return checked;
  return job.total(1, [&](std::size_t first, std::size_t count) {
    if (job.is_one_sweep()) return job.sweep(first, {count, nullptr, bits.data() + first / 64, nullptr, 0});
    std::size_t seen = 0;
    job.for_each_tile(0, 1, first, count, [&](const Selector& selector, Feed&, std::size_t at, std::size_t size) {
      std::copy_n(selector.row(0), words_for(size), &bits[at / 64]);
      seen += selector.kept(0);
    });
    return seen;
  });
}

Result classify(const Frustum& frustum, const Bounds& bounds, std::span<Containment> out, const CullOptions& options) {
  FlatCull job({&frustum, 1}, options);
  job.finds_crossing = true;
  if (const Result checked = job.check<"out">(bounds, out, one_each); !checked) return checked;
  return job.total(2, [&](std::size_t first, std::size_t count) {
    std::size_t seen = 0;
    job.for_each_tile(0, 1, first, count, [&](const Selector& selector, Feed&, std::size_t at, std::size_t size) {
      std::uint64_t states[max_tile / 8];
      for (std::size_t i = 0; i < size; i += 8) {
        states[i / 8] = 2 * spread_to_bytes(selector.row(0)[i / 64] >> i % 64) -
                        spread_to_bytes(selector.crossing()[i / 64] >> i % 64);
      }
      std::memcpy(&out[at], states, size);
      seen += selector.kept(0);
    });
    return seen;
  });
}

}  // namespace vantage
