#include "api/map.hpp"

#include "api/pieces.hpp"

namespace vantage {

void MapJob::run_all(std::size_t n, const ParallelFor& parallel) const {
  const Pieces pieces(parallel, n, 8192);
  run_pieces(parallel, pieces.count(), [&](std::size_t piece) { run(pieces.first(piece), pieces.size(piece)); });
}

Result check_and_map(MapKernel kernel, std::size_t width, const Settings& settings, std::span<const Argument> arguments,
                     const ParallelFor& parallel) {
  const std::size_t n = most_common_count(arguments);
  Stream described[max_streams];
  for (std::size_t s = 0; s < arguments.size(); ++s) {
    if (const Result checked = describe(arguments[s], n, described[s]); !checked) return checked;
  }
  if (n == 0) return {};
  const std::span<const Stream> streams(described, arguments.size());
  const Sharing sharing = sharing_of(streams, n);
  if (sharing == Sharing::overlap) return check_overlaps(arguments, described, n);
  MapJob{kernel, width, settings, streams, sharing == Sharing::same_views}.run_all(n, parallel);
  return {Error::none, n};
}

}  // namespace vantage
