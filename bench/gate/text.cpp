#include "text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <sstream>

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
  std::ostringstream text;
  text << std::fixed << std::setprecision(value < 10 ? 2 : 1) << value << ' ' << units[unit];
  return text.str();
}

std::string format_change(double slowdown) {
  if (std::isinf(slowdown)) return "?";
  std::ostringstream text;
  text << std::showpos << std::fixed << std::setprecision(1) << 100 * slowdown << '%';
  return text.str();
}

std::string format_bounds(const Estimate& estimate) {
  return format_change(estimate.lower) + " to " + format_change(estimate.upper);
}

std::string format_totals(const Comparison& comparison) {
  std::ostringstream text;
  const char* separator = "";
  for (int rank = static_cast<int>(Verdict::error); rank >= 0; --rank) {
    const auto verdict = static_cast<Verdict>(rank);
    const auto count = std::ranges::count(comparison.cases, verdict, &CaseResult::verdict);
    if (count == 0) continue;
    text << separator << count << ' ' << verdict_name(verdict);
    separator = ", ";
  }
  if (comparison.cases.empty()) text << "no benchmarks";
  text << " (threshold " << 100 * comparison.plan.criteria.threshold << "%, " << format_time(comparison.elapsed) << ')';
  return text.str();
}

std::string explain(const CaseResult& result) {
  if (!result.estimate) return printable(result.detail);
  const Estimate& estimate = *result.estimate;
  return format_time(estimate.base) + " became " + format_time(estimate.candidate) + ", " +
         format_change(estimate.slowdown) + " (" + format_bounds(estimate) + ")" +
         (result.detail.empty() ? "" : ": " + printable(result.detail));
}

}  // namespace vantage::gate
