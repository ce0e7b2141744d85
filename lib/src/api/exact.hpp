#pragma once

#include "data/tile.hpp"

namespace vantage {

/// The same code on every back end: only bounds that cross a plane get here.
class ExactTest {
 public:
  explicit ExactTest(const Placed&);

  /// Whether bound i of a tile, which no single plane culls, misses the volume all the same.
  bool misses(const Tile&, std::size_t i) const;

 private:
  /// At least as many planes as a finite sphere crosses.
  int planes_crossed(const Vec3& center, float radius) const;
  bool misses_by_a_blend(const Tile&, std::size_t i) const;

  const Placed& placed_;
  Volume volume_;  ///< With a plane in each row.
  /// The same planes, measured as the bounds are, and laid out for a compiler to vectorise.
  float x_[max_planes], y_[max_planes], z_[max_planes], offset_[max_planes];
};

}  // namespace vantage
