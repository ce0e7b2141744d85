#pragma once

#include "data/tile.hpp"

namespace vantage {

/// Whether bound i of a tile, which no single plane culls, misses the volume all the same. The volume must have a
/// plane in each row. It is the same scalar code on every back end: only bounds at an edge or a corner get here.
bool misses_volume(const Placed&, const Tile&, std::size_t i);

}  // namespace vantage
