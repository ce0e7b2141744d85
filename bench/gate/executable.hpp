#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "benchmark_output.hpp"
#include "process.hpp"

namespace vantage::gate {

/// How each benchmark process is run.
struct RunSettings {
  /// Shorter than a scheduler's time slice, so that some repetitions run undisturbed on a busy machine.
  Seconds min_time{0.001};
  /// Enough in all for caches and branch predictors to settle.
  int repetitions = 20;
  Seconds timeout{60};
  Clock clock = Clock::automatic;
  /// The user's own arguments, given to every process.
  std::vector<std::string> arguments;
};

/// A Google Benchmark program. Its methods throw BenchmarkError, with a message that begins with the program's role.
class Executable {
 public:
  /// `role` is "base" or "candidate". `runner` must outlive this object.
  Executable(std::string role, const std::filesystem::path& path, RunSettings settings, ProcessRunner& runner);

  /// The names that match Google Benchmark filter `filter`, in the program's order, duplicates included.
  std::vector<std::string> list(const std::string& filter);

  /// Times one benchmark in a fresh process.
  Seconds time(const std::string& name);

 private:
  ProcessResult run(const std::vector<std::string>& flags);
  std::vector<std::string> printed_lines(const std::string& filter);

  std::string role_;
  std::filesystem::path path_;
  RunSettings settings_;
  ProcessRunner& runner_;
  ScratchDirectory scratch_;
};

}  // namespace vantage::gate
