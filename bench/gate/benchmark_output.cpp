#include "benchmark_output.hpp"

#include <utf8.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <vector>

namespace vantage::gate {
namespace {

using nlohmann::json;

// Google Benchmark's reports are not quite JSON: strings hold raw bytes, and counters can be NaN or Infinity.
std::string to_strict_json(std::string_view report) {
  const std::string text = utf8::replace_invalid(std::string(report));
  std::string strict;
  bool in_string = false;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view token = rest.substr(0, in_string && rest.front() == '\\' ? 2 : 1);
    std::string replacement(token);
    if (token == "\"") {
      in_string = !in_string;
    } else if (in_string && static_cast<unsigned char>(token.front()) < ' ') {
      const std::string quoted = json(replacement).dump();
      replacement = quoted.substr(1, quoted.size() - 2);
    } else if (!in_string) {
      for (const std::string_view special : {"NaN", "-NaN", "Infinity", "-Infinity"}) {
        if (!rest.starts_with(special)) continue;
        token = special;
        replacement = "null";
      }
    }
    strict += replacement;
    rest.remove_prefix(token.size());
  }
  return strict;
}

// The report does not say which clock a benchmark chose, but its name does: NAME[/real_time|/manual_time][/threads:N].
bool chose_real_time(std::string_view name) {
  const std::size_t last_part = name.rfind('/');
  if (last_part != name.npos && name.substr(last_part).starts_with("/threads:")) name = name.substr(0, last_part);
  return name.ends_with("/real_time") || name.ends_with("/manual_time");
}

Seconds time_of(const json& row, const char* field) {
  static const std::map<std::string, double> units{{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
  const std::string unit = row.at("time_unit");
  if (!units.contains(unit)) throw BenchmarkError("reported an unknown time unit: " + unit);
  const json& value = row.at(field);
  const Seconds time(value.is_number() ? value.get<double>() * units.at(unit) : 0);
  if (time <= Seconds::zero()) throw BenchmarkError(std::string("reported a ") + field + " that is not positive");
  return time;
}

Seconds fastest_time(const json& rows, const std::string& name, const char* field) {
  std::vector<Seconds> times;
  for (const json& row : rows) {
    if (row.at("run_name") != name) continue;
    if (row.value("error_occurred", false))
      throw BenchmarkError("reported an error: " + row.value("error_message", ""));
    if (row.value("skipped", false)) throw BenchmarkSkipped("skipped it: " + row.value("skip_message", ""));
    // A median is never below the fastest repetition, so it counts only where the repetitions are left out.
    if (row.at("run_type") == "iteration" || row.at("aggregate_name") == "median") times.push_back(time_of(row, field));
  }
  if (times.empty()) throw BenchmarkError("reported no time for it");
  // Other work on the machine only ever adds time.
  return *std::min_element(times.begin(), times.end());
}

}  // namespace

Seconds read_time(std::string_view report, const std::string& name, Clock clock) {
  if (report.empty()) throw BenchmarkError("listed it but wrote no result (is it part of a name with a line break?)");
  const bool real = clock == Clock::real || (clock == Clock::automatic && chose_real_time(name));
  try {
    return fastest_time(json::parse(to_strict_json(report)).at("benchmarks"), utf8::replace_invalid(name),
                        real ? "real_time" : "cpu_time");
  } catch (const json::exception& error) {
    throw BenchmarkError(std::string("wrote a report that cannot be read: ") + error.what());
  }
}

}  // namespace vantage::gate
