// From a run's outcomes to what the HTML page shows.
#pragma once

#include "report/report.hpp"
#include "suite/harness/standing.hpp"

namespace vantage::bench {

/// With a top view of `scene`, or of a generated city if that is null.
report::Report report_of(const std::vector<Outcome>&, const scenes::Scene* scene);

}  // namespace vantage::bench
