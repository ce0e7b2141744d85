#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "trial.hpp"

namespace vantage::gate {

/// Which of Google Benchmark's two times is compared.
enum class Clock : std::uint8_t {
  automatic,  ///< CPU time, unless the benchmark was registered with UseRealTime or UseManualTime.
  cpu,
  real,
};

/// A benchmark program misbehaved. The message completes a sentence whose subject is the program.
struct BenchmarkError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The benchmark called SkipWithMessage.
struct BenchmarkSkipped : BenchmarkError {
  using BenchmarkError::BenchmarkError;
};

/// The time per iteration of benchmark `name` in Google Benchmark's JSON report: its fastest repetition, or the median
/// if it reports aggregates only. Throws BenchmarkError unless there is a positive time and no reported error.
Seconds read_time(std::string_view report, const std::string& name, Clock clock);

}  // namespace vantage::gate
