#pragma once

#include <string>
#include <string_view>

#include "comparison.hpp"

// The wording that the reports share.
namespace vantage::gate {

/// Any bytes as one line of valid UTF-8 that is safe in a terminal and in XML. Bytes that are not UTF-8 become \xNN.
/// Control characters, and those that reorder text, become \uNNNN.
std::string printable(std::string_view bytes);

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
