#include <nlohmann/json.hpp>

#include "report.hpp"
#include "text.hpp"

namespace vantage::gate {
namespace {

using nlohmann::json;

json describe(const CaseResult& result) {
  json entry{{"name", result.name}, {"verdict", verdict_name(result.verdict)}, {"rounds", json::array()}};
  if (!result.detail.empty()) entry["detail"] = result.detail;
  if (result.estimate) {
    entry["base_seconds"] = result.estimate->base.count();
    entry["candidate_seconds"] = result.estimate->candidate.count();
    entry["slowdown"] = result.estimate->slowdown;
    entry["lower"] = result.estimate->lower;  // An infinite bound is written as null.
    entry["upper"] = result.estimate->upper;
  }
  for (const auto& round : result.rounds) {
    json& pairs = entry["rounds"].emplace_back(json::array());
    for (const Pair& pair : round) pairs.push_back({pair.base.count(), pair.candidate.count()});
  }
  return entry;
}

}  // namespace

void write_json(const Comparison& comparison, std::ostream& out) {
  json report{{"verdict", verdict_name(comparison.verdict())},
              {"exit_code", static_cast<int>(comparison.exit_code())},
              {"base", comparison.plan.base.string()},
              {"candidate", comparison.plan.candidate.string()},
              {"threshold", comparison.plan.criteria.threshold},
              {"elapsed_seconds", comparison.elapsed.count()},
              {"benchmarks", json::array()}};
  if (!comparison.error.empty()) report["error"] = comparison.error;
  for (const CaseResult& result : comparison.cases) report["benchmarks"].push_back(describe(result));
  out << report.dump(2, ' ', /*ensure_ascii=*/true, json::error_handler_t::replace) << '\n';
}

}  // namespace vantage::gate
