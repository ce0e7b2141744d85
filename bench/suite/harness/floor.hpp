// The memory floor: reading and writing a call's bytes, with the widest vectors of the CPU and no arithmetic.
#pragma once

#include <span>

#include "suite/case.hpp"

namespace vantage::bench {

/// One region after another. What is read or updated keeps its value.
void move_in_turn(std::span<const Region>);

/// The same, a few cache lines of each region at a time.
void move_abreast(std::span<const Region>);

/// The size of the cache lines that hold the regions.
std::size_t bytes_moved(std::span<const Region>);

}  // namespace vantage::bench
