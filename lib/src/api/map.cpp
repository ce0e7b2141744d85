#include "api/map.hpp"

#include "api/pieces.hpp"

namespace vantage {
namespace {

/// The memory of a call's streams.
class Footprint {
 public:
  VANTAGE_INLINE void add(const Argument& argument, const Stream& stream, std::size_t n) {
    if (argument.view->form == Form::value) return;
    for_each_region(stream, n, [&](const Region& region) {
      (argument.role == Role::input ? read_[reads_++] : written_[writes_++]) = region;
    });
  }

  enum class Sharing { none, same_views, overlap };
  /// How the outputs share bytes with the inputs and with each other.
  Sharing sharing() const;

 private:
  std::size_t reads_ = 0, writes_ = 0;
  Region read_[4 * max_streams], written_[4 * max_streams];
};

Footprint::Sharing Footprint::sharing() const {
  Sharing found = Sharing::none;
  for (const Region* output = written_; output != written_ + writes_; ++output) {
    for (const Region* input = read_; input != read_ + reads_; ++input) {
      if (!output->meets(*input)) [[likely]]
        continue;
      if (output->moves_with(*input)) {
        found = Sharing::same_views;
      } else if (pieces_meet(*output, *input)) {
        return Sharing::overlap;
      }
    }
    for (const Region* other = written_; other != output; ++other) {
      if (share_bytes(*output, *other)) [[unlikely]]
        return Sharing::overlap;
    }
  }
  return found;
}

}  // namespace

Result check_overlaps(std::span<const Argument> arguments, const Stream* streams, std::size_t n) {
  Footprint footprint;
  for (const bool written : {false, true}) {
    for (std::size_t s = 0; s < arguments.size(); ++s) {
      if (streams[s].written != written) continue;
      footprint.add(arguments[s], streams[s], n);
      if (footprint.sharing() == Footprint::Sharing::overlap) return failure(Fault::overlap, *arguments[s].messages);
    }
  }
  return {};
}

Result map_if_apart(MapJob& job, std::span<const Argument> arguments, std::size_t n, ParallelFor parallel) {
  Footprint footprint;
  for (std::size_t s = 0; s < arguments.size(); ++s) footprint.add(arguments[s], job.streams[s], n);
  const Footprint::Sharing sharing = footprint.sharing();
  if (sharing == Footprint::Sharing::overlap) return check_overlaps(arguments, job.streams.data(), n);
  job.in_place = sharing == Footprint::Sharing::same_views;
  const Pieces pieces(parallel, n, 8192);
  run_pieces(parallel, pieces.count(), [&](std::size_t piece) { job.run(pieces.first(piece), pieces.size(piece)); });
  return {Error::none, n};
}

Result check_and_map(const MapJob& job, std::span<const Argument> arguments, ParallelFor parallel) {
  const std::size_t n = most_common_count(arguments);
  Stream streams[max_streams];
  for (std::size_t s = 0; s < arguments.size(); ++s) {
    if (const Result checked = describe(arguments[s], n, streams[s]); !checked) return checked;
  }
  if (n == 0) return {};
  MapJob described{job.kernel, job.width, job.settings, {streams, arguments.size()}, false};
  return map_if_apart(described, arguments, n, parallel);
}

}  // namespace vantage
