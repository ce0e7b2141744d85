// The reference in double precision, as the Oracle of a map call.
#pragma once

#include <cstring>
#include <tuple>

#include "reference/frustum.hpp"
#include "reference/matrix.hpp"
#include "suite/data/random.hpp"

namespace vantage::bench::oracles {

using namespace reference;  // So that a table names both kinds of oracle alike.
using Vector = bench::Vector;

/// y_up_right, opengl, and Axis::right.
inline constexpr Settings settings{
    .clip = opengl, .rest = {.front = {0, 0, -1}, .up = {0, 1, 0}, .right = {1, 0, 0}}, .axis = Axis::right};

template <class Item>
Item widened(const float* floats) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be one component
  double doubles[sizeof(Item) / sizeof(double)];
  for (double& value : doubles) value = *floats++;
  Item item;
  std::memcpy(&item, doubles, sizeof item);
  return item;
}

template <class Item>
void append(double*& out, const Item& item) {
  std::memcpy(out, &item, sizeof item);
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be one component
  out += sizeof item / sizeof(double);
}

template <class... Items>
void append(double*& out, const std::tuple<Items...>& items) {
  std::apply([&](const auto&... item) { (append(out, item), ...); }, items);
}

/// Calls Function with the arguments at these positions.
template <auto Function, std::size_t... Position>
void of(const float* const* arguments, double* out) {
  [&]<class Output, class... Inputs>(Output (*)(const Settings&, Inputs...)) {
    append(out, Function(settings, widened<std::remove_cvref_t<Inputs>>(arguments[Position])...));
  }(Function);
}

using Corners = std::array<Vector, 8>;

inline Corners corners_of(const CameraPlanes& planes, Vector origin) {
  Corners corners;
  for (std::size_t k = 0; k < 8; ++k) {
    corners[k] = origin + meeting_point(planes[k & 1], planes[2 + (k >> 1 & 1)], planes[4 + (k >> 2)]);
  }
  return corners;
}

template <bool Perspective>
Corners box_corners(const Settings&, Vector eye, Vector front, Vector up, ViewBoxOf<double> box) {
  return corners_of(planes_of(frame_of<double>(front, up), 1, box, Perspective), eye);
}

inline Corners lens_corners(const Settings& s, Vector eye, Vector front, Vector up, LensOf<double> lens) {
  return box_corners<true>(s, eye, front, up, box_of(lens));
}

inline Corners look_at_corners(const Settings& s, Vector eye, Vector target, Vector up, LensOf<double> lens) {
  return lens_corners(s, eye, target - eye, up, lens);
}

inline Corners matrix_corners(const Settings&, const Matrix<double>& matrix) {
  CameraPlanes planes;
  for (std::size_t side = 0; side < planes.size(); ++side) {
    const int row = static_cast<int>(side / 2);
    const double sign = side % 2 == 0 ? 1 : -1;
    planes[side] = {matrix.row(3) + matrix.row(row) * sign, matrix.at(3, 3) + matrix.at(row, 3) * sign};
  }
  return corners_of(planes, {});
}

inline auto whole_camera(const Settings& s, Vector position, double yaw, double pitch, double roll,
                         LensOf<double> lens) {
  const auto camera = reference::euler_camera(s, yaw, pitch, roll, position, lens);
  return std::tuple(camera, lens_corners(s, position, std::get<0>(camera), std::get<1>(camera), lens));
}

/// For matrices whose columns are perpendicular.
inline auto sphere_around(const Settings& s, Vector center, double radius, const Matrix<double>& m) {
  const double stretch = std::fmax(length(m.column(0)), std::fmax(length(m.column(1)), length(m.column(2))));
  return std::tuple(reference::transform_points(s, m, center), radius * stretch);
}

inline auto box_around(const Settings& s, Vector min, Vector max, const Matrix<double>& m) {
  const Vector center = reference::transform_points(s, m, (min + max) / 2), half = (max - min) / 2;
  const Vector reach = abs(m.column(0)) * half.x + abs(m.column(1)) * half.y + abs(m.column(2)) * half.z;
  return std::tuple(center - reach, center + reach);
}

}  // namespace vantage::bench::oracles
