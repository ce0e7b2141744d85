// Timing contenders against each other on a machine whose speed drifts.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace vantage::bench {

/// Runs a contender this many times, and returns the seconds that it took.
using Lap = std::function<double(std::size_t iterations)>;

struct RaceRules {
  std::size_t rounds;
  double seconds_each;  ///< A contender whose laps would take longer in all sits out some rounds.
  std::size_t cycle;    ///< Each lap is a multiple of this many iterations.
};

/// Each contender's seconds for one iteration. All take a short lap in every round, so they meet the same conditions.
std::vector<double> race(std::span<const Lap> contenders, const RaceRules&);

/// The sample a tenth of the way up. Other work on the machine only adds time, so the low end is the steady one, and
/// one lucky sample does not decide it.
double steady_time(std::vector<double> samples);

}  // namespace vantage::bench
