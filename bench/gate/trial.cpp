#include "trial.hpp"

#include "statistics.hpp"

namespace vantage::gate {

// Any one benchmark can raise a false alarm, so they split that risk. A wrong pass needs the slow benchmark itself to
// be misjudged, so the upper bound is not widened.
Trial::Trial(const Criteria& criteria, std::size_t benchmark_count)
    : criteria_(criteria), false_alarm_risk_(criteria.risk / static_cast<double>(benchmark_count)) {}

void Trial::add(const Pair& pair) {
  const bool confirming = state_ == State::second_round;
  rounds_.resize(confirming ? 2 : 1);
  rounds_.back().push_back(pair);

  const Estimate now = estimate();
  if (now.lower > criteria_.threshold) {
    state_ = confirming ? State::regressed : State::second_round;
  } else if (now.upper < criteria_.threshold) {
    state_ = confirming ? State::rounds_disagree : State::passed;
  } else if (rounds_.back().size() >= criteria_.max_pairs) {
    state_ = State::out_of_pairs;
  }
}

Estimate Trial::estimate() const {
  std::vector<double> base, candidate, slowdowns;
  for (const Pair& pair : rounds_.back()) {
    base.push_back(pair.base.count());
    candidate.push_back(pair.candidate.count());
    slowdowns.push_back(pair.candidate / pair.base - 1);
  }
  return {.base = Seconds(median(base)),
          .candidate = Seconds(median(candidate)),
          .slowdown = median(slowdowns),
          .lower = median_lower_bound(slowdowns, false_alarm_risk_),
          .upper = median_upper_bound(slowdowns, criteria_.risk)};
}

}  // namespace vantage::gate
