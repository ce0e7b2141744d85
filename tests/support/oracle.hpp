// Volumes and bounds in double precision, with no margins. Coordinates are relative to the camera's eye.
#pragma once

#include <algorithm>
#include <cmath>

#include "reference/frustum.hpp"

namespace vantage::test {

using Point = reference::Vector<double>;
using ExactPlane = reference::HalfSpace<double>;

template <class Triple>
Point exact(const Triple& v) {
  return reference::to<double>(v);
}
inline Vec3 rounded(Point p) { return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)}; }
inline Point unit(Point p) { return p / length(p); }

/// The image of the unit ball, or of the cube from -1 to 1, under three axes.
struct ExactBound {
  Point center;
  Point axes[3];
  bool round;

  Point in_axes(Point direction) const {
    return {dot(direction, axes[0]), dot(direction, axes[1]), dot(direction, axes[2])};
  }
  double reach(Point direction) const { return round ? length(in_axes(direction)) : magnitude_sum(in_axes(direction)); }
  /// The radius, or half the diagonal.
  double size() const {
    const Point lengths{length(axes[0]), length(axes[1]), length(axes[2])};
    return round ? std::max({lengths.x, lengths.y, lengths.z}) : length(lengths);
  }
};

struct ExactVolume {
  reference::CameraPlanes planes;
  /// Indexed as Frustum::corners does. Where an edge never meets the far plane, a point a long way along it.
  Point corners[8];

  /// How far the bound lies outside the worst of the first `sides` planes.
  double clearance(const ExactBound& bound, std::size_t sides = side_count) const {
    double worst = -HUGE_VAL;
    for (std::size_t s = 0; s < sides; ++s) worst = std::max(worst, reference::clearance(planes[s], bound));
    return worst;
  }
};

inline ExactVolume volume_between(const reference::CameraPlanes& planes, Point front) {
  ExactVolume volume{planes, {}};
  const auto meeting = [&](std::size_t corner, const ExactPlane& cap) {
    return reference::meeting_point(planes[left_side + corner % 2], planes[bottom_side + corner / 2], cap);
  };
  for (std::size_t i = 0; i < 4; ++i) {
    const Point start = volume.corners[i] = meeting(i, planes[near_side]);
    const Point distant = meeting(i, {front, -(dot(front, start) + 1e8 * length(start))});
    volume.corners[i + 4] = planes[far_side].at(distant) <= 0 ? distant : meeting(i, planes[far_side]);
  }
  return volume;
}

}  // namespace vantage::test
