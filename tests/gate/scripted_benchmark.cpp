// A real Google Benchmark program whose benchmarks and times come from the file <argv[0]>.script, so that the gate
// meets the library's own flags, filters and reports, and yet no test depends on a clock.
#include <benchmark/benchmark.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <limits>

#include "script.hpp"

namespace {

using vantage::gate::test::Act;
using vantage::gate::test::Scripted;

std::filesystem::path program;
std::string report_path;

// Adds this process to runs.log, and returns how many of the same program ran this benchmark before it.
std::size_t log_run(std::size_t index) {
  const auto log = program.parent_path() / "runs.log";
  const std::string entry = program.filename().string() + ' ' + std::to_string(index);
  std::size_t earlier = 0;
  std::ifstream in(log);
  for (std::string line; std::getline(in, line);) earlier += line == entry ? 1U : 0U;
  std::ofstream(log, std::ios::app) << entry << '\n';
  return earlier;
}

void play(benchmark::State& state, const Scripted& entry, std::size_t index) {
  static const std::size_t turn = log_run(index);
  switch (entry.act) {
    case Act::crash:
      std::cerr << entry.text << '\n';
      std::abort();
    case Act::terminate_gate:
      kill(getppid(), SIGTERM);
      [[fallthrough]];
    case Act::hang:
      for (;;) pause();
    case Act::exit_with_3:
      std::_Exit(3);
    case Act::write_report:
      std::ofstream(report_path) << entry.text;
      std::_Exit(0);
    case Act::report_error:
      state.SkipWithError(entry.text.c_str());
      return;
    case Act::time_with_odd_counters:
      state.counters["a"] = std::numeric_limits<double>::quiet_NaN();
      state.counters["b"] = -std::numeric_limits<double>::infinity();
      break;
    default:
      break;
  }
  for ([[maybe_unused]] auto _ : state) state.SetIterationTime(entry.seconds[turn % entry.seconds.size()]);
}

void register_script() {
  std::ifstream script(program.string() + ".script");
  std::size_t index = 0;
  for (Scripted entry; script >> entry; ++index) {
    if (entry.act == Act::print_banner) {
      std::cout << entry.text << '\n';
      continue;
    }
    auto* registered = benchmark::RegisterBenchmark(entry.name.c_str(), play, entry, index)->UseManualTime();
    if (entry.act == Act::time_in_milliseconds) registered->Unit(benchmark::kMillisecond);
    if (entry.act == Act::time_in_threads) registered->Threads(2);
    if (entry.act == Act::time_as_aggregates) registered->Repetitions(3)->ReportAggregatesOnly();
  }
}

}  // namespace

int main(int argc, char** argv) {
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  program = argv[0];
  std::ofstream arguments(program.string() + ".arguments");
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    arguments << argument << std::endl;  // NOLINT(performance-avoid-endl): some acts never return.
    if (argument.starts_with("--benchmark_out=")) report_path = argument.substr(argument.find('=') + 1);
  }
  register_script();
  benchmark::Initialize(&argc, argv);
  for (int i = 1; i < argc; ++i) {
    if (std::string(argv[i]).starts_with("--benchmark_")) return 1;  // A flag that this version did not accept.
  }
  benchmark::RunSpecifiedBenchmarks();
}
