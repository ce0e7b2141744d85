// The table of standings, for a terminal and as Markdown.
#pragma once

#include <string>
#include <vector>

#include "suite/harness/standing.hpp"

namespace vantage::bench {

/// In the order given.
std::string text_summary(const std::vector<Standing>&);

/// The SIMD back ends alone, from the worst score to the best.
std::string markdown_summary(std::vector<Standing>);

}  // namespace vantage::bench
