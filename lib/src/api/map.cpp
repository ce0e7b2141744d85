#include "api/map.hpp"

#include <algorithm>
#include <cstring>

#include "api/describe.hpp"
#include "api/pieces.hpp"

namespace vantage {
namespace {

/// The largest call's items, those of euler_camera, take 524 bytes.
constexpr std::size_t copy_room = max_width * 576;

enum class Towards { copy, caller };

/// Between items of a stream and a packed copy, in which a matrix keeps its form.
template <Towards Direction>
void transfer(const Stream& stream, std::size_t count, std::byte* copy) {
  const std::size_t item_size = std::size_t{4} * stream.words;
  const auto move = [](std::byte* callers, std::byte* copied, std::size_t size) {
    Direction == Towards::copy ? std::memcpy(copied, callers, size) : std::memcpy(callers, copied, size);
  };
  if (stream.access == Access::packed) return move(stream.at[0], copy, count * item_size);
  const std::size_t words = stream.form == Form::rows_3x4 || stream.form == Form::columns_3x4 ? 12 : stream.words;
  for (std::size_t c = 0; c < words; ++c) {
    std::byte* component = stream.form == Form::split ? stream.at[c] : stream.at[0] + 4 * c;
    for (std::size_t i = 0; i < count; ++i) move(component + i * stream.stride, copy + i * item_size + 4 * c, 4);
  }
}

/// At most max_width items through packed copies: of scattered streams, and of all if the last vector is not whole.
VANTAGE_NOINLINE void run_copied(const MapJob& job, std::size_t first, std::size_t count) {
  const std::size_t padded = (count + job.width - 1) & ~(job.width - 1);
  alignas(64) std::byte room[copy_room];
  std::byte* copies[max_streams];
  Stream streams[max_streams];
  std::byte* unused = room;
  for (std::size_t s = 0; s < job.streams.size(); ++s) {
    Stream& stream = streams[s] = from_item(job.streams[s], first);
    const bool as_it_lies = stream.access == Access::repeated || stream.access == Access::absent ||
                            (padded == count && stream.access != Access::scattered);
    copies[s] = as_it_lies ? nullptr : unused;
    if (as_it_lies) continue;
    const std::size_t item_size = std::size_t{4} * stream.words;
    // A kernel leaves the rows that a frustum does not use as they were.
    if (!stream.written || item_size == sizeof(Frustum)) transfer<Towards::copy>(stream, count, unused);
    if (stream.form == Form::split) stream.form = Form::together;
    stream.at[0] = unused;
    stream.w_first = false;
    // Spare lanes repeat an item, since anything else could send the vector down a slow path.
    if (count == 1 && !stream.written) {
      stream.stride = 0;
      stream.access = stream.form == Form::together ? Access::repeated : Access::strided;
    } else {
      stream.stride = item_size;
      stream.access = stream.form == Form::together ? Access::packed : Access::strided;
      for (std::size_t i = count; i < padded && !stream.written; ++i)
        std::memcpy(unused + i * item_size, unused, item_size);
    }
    unused += padded * item_size;
  }
  job.kernel(streams, job.settings, 0, padded);
  for (std::size_t s = 0; s < job.streams.size(); ++s) {
    if (copies[s] != nullptr && streams[s].written)
      transfer<Towards::caller>(from_item(job.streams[s], first), count, copies[s]);
  }
}

/// The error of arguments that failed their checks.
VANTAGE_NOINLINE Result blame(std::span<const Argument> arguments) {
  const std::size_t n = most_common_count(arguments);
  Stream stream;
  Result result;
  for (std::size_t s = 0; s < arguments.size() && result; ++s) result = describe(arguments[s], n, stream);
  return result;
}

}  // namespace

Stream from_item(Stream stream, std::size_t first) {
  if (stream.access == Access::absent) return stream;
  for (std::size_t c = 0; c < (stream.form == Form::split ? stream.words : 1U); ++c)
    stream.at[c] += first * stream.stride;
  return stream;
}

void MapJob::run(std::size_t first, std::size_t count) const {
  const std::size_t end = first + count;
  for (const Stream& stream : streams) {
    if (stream.access != Access::scattered) continue;
    for (; first < end; first += max_width) run_copied(*this, first, std::min(max_width, end - first));
    return;
  }
  const std::size_t whole = count & ~(width - 1);
  if (whole != 0) kernel(streams.data(), settings, first, whole);
  if (whole == count) return;
  // Items are independent, so computing a few again gives the same bits.
  if (whole != 0 && !in_place) return kernel(streams.data(), settings, end - width, width);
  run_copied(*this, first + whole, count - whole);
}

Result check_overlaps(std::span<const Argument> arguments, const Stream* streams, std::size_t n, bool& in_place) {
  Region regions[4 * max_streams];
  std::size_t count = 0;
  for (std::size_t s = 0; s < arguments.size(); ++s) {
    if (streams[s].written || arguments[s].view->form == Form::value) continue;
    for_each_region(streams[s], n, [&](const Region& region) { regions[count++] = region; });
  }
  const std::size_t inputs = count;
  for (std::size_t s = 0; s < arguments.size(); ++s) {
    if (!streams[s].written) continue;
    bool overlaps = false;
    for_each_region(streams[s], n, [&](const Region& region) {
      for (std::size_t r = 0; r < count; ++r) {
        if (!region.spans_part_of(regions[r])) continue;
        const bool same_view = r < inputs && region.moves_with(regions[r]);
        in_place = in_place || same_view;
        overlaps = overlaps || (!same_view && share_bytes(region, regions[r]));
      }
      regions[count++] = region;
    });
    if (overlaps) return failure(Error::overlap, arguments[s].messages->overlap);
  }
  return {};
}

VANTAGE_FLATTEN Result map(MapKernel kernel, std::size_t width, const Conventions& conventions,
                           std::initializer_list<Argument> list, ParallelFor parallel) {
  if (conventions.fault != nullptr) return failure(Error::bad_argument, conventions.fault);
  const std::span<const Argument> arguments(list);
  const auto first_counted = std::find_if(arguments.begin(), arguments.end(), is_counted);
  const std::size_t n = first_counted != arguments.end() ? first_counted->view->count : 0;
  Stream streams[max_streams];
  for (std::size_t s = 0; s < arguments.size(); ++s) {
    if (describe_inline(arguments[s], n, streams[s])) return blame(arguments);
  }
  if (n == 0) return {};
  MapJob job{kernel, width, conventions.settings, {streams, arguments.size()}, false};
  if (const Result checked = check_overlaps(arguments, streams, n, job.in_place); !checked) return checked;

  const Pieces pieces(parallel, n, 8192);
  run_pieces(parallel, pieces.count(), [&](std::size_t piece) { job.run(pieces.first(piece), pieces.size(piece)); });
  return {Error::none, n};
}

}  // namespace vantage
