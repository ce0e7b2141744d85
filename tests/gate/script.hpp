#pragma once

#include <cstdint>
#include <iomanip>
#include <istream>
#include <ostream>
#include <string>
#include <vector>

namespace vantage::gate::test {

enum class Act : std::uint8_t {
  time,
  time_in_milliseconds,
  time_in_threads,
  time_as_aggregates,
  time_with_odd_counters,
  print_banner,  ///< Prints `text` at start-up, and registers nothing.
  write_report,  ///< Writes `text` in place of Google Benchmark's report.
  report_error,
  crash,
  hang,
  terminate_gate,
  exit_with_3,
};

/// One benchmark of scripted-benchmark.
struct Scripted {
  std::string name;
  /// The manual time that successive processes report, in a cycle.
  std::vector<double> seconds = {1};
  Act act = Act::time;
  std::string text = {};
};

inline std::ostream& operator<<(std::ostream& out, const Scripted& entry) {
  out << std::quoted(entry.name) << ' ' << static_cast<int>(entry.act) << ' ' << std::quoted(entry.text) << ' '
      << entry.seconds.size();
  for (const double time : entry.seconds) out << ' ' << time;
  return out << '\n';
}

inline std::istream& operator>>(std::istream& in, Scripted& entry) {
  int act = 0;
  std::size_t count = 0;
  in >> std::quoted(entry.name) >> act >> std::quoted(entry.text) >> count;
  entry.act = static_cast<Act>(act);
  entry.seconds.resize(count);
  for (double& time : entry.seconds) in >> time;
  return in;
}

}  // namespace vantage::gate::test
