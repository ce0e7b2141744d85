// View and projection matrices. Where a kernel reads the eye in two stages, the function here takes it twice.
#pragma once

#include <cfloat>
#include <limits>
#include <utility>

#include "data/stream.hpp"
#include "reference/math.hpp"

namespace vantage::reference {

/// side = front x up.
template <class T>
struct Frame {
  Vector<T> front, up, side;
};

/// In double the products of floats are exact and never overflow, so only exact zeros need a fallback.
template <class T>
Frame<T> frame_of(Vector<double> front, Vector<double> up) {
  if (length(front) == 0) front = {0, 0, -1};
  Vector<double> side = cross(front, up);
  front = front / length(front);
  if (length(side) == 0)
    side = cross(front, front.y * front.y > 0.75 ? Vector<double>{0, 0, 1} : Vector<double>{0, 1, 0});
  side = side / length(side);
  return {to<T>(front), to<T>(cross(side, front)), to<T>(side)};
}

/// target - eye in T, or half of it where that overflows.
template <class T>
Vector<double> front_between(Vector<T> eye, Vector<T> target) {
  const Vector<double> front = to<double>(target - eye);
  return to<double>(std::isinf(magnitude_sum(front)) ? target / 2 - eye / 2 : target - eye);
}

template <class T>
Matrix<T> view_of(const Settings& settings, const Frame<T>& frame, Vector<T> eye) {
  const Vector<T> axes[3] = {frame.side * settings.hand, frame.up, frame.front * -settings.hand};
  Matrix<T> view{};
  for (int row = 0; row < 3; ++row) {
    view.at(row, 0) = axes[row].x;
    view.at(row, 1) = axes[row].y;
    view.at(row, 2) = axes[row].z;
    view.at(row, 3) = -dot(axes[row], eye);
  }
  view.at(3, 3) = 1;
  return view;
}

template <class T>
Matrix<T> look_to(const Settings& settings, Vector<T> front, Vector<T> up, Vector<T> eye) {
  return view_of(settings, frame_of<T>(to<double>(front), to<double>(up)), eye);
}

template <class T>
Matrix<T> look_at(const Settings& settings, Vector<T> from, Vector<T> target, Vector<T> up, Vector<T> eye) {
  return view_of(settings, frame_of<T>(front_between(from, target), to<double>(up)), eye);
}

template <class T>
Matrix<T> inverse_view_of(const Settings& settings, const Frame<T>& frame, Vector<T> eye) {
  return affine(frame.side * settings.hand, frame.up, frame.front * -settings.hand, eye);
}

template <class T>
Matrix<T> look_to_inverse(const Settings& settings, Vector<T> front, Vector<T> up, Vector<T> eye) {
  return inverse_view_of(settings, frame_of<T>(to<double>(front), to<double>(up)), eye);
}

template <class T>
Matrix<T> look_at_inverse(const Settings& settings, Vector<T> from, Vector<T> target, Vector<T> up, Vector<T> eye) {
  return inverse_view_of(settings, frame_of<T>(front_between(from, target), to<double>(up)), eye);
}

template <class T>
bool is_good(const LensOf<T>& lens) {
  return lens.fov_y > 0 && lens.fov_y < pi && lens.aspect > 0 && std::isfinite(lens.aspect) && lens.near_z > 0 &&
         lens.near_z < lens.far_z;
}

/// A perspective also needs near_z > 0.
template <class T>
bool is_good(const ViewBoxOf<T>& box) {
  return std::abs(box.right - box.left) <= FLT_MAX && std::abs(box.top - box.bottom) <= FLT_MAX &&
         box.left != box.right && box.bottom != box.top && std::isfinite(box.near_z) && box.near_z < box.far_z;
}

template <class T>
Matrix<T> not_a_matrix() {
  Matrix<T> matrix;
  for (T& element : matrix.m) element = std::numeric_limits<T>::quiet_NaN();
  return matrix;
}

/// The depths that the near and far planes map to.
template <class T>
std::pair<T, T> depths_of(const Clip& clip) {
  const T low = clip.depth == Depth::zero_to_one ? 0 : -1;
  return clip.reversed_z ? std::pair<T, T>(1, low) : std::pair<T, T>(low, 1);
}

/// Normalised x is zoom_x x / distance - shift_x, and y likewise.
template <class T>
Matrix<T> perspective_of(const Settings& settings, T zoom_x, T zoom_y, T shift_x, T shift_y, T near_z, T far_z) {
  const auto [at_near, at_far] = depths_of<T>(settings.clip);
  const T flip = settings.clip.flip_y ? -1 : 1;
  const bool infinite = far_z >= FLT_MAX;
  const T far_share = infinite ? 1 : far_z / (far_z - near_z);
  const T near_share = infinite ? 0 : near_z / (far_z - near_z);
  Matrix<T> projection{};
  projection.at(0, 0) = zoom_x;
  projection.at(1, 1) = zoom_y * flip;
  projection.at(0, 2) = settings.hand * shift_x;
  projection.at(1, 2) = settings.hand * shift_y * flip;
  projection.at(2, 2) = -settings.hand * (at_far * far_share - at_near * near_share);
  projection.at(2, 3) = (at_near - at_far) * near_z * far_share;
  projection.at(3, 2) = -settings.hand;
  return projection;
}

template <class T>
Matrix<T> perspective(const Settings& settings, LensOf<T> lens) {
  if (!is_good(lens)) return not_a_matrix<T>();
  const T zoom = 1 / std::tan(lens.fov_y / 2);
  return perspective_of<T>(settings, zoom / lens.aspect, zoom, 0, 0, lens.near_z, lens.far_z);
}

template <class T>
Matrix<T> off_center(const Settings& settings, ViewBoxOf<T> box) {
  if (!is_good(box) || box.near_z <= 0) return not_a_matrix<T>();
  const T width = box.right - box.left;
  const T height = box.top - box.bottom;
  return perspective_of<T>(settings, 2 * box.near_z / width, 2 * box.near_z / height, (box.right + box.left) / width,
                           (box.top + box.bottom) / height, box.near_z, box.far_z);
}

template <class T>
Matrix<T> orthographic(const Settings& settings, ViewBoxOf<T> box) {
  if (!is_good(box) || box.far_z >= FLT_MAX) return not_a_matrix<T>();
  Matrix<T> projection{};
  const auto map_range = [&](int row, T from, T to, T at_from, T at_to) {
    projection.at(row, row) = (at_to - at_from) / (to - from);
    projection.at(row, 3) = (at_from * to - at_to * from) / (to - from);
  };
  const auto [at_near, at_far] = depths_of<T>(settings.clip);
  const T flip = settings.clip.flip_y ? -1 : 1;
  map_range(0, box.left, box.right, -1, 1);
  map_range(1, box.bottom, box.top, -flip, flip);
  map_range(2, box.near_z, box.far_z, at_near, at_far);
  projection.at(2, 2) *= -settings.hand;
  projection.at(3, 3) = 1;
  return projection;
}

}  // namespace vantage::reference
