#pragma once

#include "vantage/backend.hpp"

namespace vantage {

/// Whether this CPU, and its operating system, run a back end that was built.
bool cpu_runs(Backend);

}  // namespace vantage
