// The order in which a loop takes its vectors of items.
#pragma once

#include "data/stream.hpp"
#include "simd/batch.hpp"

namespace vantage::VANTAGE_ISA::driver {

enum class Direction : std::size_t { forwards = width, backwards = 0 - width };

/// A MapKernel that goes either way, but takes only whole vectors.
using Loop = void (*)(const Stream*, const Settings&, std::size_t first, std::size_t count, Direction);

/// The vectors that start at items first, first + step and so on, short of `end`. There is at least one.
struct Walk {
  std::size_t first, end, step;
};

VANTAGE_INLINE Walk walk_over(std::size_t first, std::size_t count, Direction direction) {
  const auto step = static_cast<std::size_t>(direction);
  return direction == Direction::forwards ? Walk{first, first + count, step}
                                          : Walk{first + count - width, first - width, step};
}

/// A CPU first matches loads with earlier stores by their place in a page. So where an SoA output lies just after an
/// input in that sense, as it does when arrays of 2^n items are allocated in turn, going forwards makes each vector
/// wait for the one before. One array stands for all the outputs, which come last.
VANTAGE_INLINE Direction best_direction(const Stream* streams) {
  constexpr std::uintptr_t near = 256;
  const Stream* out = streams;
  while (!out->written) ++out;
  if (!is_soa(*out)) return Direction::forwards;
  int lead = 0;
  for (const Stream* in = streams; in != out; ++in) {
    for (std::size_t c = 0; is_soa(*in) && c < in->words; ++c) {
      const std::uintptr_t gap = address_of(*out, 0) - address_of(*in, c);
      lead += int{(gap - 1) % page < near} - int{~gap % page < near};
    }
  }
  return lead > 0 ? Direction::backwards : Direction::forwards;
}

}  // namespace vantage::VANTAGE_ISA::driver
