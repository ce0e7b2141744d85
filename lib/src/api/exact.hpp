#pragma once

#include "data/tile.hpp"
#include "reference/polytope.hpp"

namespace vantage {

/// The same scalar code on every back end: only bounds that cross a plane get here.
class ExactTest {
 public:
  explicit ExactTest(const Placed&);

  /// Whether bound i of a tile, which no single plane culls, misses the volume all the same.
  bool misses(const Tile&, std::size_t i) const;

 private:
  double margin_;
  std::size_t count_;
  reference::HalfSpace<double> planes_[max_planes];
};

}  // namespace vantage
