#include "api/sharing.hpp"

#include <algorithm>

namespace vantage {
namespace {

/// Whether any of `Count` arrays meets any of the other stream's.
template <std::size_t Count>
VANTAGE_INLINE bool arrays_meet(const Stream& stream, const Stream& other, std::size_t n) {
  // Two meet if the last byte of one is less than both their sizes past the start of the other.
  const std::size_t last = n * stream.stride - 1,
                    both = last + (other.stride != 0 ? n * other.stride : 4U * other.words);
  if (sizeof both < 8 && both < last) return true;  // Together they are larger than memory.
  for (std::size_t d = 0; d < (other.access == Access::lanes ? other.words : 1U); ++d) {
    const std::uintptr_t start = address_of(other, d) - last;
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < Count; ++c) {
      if (address_of(stream, c) - start < both) [[unlikely]]
        return true;
    }
  }
  return false;
}

VANTAGE_INLINE bool arrays_meet(const Stream& stream, const Stream& other, std::size_t n) {
  if (stream.access != Access::lanes) return arrays_meet<1>(stream, other, n);
  return stream.words == 3 ? arrays_meet<3>(stream, other, n) : arrays_meet<4>(stream, other, n);
}

/// For streams whose arrays meet. It knows the same view and fields of the same structs, and takes all else to overlap.
VANTAGE_INLINE Sharing sharing_between(const Stream& output, const Stream& other, std::size_t n) {
  if (output.stride != other.stride || output.access != other.access) return Sharing::overlap;
  const std::size_t arrays = output.access == Access::lanes ? output.words : 1;
  if (output.at[0] == other.at[0]) {
    bool same = output.words == other.words && !other.written;
    for (std::size_t c = 1; c < arrays && same; ++c) same = output.at[c] == other.at[c];
    return same ? Sharing::same_views : Sharing::overlap;
  }
  if (output.access == Access::lanes) return Sharing::overlap;
  const auto region_of = [n](const Stream& stream) {
    return Region(stream.at[0], 4U * stream.words, stream.stride, n);
  };
  return pieces_meet(region_of(output), region_of(other)) ? Sharing::overlap : Sharing::none;
}

}  // namespace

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

Sharing usual_sharing(std::span<const Stream> streams, std::size_t n) {
  Sharing found = Sharing::none;
  for (const Stream* output = &streams.back(); output->written; --output) {
    if (output->access == Access::absent) continue;
    for (const Stream* other = streams.data(); other != output; ++other) {
      if (other->access == Access::absent) continue;
      if (output->w_first || other->w_first) return sharing_of(streams, n);
      if (arrays_meet(*output, *other, n)) found = std::max(found, sharing_between(*output, *other, n));
    }
  }
  return found != Sharing::overlap ? found : sharing_of(streams, n);
}

Result check_overlaps(std::span<const Argument> arguments, const Stream* streams, std::size_t n) {
  for (std::size_t s = 0; s < arguments.size(); ++s) {
    if (streams[s].written && sharing_of({streams, s + 1}, n) == Sharing::overlap)
      return failure(Fault::overlap, arguments[s].messages);
  }
  return {};
}

}  // namespace vantage
