// Where to cut some objects in two.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "backends/tables/index.hpp"

namespace vantage {

/// A cut across the longest side that sends exactly `left` of `count` objects left. It closes in on that rank only
/// until the objects still in doubt are too few, or too close together, for their order to matter.
inline Cut find_cut(const IndexKernels& steps, const Columns& objects, std::size_t count, std::size_t left) {
  Cut cut{0, steps.range_of(objects.lane(0), count), 0};
  auto& [low, high] = cut.between;
  for (std::size_t axis = 1; axis < 3; ++axis) {
    const Interval range = steps.range_of(objects.lane(axis), count);
    if (range.high - range.low > high - low) cut = {axis, range, 0};
  }
  const float close_enough = (high - low) / static_cast<float>(count);
  const std::size_t few_enough = 2 + count / 1024;
  high += std::max(std::abs(high) * 0x1p-22F, FLT_MIN);

  std::size_t below_low = 0;
  std::size_t below_high = count;
  for (unsigned step = 0; below_high - below_low > few_enough && high - low > close_enough; ++step) {
    // Interpolation finds evenly spread objects in a few steps. Aiming a little past the rank brings the farther end
    // in, and halving bounds the steps for any other spread.
    const float past = static_cast<float>(few_enough) * (left - below_low < below_high - left ? 0.25F : -0.25F);
    const float share = (static_cast<float>(left - below_low) + past) / static_cast<float>(below_high - below_low);
    float guess = low + (high - low) * share;
    if ((step >= 4 && step % 2 == 0) || !(low < guess && guess < high)) guess = low + (high - low) / 2;
    if (!(low < guess && guess < high)) break;
    const std::size_t below = steps.count_below(objects.lane(cut.axis), count, guess);
    low = below <= left ? guess : low;
    below_low = below <= left ? below : below_low;
    high = below >= left ? guess : high;
    below_high = below >= left ? below : below_high;
  }
  cut.ties = left - below_low;
  return cut;
}

}  // namespace vantage
