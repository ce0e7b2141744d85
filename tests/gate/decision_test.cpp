#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>
#include <utility>

#include "statistics.hpp"
#include "trial.hpp"

namespace vantage::gate {
namespace {

using State = Trial::State;

TEST(Median, TakesTheMiddleOfOddAndEvenCounts) {
  EXPECT_EQ(median(std::vector<double>{7}), 7);
  EXPECT_EQ(median(std::vector<double>{9, 1, 4}), 4);
  EXPECT_EQ(median(std::vector<double>{100, 2, 1, 4}), 3);
}

TEST(MedianBounds, NeedSixValuesAtFivePercent) {
  std::vector<double> values{3, 1, 4, 5, 2};
  EXPECT_EQ(median_lower_bound(values, 0.05), -INFINITY);
  EXPECT_EQ(median_upper_bound(values, 0.05), INFINITY);
  values.push_back(6);
  EXPECT_EQ(median_lower_bound(values, 0.05), 1);
  EXPECT_EQ(median_upper_bound(values, 0.05), 6);
}

// Exact, not sampled: follows the distribution of the number of values below the true median, and adds up the paths on
// which the bound passes it at any look.
TEST(MedianBounds, KeepTheirRiskOverEveryLook) {
  for (const double risk : {0.05, 0.0125, 0.001}) {
    std::vector<double> chance_of_below{1};
    std::vector<double> ranks;
    double ever_wrong = 0;
    while (ranks.size() < 300) {
      ranks.push_back(static_cast<double>(ranks.size()));
      chance_of_below.push_back(0);
      for (std::size_t below = ranks.size(); below > 0; --below) {
        chance_of_below[below] = (chance_of_below[below] + chance_of_below[below - 1]) / 2;
      }
      chance_of_below[0] /= 2;
      const double bound = median_lower_bound(ranks, risk);
      for (std::size_t below = 0; static_cast<double>(below) <= bound; ++below) {
        ever_wrong += std::exchange(chance_of_below[below], 0);
      }
      ASSERT_EQ(median_upper_bound(ranks, risk), ranks.back() - bound);
    }
    EXPECT_LE(ever_wrong, risk);
    EXPECT_GT(ever_wrong, risk / 2) << "the bound is needlessly wide";
  }
}

Pair pair_of(double ratio) { return {Seconds(1), Seconds(ratio)}; }

std::size_t pairs_until_state_changes(Trial& trial, double ratio) {
  std::size_t pairs = 0;
  for (const State before = trial.state(); trial.state() == before; ++pairs) trial.add(pair_of(ratio));
  return pairs;
}

TEST(Trial, PassesAClearCaseInSixPairsHoweverManyBenchmarksThereAre) {
  for (const std::size_t count : {1U, 1000U}) {
    Trial trial({}, count);
    EXPECT_EQ(pairs_until_state_changes(trial, 1.04), 6U);
    EXPECT_EQ(trial.state(), State::passed);
  }
}

TEST(Trial, AsksMoreEvidenceOfASlowdownAmongMoreBenchmarks) {
  for (const auto& [count, pairs] : std::map<std::size_t, std::size_t>{{1, 6}, {4, 8}, {1000, 17}}) {
    Trial trial({}, count);
    EXPECT_EQ(pairs_until_state_changes(trial, 1.06), pairs);
    EXPECT_EQ(trial.state(), State::second_round);
    EXPECT_EQ(pairs_until_state_changes(trial, 1.06), pairs) << "the second round starts afresh";
    EXPECT_EQ(trial.state(), State::regressed);
  }
}

TEST(Trial, DoesNotFailOnOneRound) {
  Trial trial({}, 4);
  pairs_until_state_changes(trial, 2);
  pairs_until_state_changes(trial, 1);
  EXPECT_EQ(trial.state(), State::rounds_disagree);
}

struct Noise {
  double spread;
  double disturbed_share;
};

// The outcomes of 400 trials on a machine whose speed wanders from pair to pair, and which slows some runs severalfold.
std::map<State, int> simulate(double ratio, Noise noise) {
  std::mt19937 random(2024);
  const auto uniform = [&] { return static_cast<double>(random()) / 0x1p32; };
  const auto jitter = [&] {
    const double factor = 1 + noise.spread * uniform();
    return uniform() < noise.disturbed_share ? factor * (1 + 3 * uniform()) : factor;
  };
  std::map<State, int> outcomes;
  for (int i = 0; i < 400; ++i) {
    Trial trial({}, 4);
    while (trial.open()) {
      const Seconds pace(1 + uniform());
      trial.add({pace * jitter(), pace * ratio * jitter()});
    }
    ++outcomes[trial.state()];
  }
  return outcomes;
}

constexpr Noise shared_machine{.spread = 0.05, .disturbed_share = 0.15};

TEST(Trial, PassesEqualBuildsOnASharedMachine) {
  auto outcomes = simulate(1, shared_machine);
  EXPECT_EQ(outcomes[State::regressed], 0);
  EXPECT_GE(outcomes[State::passed], 396);
}

TEST(Trial, CatchesTenPercentOnASharedMachine) { EXPECT_GE(simulate(1.10, shared_machine)[State::regressed], 390); }

TEST(Trial, SeldomFailsASlowdownOfExactlyTheThreshold) {
  EXPECT_LE(simulate(1.05, shared_machine)[State::regressed], 1);
}

TEST(Trial, AdmitsDoubtOnAHopelessMachine) {
  auto outcomes = simulate(1, {.spread = 2, .disturbed_share = 0.5});
  EXPECT_EQ(outcomes[State::regressed], 0);
  EXPECT_GE(outcomes[State::out_of_pairs], 300);
}

}  // namespace
}  // namespace vantage::gate
