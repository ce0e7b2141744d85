// Runs cases under Google Benchmark, holding one case's data at a time.
#pragma once

#include <map>

#include "suite/harness/standing.hpp"

namespace benchmark {
class State;
}

namespace vantage::bench {

class Runner {
 public:
  struct Rules {
    std::size_t rounds;   ///< Of the race. 0 for none.
    double seconds_each;  ///< See RaceRules.
    std::size_t fewest_contenders;
  };

  explicit Runner(const Rules& rules) : rules_(rules) {}

  /// The body of a benchmark. A contender is checked before it is first timed.
  void run(const Case&, const Contender&, benchmark::State&);
  /// Races those contenders of the open case that have run, and frees its data.
  void close_case();

  const std::vector<Outcome>& outcomes() const { return outcomes_; }
  /// Why each benchmark failed, by its name.
  const std::map<std::string, std::string>& failures() const { return failures_; }

 private:
  double checked_error(const Contender&);

  Rules rules_;
  const Case* open_ = nullptr;
  std::unique_ptr<Workload> data_;
  std::map<const Contender*, double> errors_;  ///< Of all that have passed their check.
  std::vector<Outcome> outcomes_;
  std::map<std::string, std::string> failures_;
};

}  // namespace vantage::bench
