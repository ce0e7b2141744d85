#include "text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "text/printable.hpp"

namespace vantage::gate {

const char* verdict_name(Verdict verdict) {
  constexpr std::array names{"added", "removed", "skipped", "pass", "unsure", "regression", "error"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string format_time(Seconds time) {
  constexpr std::array units{"s", "ms", "us", "ns"};
  double value = time.count();
  std::size_t unit = 0;
  for (; value < 1 && unit + 1 < units.size(); ++unit) value *= 1000;
  return std::format("{:.{}f} {}", value, value < 10 ? 2 : 1, units[unit]);
}

std::string format_change(double slowdown) {
  return std::isinf(slowdown) ? "?" : std::format("{:+.1f}%", 100 * slowdown);
}

std::string format_bounds(const Estimate& estimate) {
  return format_change(estimate.lower) + " to " + format_change(estimate.upper);
}

std::string format_totals(const Comparison& comparison) {
  std::string counts;
  for (int rank = static_cast<int>(Verdict::error); rank >= 0; --rank) {
    const auto verdict = static_cast<Verdict>(rank);
    const auto count = std::ranges::count(comparison.cases, verdict, &CaseResult::verdict);
    if (count != 0) counts += std::format("{}{} {}", counts.empty() ? "" : ", ", count, verdict_name(verdict));
  }
  return std::format("{} (threshold {:g}%, {})", counts.empty() ? "no benchmarks" : counts,
                     100 * comparison.plan.criteria.threshold, format_time(comparison.elapsed));
}

std::string explain(const CaseResult& result) {
  if (!result.estimate) return printable(result.detail);
  const Estimate& estimate = *result.estimate;
  return format_time(estimate.base) + " became " + format_time(estimate.candidate) + ", " +
         format_change(estimate.slowdown) + " (" + format_bounds(estimate) + ")" +
         (result.detail.empty() ? "" : ": " + printable(result.detail));
}

}  // namespace vantage::gate
