// The scalar back end's bounds: from the caller's memory to world space, and in and out of a tile.
#pragma once

#include <algorithm>

#include "data/tile.hpp"
#include "reference/driver.hpp"
#include "reference/polytope.hpp"

namespace vantage::reference {

inline std::size_t picked(const Picks& picks, std::size_t i) {
  return picks.ids != nullptr ? picks.ids[i] : picks.first + i;
}

inline Ball<float> read_ball(const Source& source, std::size_t i) {
  return {read_item<Vector<float>>(source.first, i), read_item<float>(source.second, i)};
}

/// Through the sum and size that a tile holds, so that a box is the same whether or not it was staged.
inline Block<float> read_block(const Source& source, std::size_t i) {
  const auto first = read_item<Vector<float>>(source.first, i);
  const auto second = read_item<Vector<float>>(source.second, i);
  if (source.kind == BoundsKind::boxes) return {(first + second) / 2, abs(second - first) / 2};
  return {(first + first) / 2, abs(second + second) / 2};
}

/// One object's lanes in a room.
struct Slot {
  TileRoom& room;
  std::size_t i;

  void set(std::size_t l, float value) const { room.floats[l * room.pitch + i] = value; }
  void set(std::size_t l, Vector<float> v) const {
    set(l, v.x);
    set(l + 1, v.y);
    set(l + 2, v.z);
  }
};

/// Calls use(bound, radius) with object i and the radius of the sphere around it.
template <class Use>
auto with_bound(const Tile& tile, std::size_t i, Use use) {
  const auto get = [&](std::size_t l) {
    return Vector<float>{tile.lanes[l][i], tile.lanes[l + 1][i], tile.lanes[l + 2][i]};
  };
  if (tile.solid == Solid::box) {
    const Block<float> block{get(lane::sum) / 2, get(lane::size) / 2};
    return use(block, length(to<double>(block.half)));
  }
  const float radius = std::abs(tile.lanes[lane::radius][i]);
  if (tile.solid == Solid::sphere) return use(Ball<float>{get(lane::center), radius}, double{radius});
  return use(
      Oriented<float>{
          get(lane::center), {get(lane::axes), get(lane::axes + 3), get(lane::axes + 6)}, tile.lanes[lane::slack][i]},
      double{radius});
}

struct Affine {
  Vector<double> columns[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  Vector<double> translation = {0, 0, 0};

  Affine() = default;
  explicit Affine(const Matrix<float>& matrix) : translation(to<double>(matrix.column(3))) {
    for (int c = 0; c < 3; ++c) columns[c] = to<double>(matrix.column(c));
  }
  Vector<double> apply(const Vector<double>& p) const {
    return columns[0] * p.x + columns[1] * p.y + columns[2] * p.z + translation;
  }
};

/// No vector is longer after the matrix than this times its length before.
inline double stretch_bound(const Vector<double> (&columns)[3]) {
  double most = 0;
  for (const Vector<double>& column : columns) {
    const double sum =
        std::abs(dot(column, columns[0])) + std::abs(dot(column, columns[1])) + std::abs(dot(column, columns[2]));
    if (sum > most || std::isnan(sum)) most = sum;
  }
  return std::sqrt(most);
}

/// Works in double, so that only the rounding of the result to float needs a margin.
inline void stage_one(const Source& source, std::size_t bound, std::size_t object, const DVec3& anchor,
                      const Slot& slot) {
  const bool sphere = source.kind == BoundsKind::spheres;
  const Ball<float> ball = sphere ? read_ball(source, bound) : Ball<float>{};
  const Block<float> block = sphere ? Block<float>{} : read_block(source, bound);
  Vector<double> center = to<double>(sphere ? ball.center : block.center);
  Affine affine;
  const auto& columns = affine.columns;
  const bool transformed = source.matrix.access != Access::absent;
  const bool positioned = source.position.access != Access::absent;
  // A box's centre was rounded before it got here.
  double slack = transformed || positioned ? 2 * margins::roundoff * magnitude_sum(center) : 0;
  double stretch = 1;
  if (transformed) {
    affine = Affine(read_item<Matrix<float>>(source.matrix, object));
    center = affine.apply(center);
    stretch = stretch_bound(columns);
    slack *= stretch;
  }
  if (positioned) center = center + (read_item<Vector<double>, double>(source.position, object) - to<double>(anchor));

  if (sphere) {
    slot.set(lane::center, to<float>(center));
    slot.set(lane::radius, static_cast<float>(std::abs(ball.radius) * stretch + slack));
  } else if (!transformed) {
    slot.set(lane::sum, to<float>(center * 2));
    slot.set(lane::size, to<float>((to<double>(block.half) + Vector<double>{slack, slack, slack}) * 2));
  } else {
    const Vector<double> x = columns[0] * block.half.x, y = columns[1] * block.half.y, z = columns[2] * block.half.z;
    const double corner = std::sqrt(dot(x, x) + dot(y, y) + dot(z, z) +
                                    2 * (std::abs(dot(x, y)) + std::abs(dot(x, z)) + std::abs(dot(y, z))));
    slack += margins::transform * corner;
    slot.set(lane::center, to<float>(center));
    slot.set(lane::radius, static_cast<float>(corner + slack));
    slot.set(lane::axes, to<float>(x));
    slot.set(lane::axes + 3, to<float>(y));
    slot.set(lane::axes + 6, to<float>(z));
    slot.set(lane::slack, static_cast<float>(slack));
  }
}

inline void stage(const Source& source, const Picks& bounds, const Picks& objects, const DVec3& anchor, TileRoom& room,
                  Tile& tile) {
  tile.solid = solid_of(source);
  tile.count = objects.count;
  for (std::size_t l = 0; l < lanes_of(tile.solid); ++l) tile.lanes[l] = room.floats + l * room.pitch;
  for (std::size_t i = 0; i < objects.count; ++i)
    stage_one(source, picked(bounds, i), picked(objects, i), anchor, {room, i});
}

/// Half the extent of the axis-aligned box around a bound.
template <class Bound>
Vector<double> half_extent_of(const Bound& bound) {
  if constexpr (requires { bound.half; }) {
    return to<double>(bound.half);
  } else {
    return {bound.reach({1, 0, 0}), bound.reach({0, 1, 0}), bound.reach({0, 0, 1})};
  }
}

inline constexpr double outwards = 4 * margins::roundoff;

inline float radius_around(const Vector<double>& center, double radius) {
  return static_cast<float>(radius + outwards * (radius + magnitude_sum(center)) + margins::least);
}

inline std::tuple<Vector<float>, Vector<float>> corners_around(const Vector<double>& center,
                                                               const Vector<double>& half) {
  const auto corner = [&](double side) {
    const auto end = [&](double middle, double extent) {
      const double reach = extent + 2 * outwards * (extent + std::abs(middle)) + margins::least;
      return static_cast<float>(std::isfinite(reach + static_cast<float>(middle)) ? middle + side * reach
                                                                                  : side * HUGE_VAL);
    };
    return Vector<float>{end(center.x, half.x), end(center.y, half.y), end(center.z, half.z)};
  };
  return {corner(-1), corner(1)};
}

inline void enclose(const Tile& tile, Solid solid, TileRoom& room) {
  for (std::size_t i = 0; i < tile.count; ++i) {
    with_bound(tile, i, [&](const auto& bound, double radius) {
      const Slot slot{room, i};
      const Vector<double> center = to<double>(bound.center);
      if (solid == Solid::sphere) {
        slot.set(lane::center, bound.center);
        slot.set(lane::radius, radius_around(center, radius));
        return;
      }
      const auto [min, max] = corners_around(center, half_extent_of(bound));
      slot.set(0, min);
      slot.set(3, max);
    });
  }
}

inline std::tuple<Vector<float>, float> world_sphere(const Settings&, const Matrix<float>& matrix, Vector<float> center,
                                                     float radius) {
  const Affine affine(matrix);
  const Vector<double> world = affine.apply(to<double>(center));
  const double reach = std::abs(radius) + margins::roundoff * magnitude_sum(to<double>(center));
  return {to<float>(world), radius_around(to<double>(to<float>(world)), reach * stretch_bound(affine.columns))};
}

inline std::tuple<Vector<float>, Vector<float>> world_box(const Settings& settings, const Matrix<float>& matrix,
                                                          Vector<float> first, Vector<float> second) {
  const Affine affine(matrix);
  const Vector<double> center = settings.centered ? to<double>(first) : (to<double>(first) + to<double>(second)) / 2;
  const Vector<double> half = abs(settings.centered ? to<double>(second) : to<double>(second) - center) +
                              abs(center) * double{margins::roundoff};
  const auto& [x, y, z] = affine.columns;
  return corners_around(affine.apply(center), abs(x) * half.x + abs(y) * half.y + abs(z) * half.z);
}

template <class Second>
std::tuple<Vector<float>, Second> copy_bounds(const Settings&, Vector<float> first, Second second) {
  return {first, second};
}

}  // namespace vantage::reference
