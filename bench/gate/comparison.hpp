#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "executable.hpp"
#include "trial.hpp"

namespace vantage::gate {

/// What to compare, and how.
struct Plan {
  std::filesystem::path base;
  std::filesystem::path candidate;
  std::string filter = ".";
  Criteria criteria;
  RunSettings run;
  /// No pair is started after this long.
  std::optional<Seconds> time_limit;
};

/// What became of one benchmark. Of the verdicts present, the last in this order decides the exit code.
enum class Verdict { added, removed, skipped, pass, unsure, regression, error };

enum class ExitCode { pass = 0, regression = 1, error = 2, unsure = 3 };

/// Names and details are the programs' own bytes; each report makes them safe for its format.
struct CaseResult {
  std::string name;
  Verdict verdict;
  /// The reason for an error, a skip or doubt.
  std::string detail = {};
  std::optional<Estimate> estimate = {};
  std::vector<std::vector<Pair>> rounds = {};

  std::size_t pair_count() const;
};

struct Comparison {
  Plan plan;
  /// The base's benchmarks in its order, then the added ones.
  std::vector<CaseResult> cases = {};
  /// Why nothing could be compared. Empty otherwise.
  std::string error = {};
  Seconds elapsed{};

  /// One of pass, unsure, regression and error.
  Verdict verdict() const;
  ExitCode exit_code() const;
};

struct Progress {
  std::size_t settled;
  std::size_t total;
  std::size_t pairs;
};

/// Runs the plan, calling `on_progress` after every pair. Failures of the programs are part of the result.
Comparison compare(const Plan& plan, const std::function<void(const Progress&)>& on_progress);

}  // namespace vantage::gate
