// A camera's exact planes, and how far outside a plane a bound lies.
#pragma once

#include <array>

#include "data/volume.hpp"
#include "reference/camera.hpp"

namespace vantage::reference {

/// Outside where dot(normal, p) + offset is positive. The normal is unit, unless said otherwise.
template <class T>
struct HalfSpace {
  Vector<T> normal;
  T offset;

  T at(Vector<T> point) const { return dot(normal, point) + offset; }
};

/// In the order of Side, relative to the eye.
using CameraPlanes = std::array<HalfSpace<double>, side_count>;

inline CameraPlanes planes_of(const Frame<double>& frame, double hand, const ViewBoxOf<double>& box, bool perspective) {
  const auto side = [&](Vector<double> outwards, double reach) -> HalfSpace<double> {
    if (!perspective) return {outwards, -reach};
    return {(outwards * box.near_z - frame.front * reach) / std::hypot(box.near_z, reach), 0};
  };
  const Vector<double> right = frame.side * hand;
  return {side(-right, -std::fmin(box.left, box.right)),
          side(right, std::fmax(box.left, box.right)),
          side(-frame.up, -std::fmin(box.bottom, box.top)),
          side(frame.up, std::fmax(box.bottom, box.top)),
          HalfSpace<double>{-frame.front, box.near_z},
          HalfSpace<double>{frame.front, box.far_z >= FLT_MAX ? -HUGE_VAL : -box.far_z}};
}

inline ViewBoxOf<double> box_of(const LensOf<double>& lens) {
  const double top = std::tan(lens.fov_y / 2) * lens.near_z;
  return {-top * lens.aspect, top * lens.aspect, -top, top, lens.near_z, lens.far_z};
}

template <class T>
struct Ball {
  Vector<T> center;
  T radius;

  T reach(Vector<T> /*unit*/) const { return std::abs(radius); }
  T size() const { return std::abs(radius); }
};

template <class T>
struct Block {
  Vector<T> center, half;

  T reach(Vector<T> unit) const { return dot(abs(unit), abs(half)); }
  T size() const { return magnitude_sum(half); }
};

template <class T>
struct Oriented {
  Vector<T> center, axes[3];
  T slack;

  T reach(Vector<T> unit) const {
    return std::abs(dot(unit, axes[0])) + std::abs(dot(unit, axes[1])) + std::abs(dot(unit, axes[2])) + slack;
  }
  T size() const { return magnitude_sum(axes[0]) + magnitude_sum(axes[1]) + magnitude_sum(axes[2]) + slack; }
};

/// How far outside the plane the bound's nearest point lies. Not positive if it touches the inside.
template <class T, class Bound>
T clearance(const HalfSpace<T>& plane, const Bound& bound) {
  return plane.at(bound.center) - bound.reach(plane.normal);
}

}  // namespace vantage::reference
