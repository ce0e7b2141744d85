// Where to cut some objects in two.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "backends/tables/index.hpp"

namespace vantage {

/// The axis along which objects spread farthest, with their range on it. Of many objects, some evenly spaced runs are
/// enough to choose it by.
inline Cut longest_side(const IndexKernels& steps, const Columns& objects, std::size_t count) {
  constexpr std::size_t runs = 16;
  const bool sampled = count >= 32 * runs * leaf_size;
  Cut longest{0, {0, -1}, 0};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Interval range = steps.range_of(objects.lane(axis), sampled ? leaf_size : count);
    for (std::size_t r = 1; r < runs && sampled; ++r) {
      const Interval more = steps.range_of(objects.lane(axis) + (count - leaf_size) / (runs - 1) * r, leaf_size);
      range = {std::min(range.low, more.low), std::max(range.high, more.high)};
    }
    if (range.high - range.low > longest.between.high - longest.between.low) longest = {axis, range, 0};
  }
  if (sampled) longest.between = steps.range_of(objects.lane(longest.axis), count);
  return longest;
}

/// A cut across the longest side that sends exactly `left` of `count` objects left. It closes in on that rank only
/// until the objects still in doubt are too few, or too close together, for their order to matter.
inline Cut find_cut(const IndexKernels& steps, const Columns& objects, std::size_t count, std::size_t left) {
  Cut cut = longest_side(steps, objects, count);
  auto& [low, high] = cut.between;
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
