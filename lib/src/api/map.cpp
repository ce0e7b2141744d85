#include "api/map.hpp"

#include "api/pieces.hpp"

namespace vantage {
namespace {

/// The outputs come last.
Sharing sharing_of(std::span<const Stream> streams, std::size_t n) {
  Region regions[4 * max_streams];
  Region* end = regions;
  const Region* first_output = nullptr;
  for (const Stream& stream : streams) {
    if (stream.written && first_output == nullptr) first_output = end;
    for_each_region(stream, n, [&](const Region& region) { *end++ = region; });
  }
  Sharing found = Sharing::none;
  for (const Region* output = first_output; output != end; ++output) {
    const Hull hull = *output;
    for (const Region* other = regions; other != output; ++other) {
      if (!hull.meets(*other)) [[likely]]
        continue;
      if (other < first_output && output->moves_with(*other)) {
        found = Sharing::same_views;
      } else if (pieces_meet(*output, *other)) {
        return Sharing::overlap;
      }
    }
  }
  return found;
}

}  // namespace

Result check_overlaps(std::span<const Argument> arguments, const Stream* streams, std::size_t n) {
  for (std::size_t s = 0; s < arguments.size(); ++s) {
    if (streams[s].written && sharing_of({streams, s + 1}, n) == Sharing::overlap)
      return failure(Fault::overlap, *arguments[s].messages);
  }
  return {};
}

Result check_and_map(const MapJob& job, std::span<const Argument> arguments, std::size_t usual_count,
                     ParallelFor parallel) {
  std::size_t n = usual_count;
  Stream described[max_streams];
  if (n == 0) {
    n = most_common_count(arguments);
    for (std::size_t s = 0; s < arguments.size(); ++s) {
      if (const Result checked = describe(arguments[s], n, described[s]); !checked) return checked;
    }
    if (n == 0) return {};
  }
  const std::span<const Stream> streams(usual_count != 0 ? job.streams.data() : described, arguments.size());
  const Sharing sharing = sharing_of(streams, n);
  if (sharing == Sharing::overlap) return check_overlaps(arguments, streams.data(), n);
  const MapJob checked{job.kernel, job.width, job.settings, streams, sharing == Sharing::same_views};
  const Pieces pieces(parallel, n, 8192);
  run_pieces(parallel, pieces.count(),
             [&](std::size_t piece) { checked.run(pieces.first(piece), pieces.size(piece)); });
  return {Error::none, n};
}

}  // namespace vantage
