#include "suite/harness/race.hpp"

#include <algorithm>

namespace vantage::bench {
namespace {

/// Long beside the clock's resolution, and short beside a scheduler's time slice.
constexpr double lap_seconds = 150e-6;
/// A lap this long has averaged out the noise by itself.
constexpr double long_lap_seconds = 0.1;

struct Entrant {
  std::size_t iterations, laps;
  bool warms_up;
  std::vector<double> samples;
};

Entrant size_up(const Lap& lap, const RaceRules& rules) {
  std::size_t iterations = rules.cycle;
  double seconds = 0;
  for (;; iterations *= 2) {
    seconds = lap(iterations);
    // A second look, in case the first was interrupted.
    if (seconds >= lap_seconds && seconds < rules.seconds_each / 4) seconds = std::min(seconds, lap(iterations));
    if (seconds >= lap_seconds) break;
  }
  const auto affordable = static_cast<std::size_t>(rules.seconds_each / seconds);
  const std::size_t fewest_laps = seconds < long_lap_seconds ? 3 : 1;
  const double each = seconds / static_cast<double>(iterations);
  return {iterations, std::min(rules.rounds, std::max(affordable, fewest_laps)), each < 2 * lap_seconds, {each}};
}

}  // namespace

std::vector<double> race(std::span<const Lap> contenders, const RaceRules& rules) {
  std::vector<Entrant> entrants;
  entrants.reserve(contenders.size());
  for (const Lap& lap : contenders) entrants.push_back(size_up(lap, rules));

  for (std::size_t round = 0; round < rules.rounds; ++round) {
    for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
      // Backwards in every other round, so that nobody always follows the same rival.
      const std::size_t who = round % 2 == 0 ? turn : contenders.size() - 1 - turn;
      Entrant& entrant = entrants[who];
      if (round * entrant.laps % rules.rounds >= entrant.laps) continue;
      if (entrant.warms_up) contenders[who](1);
      entrant.samples.push_back(contenders[who](entrant.iterations) / static_cast<double>(entrant.iterations));
    }
  }

  std::vector<double> times;
  times.reserve(entrants.size());
  for (const Entrant& entrant : entrants) times.push_back(steady_time(entrant.samples));
  return times;
}

double steady_time(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 10];
}

}  // namespace vantage::bench
