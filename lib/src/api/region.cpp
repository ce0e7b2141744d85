#include "api/region.hpp"

namespace vantage {

bool pieces_meet(const Region& a, const Region& b) {
  if (a.stride == 0 && b.stride == 0) return a.size != 0 && b.size != 0;
  if (a.stride == b.stride) {
    const Region& low = a.begin < b.begin ? a : b;
    const Region& high = a.begin < b.begin ? b : a;
    std::size_t offset = high.begin - low.begin;
    if (offset >= a.stride) offset %= a.stride;
    return offset < low.size || offset + high.size > a.stride;
  }
  // Different strides through the same memory are rare enough to try piece by piece.
  const Region& walked = a.stride == 0 || (b.stride != 0 && a.stride > b.stride) ? a : b;
  const Region& other = &walked == &a ? b : a;
  for (std::uintptr_t piece = walked.begin; piece < walked.end; piece += walked.stride) {
    const std::uintptr_t piece_end = piece + walked.size;
    if (piece_end > other.begin && piece < other.end) {
      const std::uintptr_t nearest = other.begin + (piece_end - 1 - other.begin) / other.stride * other.stride;
      if (nearest + other.size > piece) return true;
    }
    if (walked.stride == 0) break;
  }
  return false;
}

}  // namespace vantage
