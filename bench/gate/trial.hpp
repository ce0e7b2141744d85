#pragma once

#include <chrono>
#include <cstddef>
#include <vector>

namespace vantage::gate {

using Seconds = std::chrono::duration<double>;

/// One benchmark's time per iteration in two processes that ran back to back. Both times are positive.
struct Pair {
  Seconds base;
  Seconds candidate;
};

/// What the pairs must show. A slowdown is candidate / base - 1, so 0.05 is 5% slower.
struct Criteria {
  double threshold = 0.05;
  /// The greatest chance that one round calls any benchmark slow that is not, or clears a given one that is.
  double risk = 0.05;
  /// The pairs after which a round gives up.
  std::size_t max_pairs = 100;
};

/// Medians over one round, with confidence bounds on the slowdown (infinite while the pairs are too few).
struct Estimate {
  Seconds base;
  Seconds candidate;
  double slowdown;
  double lower;
  double upper;
};

/// Decides whether one benchmark has slowed, from pairs that are fed to it for as long as it is `open()`.
///
/// A round ends when a confidence bound clears the threshold. A first round that finds a slowdown is followed by a
/// second on fresh pairs, and only their agreement is a regression.
class Trial {
 public:
  enum class State { first_round, second_round, passed, regressed, rounds_disagree, out_of_pairs };

  /// `benchmark_count` is the number of trials that share the risk of a false alarm.
  Trial(const Criteria& criteria, std::size_t benchmark_count);

  /// Requires `open()`.
  void add(const Pair& pair);

  State state() const { return state_; }
  bool open() const { return state_ == State::first_round || state_ == State::second_round; }
  /// The pairs of each round that has any, in the order they were added.
  const std::vector<std::vector<Pair>>& rounds() const { return rounds_; }
  /// The estimate from the latest round. Requires at least one pair.
  Estimate estimate() const;

 private:
  Criteria criteria_;
  double false_alarm_risk_;
  State state_ = State::first_round;
  std::vector<std::vector<Pair>> rounds_;
};

}  // namespace vantage::gate
