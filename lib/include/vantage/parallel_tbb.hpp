// The adapter for oneTBB. A program that includes this links TBB itself; the library does not.
#pragma once

#include <oneapi/tbb/parallel_for.h>

#include "vantage/parallel.hpp"

namespace vantage {

/// Runs a call's pieces in the calling thread's task arena.
inline constexpr ParallelFor on_tbb{
    [](void*, std::size_t count, Task task) { oneapi::tbb::parallel_for(std::size_t{0}, count, task); }, nullptr};

}  // namespace vantage
