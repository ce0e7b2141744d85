#pragma once

namespace vantage::bench {

/// vantage-bench, on the cases that are linked in. Returns 0, 1 if a result was wrong, or 2 for misuse.
int run_program(int argc, char** argv);

}  // namespace vantage::bench
