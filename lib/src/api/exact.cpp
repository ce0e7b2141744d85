// A convex bound misses a volume exactly when some blend of the volume's planes, with no negative weight, has the bound
// outside it. Any such blend is itself a plane around the volume, so a poor choice of weights can keep a bound but
// never cull a visible one. Two planes suffice beside an edge and three beside a corner, all of them planes that the
// bound crosses.
#include "api/exact.hpp"

#include <algorithm>

#include "data/planes.hpp"
#include "reference/bounds.hpp"

namespace vantage {
namespace {

using Point = reference::Vector<double>;

/// A plane in the bound's own coordinates, in which it is the unit ball or the cube from -1 to 1.
struct LocalPlane {
  Point slope;
  double value;  ///< At the centre, less all that rounding may have added.
};

struct UnitBall {
  static double reach(const Point& slope) { return length(slope); }

  /// The weights lead from the centre to the nearest point of the edge.
  template <class Separates>
  static bool try_edge(const LocalPlane& a, const LocalPlane& b, Separates separates) {
    const double shared = dot(a.slope, b.slope);
    return separates(a.value * dot(b.slope, b.slope) - b.value * shared,
                     b.value * dot(a.slope, a.slope) - a.value * shared, 0);
  }

  /// `sides` are the cross products of the other two slopes.
  template <class Separates>
  static bool try_corner(const Point (&sides)[3], const Point& values, Separates separates) {
    const Point to_center = sides[0] * values.x + sides[1] * values.y + sides[2] * values.z;
    return separates(dot(sides[0], to_center), dot(sides[1], to_center), dot(sides[2], to_center));
  }
};

struct UnitCube {
  static double reach(const Point& slope) { return magnitude_sum(slope); }

  /// The weights make the blend parallel to one of the cube's edges.
  template <class Separates>
  static bool try_edge(const LocalPlane& a, const LocalPlane& b, Separates separates) {
    const auto along = [&](double p, double q) { return p * q < 0 && separates(std::abs(q), std::abs(p), 0); };
    return along(a.slope.x, b.slope.x) || along(a.slope.y, b.slope.y) || along(a.slope.z, b.slope.z);
  }

  /// The weights make the blend parallel to one of the cube's faces.
  template <class Separates>
  static bool try_corner(const Point (&sides)[3], const Point& /*values*/, Separates separates) {
    const auto facing = [&](double p, double q, double r) { return separates(p, q, r) || separates(-p, -q, -r); };
    return facing(sides[0].x, sides[1].x, sides[2].x) || facing(sides[0].y, sides[1].y, sides[2].y) ||
           facing(sides[0].z, sides[1].z, sides[2].z);
  }
};

template <class Unit>
bool some_blend_separates(std::span<const LocalPlane> planes) {
  const auto blend_of = [](const LocalPlane& a, const LocalPlane& b, const LocalPlane& c) {
    return [&](double p, double q, double r) {
      if (p < 0 || q < 0 || r < 0) return false;
      const double value = a.value * p + b.value * q + c.value * r;
      return value > 0 && value > Unit::reach(a.slope * p + b.slope * q + c.slope * r);
    };
  };
  for (std::size_t i = 0; i < planes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const LocalPlane& a = planes[i];
      const LocalPlane& b = planes[j];
      if (Unit::try_edge(a, b, blend_of(a, b, b))) return true;
      for (const LocalPlane& c : planes.first(j)) {
        const Point sides[3] = {cross(b.slope, c.slope), cross(c.slope, a.slope), cross(a.slope, b.slope)};
        if (Unit::try_corner(sides, {a.value, b.value, c.value}, blend_of(a, b, c))) return true;
      }
    }
  }
  return false;
}

Point slope_of(const reference::Ball<float>& ball, const Point& normal) { return normal * ball.radius; }

Point slope_of(const reference::Block<float>& block, const Point& normal) {
  return {normal.x * block.half.x, normal.y * block.half.y, normal.z * block.half.z};
}

Point slope_of(const reference::Oriented<float>& box, const Point& normal) {
  const auto along = [&](std::size_t a) { return dot(normal, reference::to<double>(box.axes[a])); };
  return {along(0), along(1), along(2)};
}

}  // namespace

ExactTest::ExactTest(const Placed& placed) : placed_(placed), volume_(with_planes(*placed.volume)) {
  std::fill(volume_.rows + volume_.plane_count, std::end(volume_.rows), switched_off);
  for (std::size_t n = 0; n < max_planes; ++n) {
    const Row& row = volume_.rows[n];
    x_[n] = row.x;
    y_[n] = row.y;
    z_[n] = row.z;
    offset_[n] = offset_for(row, placed.apex);
  }
}

VANTAGE_INLINE int ExactTest::planes_crossed(const Vec3& center, float radius) const {
  const auto among_first = [&, reach = -radius * row_scale](std::size_t planes) {
    int count = 0;
    for (std::size_t n = 0; n < planes; ++n)
      count += x_[n] * center.x + y_[n] * center.y + z_[n] * center.z + offset_[n] > reach;
    return count;
  };
  return volume_.plane_count <= 8 ? among_first(8) : among_first(max_planes);
}

VANTAGE_FLATTEN bool ExactTest::misses(const Tile& tile, std::size_t i) const {
  // Most cross one plane, and which it is cannot be predicted.
  const int crossed = reference::with_bound(tile, i, [&](const auto& bound, double radius) {
    return planes_crossed({bound.center.x, bound.center.y, bound.center.z}, static_cast<float>(radius));
  });
  return crossed > 1 && misses_by_a_blend(tile, i);
}

VANTAGE_NOINLINE bool ExactTest::misses_by_a_blend(const Tile& tile, std::size_t i) const {
  return reference::with_bound(tile, i, [&]<class Bound>(const Bound& bound, double radius) {
    using Unit = std::conditional_t<std::is_same_v<Bound, reference::Ball<float>>, UnitBall, UnitCube>;
    const Point center = reference::to<double>(bound.center);
    double allowance = placed_.margin + margins::position * magnitude_sum(center) + margins::size * radius;
    if constexpr (requires { bound.slack; }) allowance += bound.slack;
    if (!std::isfinite(allowance)) return false;

    LocalPlane crossed[max_planes];
    std::size_t count = 0;
    const Point from_apex = center - reference::to<double>(placed_.apex);
    for (const Row& row : std::span(volume_.rows, volume_.plane_count)) {
      const Point normal = reference::to<double>(row) / row_scale;
      const double value = dot(normal, from_apex) + double{row.offset} / row_scale - allowance;
      if (value + radius > 0) crossed[count++] = {slope_of(bound, normal), value};
    }
    return some_blend_separates<Unit>({crossed, count});
  });
}

}  // namespace vantage
