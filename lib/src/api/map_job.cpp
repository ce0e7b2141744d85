// Fits any count and layout to a kernel that takes whole vectors.
#include "api/map.hpp"

#include <algorithm>
#include <cstring>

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
/// The first `done` items are only there to fill the vector, and are not written.
VANTAGE_NOINLINE void run_copied(const MapJob& job, std::size_t first, std::size_t count, std::size_t done = 0) {
  const std::size_t padded = (count + job.width - 1) & ~(job.width - 1);
  alignas(64) std::byte room[copy_room];
  std::byte* copies[max_streams];
  Stream streams[max_streams];
  std::byte* unused = room;
  for (std::size_t s = 0; s < job.streams.size(); ++s) {
    Stream& stream = streams[s] = from_item(job.streams[s], first);
    const bool as_it_lies = stream.access == Access::repeated || stream.access == Access::absent ||
                            (padded == count && stream.access != Access::scattered && !(stream.written && done != 0));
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
    if (copies[s] == nullptr || !streams[s].written) continue;
    transfer<Towards::caller>(from_item(job.streams[s], first + done), count - done,
                              copies[s] + done * streams[s].stride);
  }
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
  if (whole == 0) return run_copied(*this, first, count);
  kernel(streams.data(), settings, first, whole);
  if (whole == count) return;
  // Items are independent, so computing a few again gives the same bits.
  if (!in_place) return kernel(streams.data(), settings, end - width, width);
  run_copied(*this, end - width, width, whole + width - count);
}

}  // namespace vantage
