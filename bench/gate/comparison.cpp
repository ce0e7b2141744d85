#include "comparison.hpp"

#include <algorithm>
#include <random>
#include <set>

namespace vantage::gate {
namespace {

// A benchmark that both programs have, while it is being measured.
struct Contest {
  CaseResult* result;
  Trial trial;

  bool open() const { return result->verdict == Verdict::unsure && trial.open(); }
};

// Every name once. Those to be measured start as unsure.
std::vector<CaseResult> match_names(const std::vector<std::string>& base, const std::vector<std::string>& candidate) {
  const std::multiset<std::string> in_base(base.begin(), base.end());
  const std::multiset<std::string> in_candidate(candidate.begin(), candidate.end());
  std::vector<CaseResult> cases;
  std::set<std::string> seen;
  for (const auto* names : {&base, &candidate}) {
    for (const std::string& name : *names) {
      if (!seen.insert(name).second) continue;
      if (!in_base.contains(name)) {
        cases.push_back({name, Verdict::added});
      } else if (!in_candidate.contains(name)) {
        cases.push_back({name, Verdict::removed});
      } else if (in_base.count(name) > 1 || in_candidate.count(name) > 1) {
        cases.push_back({name, Verdict::error, "several benchmarks have this name, so they cannot be paired"});
      } else {
        cases.push_back({name, Verdict::unsure});
      }
    }
  }
  return cases;
}

void conclude(const Trial& trial, CaseResult& result) {
  result.rounds = trial.rounds();
  if (result.verdict != Verdict::unsure) return;
  if (!result.rounds.empty()) result.estimate = trial.estimate();
  switch (trial.state()) {
    case Trial::State::passed:
      result.verdict = Verdict::pass;
      break;
    case Trial::State::regressed:
      result.verdict = Verdict::regression;
      break;
    case Trial::State::rounds_disagree:
      result.detail = "the first round found a slowdown and the second found none";
      break;
    case Trial::State::out_of_pairs:
      result.detail = "too noisy, or too near the threshold, to tell within --max-pairs";
      break;
    case Trial::State::first_round:
    case Trial::State::second_round:
      result.detail = "still in doubt at --time-limit";
      break;
  }
}

class Comparer {
 public:
  explicit Comparer(const Plan& plan)
      : plan_(plan),
        base_("base", plan.base, plan.run, runner_),
        candidate_("candidate", plan.candidate, plan.run, runner_) {}

  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  std::vector<CaseResult> find_cases() {
    const std::vector<std::string> base = base_.list(plan_.filter);
    const std::vector<std::string> candidate = candidate_.list(plan_.filter);
    if (base.empty() && candidate.empty()) {
      throw BenchmarkError("neither program lists a benchmark for the filter '" + plan_.filter +
                           "': is it a valid expression, and are they Google Benchmark programs?");
    }
    return match_names(base, candidate);
  }

  // Each sweep gives every open case one pair, which spreads a burst of noise thinly over all of them.
  void measure(std::vector<CaseResult>& cases, const std::function<void(const Progress&)>& on_progress) {
    const auto wanted = [](const CaseResult& result) { return result.verdict == Verdict::unsure; };
    const auto total = static_cast<std::size_t>(std::count_if(cases.begin(), cases.end(), wanted));
    std::vector<Contest> contests;
    for (CaseResult& result : cases) {
      if (wanted(result)) contests.push_back({&result, Trial(plan_.criteria, total)});
    }

    Progress progress{.settled = 0, .total = total, .pairs = 0};
    while (progress.settled < total && has_time()) {
      std::shuffle(contests.begin(), contests.end(), random_);
      for (Contest& contest : contests) {
        if (!contest.open() || !has_time()) continue;
        add_pair(contest);
        ++progress.pairs;
        if (!contest.open()) ++progress.settled;
        on_progress(progress);
      }
    }
    for (const Contest& contest : contests) conclude(contest.trial, *contest.result);
  }

 private:
  bool has_time() const { return !plan_.time_limit || elapsed() < *plan_.time_limit; }

  // The coin toss makes drift and any advantage of running second favour neither program.
  void add_pair(Contest& contest) {
    CaseResult& result = *contest.result;
    const bool base_first = std::bernoulli_distribution()(random_);
    Pair pair{};
    std::string skip;
    for (const bool is_base : {base_first, !base_first}) {
      try {
        (is_base ? pair.base : pair.candidate) = (is_base ? base_ : candidate_).time(result.name);
      } catch (const BenchmarkSkipped& skipped) {
        skip = skipped.what();  // The other program still runs: a skip must not hide its crash.
      } catch (const BenchmarkError& error) {
        result.verdict = Verdict::error;
        result.detail = error.what();
        return;
      }
    }
    if (skip.empty()) return contest.trial.add(pair);
    result.verdict = Verdict::skipped;
    result.detail = skip;
  }

  const Plan& plan_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mt19937 random_{std::random_device()()};
  ProcessRunner runner_;
  Executable base_;
  Executable candidate_;
};

Verdict gravest_verdict(const std::vector<CaseResult>& cases) {
  Verdict gravest = Verdict::added;
  for (const CaseResult& result : cases) gravest = std::max(gravest, result.verdict);
  return gravest;
}

}  // namespace

std::size_t CaseResult::pair_count() const {
  std::size_t count = 0;
  for (const auto& round : rounds) count += round.size();
  return count;
}

Verdict Comparison::verdict() const { return error.empty() ? gravest_verdict(cases) : Verdict::error; }

ExitCode Comparison::exit_code() const {
  switch (verdict()) {
    case Verdict::pass:
      return ExitCode::pass;
    case Verdict::regression:
      return ExitCode::regression;
    case Verdict::unsure:
      return ExitCode::unsure;
    default:
      return ExitCode::error;
  }
}

Comparison compare(const Plan& plan, const std::function<void(const Progress&)>& on_progress) {
  Comparison comparison{plan};
  Comparer comparer(plan);
  try {
    comparison.cases = comparer.find_cases();
    comparer.measure(comparison.cases, on_progress);
    if (gravest_verdict(comparison.cases) < Verdict::pass) {
      comparison.error = "the two programs have no benchmark in common that both of them run";
    }
  } catch (const BenchmarkError& error) {
    comparison.error = std::string("cannot list the benchmarks: ") + error.what();
  }
  comparison.elapsed = comparer.elapsed();
  return comparison;
}

}  // namespace vantage::gate
