#include "statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

namespace vantage::gate {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// Each value falls on either side of the true median like a fair coin. These are the biased coins it is tested
// against: the last ends a clear case in a few values, the first finds a shift buried in noise.
constexpr std::array biases{0.65, 0.8, 0.9, 0.99};

// The mean likelihood ratio of the biased coins to the fair one. Under the fair coin it is a martingale that starts at
// 1, so by Ville's inequality it ever reaches 1 / risk with a chance of at most `risk`.
double evidence(std::size_t agreeing, std::size_t dissenting) {
  double sum = 0;
  for (const double bias : biases) {
    sum += std::exp(static_cast<double>(agreeing) * std::log(2 * bias) +
                    static_cast<double>(dissenting) * std::log(2 * (1 - bias)));
  }
  return sum / biases.size();
}

// The bound is the rank-th value from its end of the sorted sample. Rank 0 means that there is no bound yet.
std::size_t bound_rank(std::size_t count, double risk) {
  std::size_t rank = 0;
  while (2 * rank < count && evidence(count - rank, rank) * risk >= 1) ++rank;
  return rank;
}

double nth_smallest(std::span<const double> values, std::size_t index) {
  std::vector<double> copy(values.begin(), values.end());
  std::nth_element(copy.begin(), copy.begin() + static_cast<std::ptrdiff_t>(index), copy.end());
  return copy[index];
}

}  // namespace

double median(std::span<const double> values) {
  return (nth_smallest(values, (values.size() - 1) / 2) + nth_smallest(values, values.size() / 2)) / 2;
}

double median_lower_bound(std::span<const double> values, double risk) {
  const std::size_t rank = bound_rank(values.size(), risk);
  return rank == 0 ? -infinity : nth_smallest(values, rank - 1);
}

double median_upper_bound(std::span<const double> values, double risk) {
  const std::size_t rank = bound_rank(values.size(), risk);
  return rank == 0 ? infinity : nth_smallest(values, values.size() - rank);
}

}  // namespace vantage::gate
