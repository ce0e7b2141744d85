// Counts the instructions that a call executes, for scripts/list-misses.py.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <ostream>

#include "suite/case.hpp"

namespace vantage::bench {

/// How often each instruction of this program ran, by its address in the file.
using Trace = std::map<std::uintptr_t, std::size_t>;

/// Steps through `call` on this thread, which takes microseconds an instruction. Throws except on x86-64 Linux.
Trace trace_of(const std::function<void()>& call);

/// A line of JSON for each SIMD back end of each call and layout that has a sample, and a name that `filter` matches.
void write_traces(const Suite&, const std::string& filter, std::ostream&);

}  // namespace vantage::bench
