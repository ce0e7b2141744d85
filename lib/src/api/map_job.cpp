// Fits any count and layout to a kernel that takes at least a vector of items.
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
  const std::size_t stride = stream.stride;
  if (stream.form == Form::split) {
    std::byte *const x = stream.at[0], *const y = stream.at[1], *const z = stream.at[2];
    std::byte* const w = stream.words == 4 ? stream.at[3] : nullptr;
    for (std::size_t i = 0; i < count; ++i, copy += item_size) {
      move(x + i * stride, copy, 4);
      move(y + i * stride, copy + 4, 4);
      move(z + i * stride, copy + 8, 4);
      if (w != nullptr) move(w + i * stride, copy + 12, 4);
    }
    return;
  }
  const std::size_t words = stream.form == Form::rows_3x4 || stream.form == Form::columns_3x4 ? 12 : stream.words;
  for (std::size_t c = 0; c < words; ++c) {
    std::byte* component = stream.at[0] + 4 * c;
    for (std::size_t i = 0; i < count; ++i) move(component + i * stride, copy + i * item_size + 4 * c, 4);
  }
}

/// Items through packed copies: of scattered streams, and of all if there are fewer than a vector.
VANTAGE_NOINLINE void run_copied(const MapJob& job, std::size_t first, std::size_t count) {
  const std::size_t padded = std::max(count, job.width);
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
    if (copies[s] == nullptr || !streams[s].written) continue;
    transfer<Towards::caller>(from_item(job.streams[s], first), count, copies[s]);
  }
}

/// Computes the vector at `first`, but then puts back the `shared` items from `kept`, which are another vector's
/// inputs.
VANTAGE_NOINLINE void run_part_in_place(const MapJob& job, std::size_t first, std::size_t kept, std::size_t shared) {
  std::byte room[copy_room];
  const auto for_each_output = [&](auto move) {
    std::byte* copy = room;
    for (const Stream& stream : job.streams) {
      if (!stream.written) continue;
      for_each_region(stream, shared, [&](const Region& region) {
        const std::size_t size = region.size == region.stride ? shared * region.size : region.size;
        for (std::uintptr_t at = region.begin; at < region.end; at += std::max(size, region.stride), copy += size)
          move(reinterpret_cast<std::byte*>(at + kept * region.stride), copy, size);  // NOLINT(*-no-int-to-ptr)
      });
    }
  };
  for_each_output(
      [](const std::byte* callers, std::byte* copy, std::size_t size) { std::memcpy(copy, callers, size); });
  job.kernel(job.streams.data(), job.settings, first, job.width);
  for_each_output(
      [](std::byte* callers, const std::byte* copy, std::size_t size) { std::memcpy(callers, copy, size); });
}

/// The items from `first` that come before an aligned vector, if all SoA arrays agree on that. Large allocations do,
/// since they start at the same place in a page. They also crowd each other out of the cache, so that a vector across
/// two lines costs up to twice as much.
std::size_t unaligned_head(const MapJob& job, std::size_t first) {
  std::uintptr_t in_all = UINTPTR_MAX, in_any = 0;
  for (const Stream& stream : job.streams) {
    for (std::size_t c = 0; is_soa(stream) && c < stream.words; ++c) {
      in_all &= address_of(stream, c);
      in_any |= address_of(stream, c);
    }
  }
  const std::size_t lanes = job.width - 1;
  return ((in_all ^ in_any) / 4 & lanes) == 0 ? (0 - in_all / 4 - first) & lanes : 0;
}

}  // namespace

void MapJob::run(std::size_t first, std::size_t count) const {
  const std::size_t end = first + count;
  std::size_t scattered_bytes = 0;
  for (const Stream& stream : streams) scattered_bytes += stream.access == Access::scattered ? 4U * stream.words : 0;
  if (scattered_bytes != 0) {
    const std::size_t most = copy_room / max_width / scattered_bytes * max_width;
    // In place, no vector may overlap another.
    for (std::size_t step = 0; first != end; first += step) {
      step = std::min(most, end - first);
      if (in_place && step > width) step &= ~(width - 1);
      run_copied(*this, first, step);
    }
    return;
  }
  if (count < width) return run_copied(*this, first, count);
  if (const std::size_t head = count >= many_items ? unaligned_head(*this, first) : 0; head != 0) {
    in_place ? run_part_in_place(*this, first, first + head, width - head)
             : kernel(streams.data(), settings, first, width);
    first += head;
  }
  const std::size_t tail = in_place ? (end - first) & (width - 1) : 0;
  if (tail != 0) run_part_in_place(*this, end - width, end - width, width - tail);
  kernel(streams.data(), settings, first, end - first - tail);
}

}  // namespace vantage
