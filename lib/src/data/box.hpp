// One box of a Node, and the box that an object asks for.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "data/tree.hpp"

namespace vantage {

struct Box {
  float low[3], high[3];

  void include(const Box& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], other.low[axis]);
      high[axis] = std::max(high[axis], other.high[axis]);
    }
  }
  bool holds(const Box& other) const {
    bool all = true;
    for (std::size_t axis = 0; axis < 3; ++axis)
      all &= (low[axis] <= other.low[axis]) & (other.high[axis] <= high[axis]);
    return all;
  }
  /// The chance that a plane crosses a box goes with this. Positive and finite, even for a wild or an empty box.
  float girth() const {
    return std::clamp((high[0] - low[0]) + (high[1] - low[1]) + (high[2] - low[2]), FLT_MIN, FLT_MAX);
  }
};

inline constexpr Box empty_box{{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
inline constexpr Box wild_box{{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};

/// Box i of a level's nodes.
inline Box box_at(const Node* nodes, std::size_t i) {
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.low[axis] = nodes[i / fanout].edges[axis][0][i % fanout];
    box.high[axis] = nodes[i / fanout].edges[axis][1][i % fanout];
  }
  return box;
}

inline void set_box(Node* nodes, std::size_t i, const Box& box) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    nodes[i / fanout].edges[axis][0][i % fanout] = box.low[axis];
    nodes[i / fanout].edges[axis][1][i % fanout] = box.high[axis];
  }
}

/// An object of either solid, as a centre and a half extent.
struct Extent {
  float center[3], half[3];

  /// get(l) gives the object's lane l.
  template <class Get>
  VANTAGE_INLINE Extent(Solid solid, Get get) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      center[axis] = solid == Solid::sphere ? get(lane::center + axis) : get(lane::sum + axis) * 0.5F;
      half[axis] = solid == Solid::sphere ? std::abs(get(lane::radius)) : get(lane::size + axis) * 0.5F;
    }
  }

  float position() const { return std::abs(center[0]) + std::abs(center[1]) + std::abs(center[2]); }
  float size() const { return half[0] + half[1] + half[2]; }
  bool is_tame() const { return position() <= max_tame_position && size() <= max_tame_size; }

  VANTAGE_INLINE Box box() const {
    if (!is_tame()) return wild_box;
    const float slack = (position() + size()) * margins::node;
    Box around;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      around.low[axis] = center[axis] - (half[axis] + slack);
      around.high[axis] = center[axis] + (half[axis] + slack);
    }
    return around;
  }
};

}  // namespace vantage
