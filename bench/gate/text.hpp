#pragma once

#include <string>

#include "comparison.hpp"

// The wording that the reports share.
namespace vantage::gate {

const char* verdict_name(Verdict verdict);

/// A time in the unit that suits it, such as "12.3 us".
std::string format_time(Seconds time);

/// A slowdown as a signed percentage, or "?" for a bound that is not known yet.
std::string format_change(double slowdown);

/// Such as "+8.1% to +11.9%".
std::string format_bounds(const Estimate& estimate);

/// Such as "1 regression, 3 pass (threshold 5%, 2.1 s)". Holds no text of the user's.
std::string format_totals(const Comparison& comparison);

/// The change and the detail of one case, as far as it has them, in one printable line.
std::string explain(const CaseResult& result);

}  // namespace vantage::gate
