#include "suite/harness/runner.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "suite/harness/floor.hpp"
#include "suite/harness/race.hpp"

namespace vantage::bench {
namespace {

double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace

double Runner::checked_error(const Contender& who) {
  if (const auto known = errors_.find(&who); known != errors_.end()) return known->second;
  double error = 0;
  for (std::size_t step = 0; who.role != Role::floor && step < open_->checked_steps; ++step) {
    data_->reset();
    who.run(*data_, step);
    error = std::max(error, data_->check(who, step));
  }
  return errors_[&who] = error;
}

void Runner::run(const Case& of, const Contender& who, benchmark::State& state) {
  if (open_ != &of) close_case();
  try {
    if (data_ == nullptr) {
      // The scalar back end builds frusta as six plain planes, which would slow every other back end's culls.
      require(use_backend(backends().back()));
      data_ = of.prepare();
    }
    open_ = &of;
    require(use_backend(who.isa));
    state.counters["error"] = checked_error(who);
    std::size_t step = 0;
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(of.cycle))) {
      for (const std::size_t end = step + of.cycle; step < end; ++step) who.run(*data_, step);
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(step * of.items));
  } catch (const std::exception& failure) {
    errors_.erase(&who);
    failures_[of.name() + "/" + who.name] = failure.what();
    state.SkipWithError(failure.what());
  }
}

void Runner::close_case() {
  if (open_ == nullptr) return;
  const Case& of = *std::exchange(open_, nullptr);
  const std::unique_ptr<Workload> data = std::move(data_);

  Outcome outcome{&of, {}, bytes_moved(data->traffic)};
  std::vector<Lap> laps;
  for (const Contender& who : of.contenders) {
    if (!errors_.contains(&who)) continue;
    outcome.timings.push_back({&who, 0, errors_[&who]});
    laps.emplace_back([&who, &data, step = std::size_t{0}, depth = std::size_t{0}](std::size_t iterations) mutable {
      require(use_backend(who.isa));
      // Where spilled vectors fall in a page can change a loop's time by a fifth, so each lap has another stack depth.
      depth = (depth + 1072) % 4096;
      benchmark::DoNotOptimize(__builtin_alloca(depth + 16));
      // CPU time leaves out a wait for the core. The wall clock is the shorter when threads share the work.
      const double cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID), wall = seconds_on(CLOCK_MONOTONIC);
      for (const std::size_t end = step + iterations; step < end; ++step) who.run(*data, step);
      const double elapsed = seconds_on(CLOCK_MONOTONIC) - wall;
      return std::min(elapsed, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu);
    });
  }
  // Google Benchmark comes back to a case when it is asked to shuffle.
  auto earlier = std::find_if(outcomes_.begin(), outcomes_.end(), [&](const Outcome& o) { return o.of == &of; });
  if (earlier != outcomes_.end() && earlier->timings.size() == laps.size()) return;
  if (rules_.rounds == 0 || laps.size() < rules_.fewest_contenders) return;
  if (earlier != outcomes_.end()) outcomes_.erase(earlier);

  const std::vector<double> seconds = race(laps, {rules_.rounds, rules_.seconds_each, of.cycle});
  for (std::size_t i = 0; i < laps.size(); ++i) {
    outcome.timings[i].ns_per_item = seconds[i] * 1e9 / static_cast<double>(of.items);
  }
  outcomes_.push_back(outcome);
}

}  // namespace vantage::bench
