// Bases. Parameters come in the order of the kernels' streams.
#pragma once

#include <tuple>

#include "reference/camera.hpp"

namespace vantage::reference {

/// Front, up and right.
template <class T>
using BasisOf = std::tuple<Vector<T>, Vector<T>, Vector<T>>;

template <class T>
BasisOf<T> basis_of(const Settings& settings, const Frame<T>& frame) {
  return {frame.front, frame.up, frame.side * settings.hand};
}

template <class T>
Frame<T> rest_frame(const Settings& settings) {
  return {to<T>(settings.rest.front), to<T>(settings.rest.up), to<T>(settings.rest.right) * settings.hand};
}

template <class T>
Frame<T> orthonormal(Vector<T> front, Vector<T> up) {
  return frame_of<T>(to<double>(front), to<double>(up));
}

/// About one of the frame's own axes.
template <class T>
Frame<T> turned(const Settings& settings, Frame<T> frame, Axis about, T angle) {
  const T cosine = std::cos(angle);
  const auto turn = [&](Vector<T>& from, Vector<T>& towards, T sine) {
    const Vector<T> before = from;
    from = before * cosine + towards * sine;
    towards = towards * cosine - before * sine;
  };
  if (about == Axis::right) turn(frame.front, frame.up, std::sin(angle) * settings.hand);
  if (about == Axis::up) turn(frame.side, frame.front, std::sin(angle));
  if (about == Axis::front) turn(frame.up, frame.side, std::sin(angle));
  return frame;
}

template <class T>
std::tuple<T, T> sincos(const Settings&, T angle) {
  return {std::sin(angle), std::cos(angle)};
}

template <class T>
Frame<T> euler_frame(const Settings& settings, T yaw, T pitch, T roll) {
  const Frame<T> yawed = turned(settings, rest_frame<T>(settings), Axis::up, yaw);
  return turned(settings, turned(settings, yawed, Axis::right, pitch), Axis::front, roll);
}

template <class T>
BasisOf<T> basis_from_euler(const Settings& settings, T yaw, T pitch, T roll) {
  return basis_of(settings, euler_frame(settings, yaw, pitch, roll));
}

inline std::pair<double, double> yaw_and_pitch(const Settings& settings, Vector<double> direction) {
  const Frame<double> rest = rest_frame<double>(settings);
  const double ahead = dot(direction, rest.front);
  const double aside = dot(direction, rest.side);
  const double level = std::sqrt(ahead * ahead + aside * aside);
  return {level <= 1e-15 * length(direction) ? 0 : std::atan2(-aside, ahead),
          settings.hand * std::atan2(dot(direction, rest.up), level)};
}

template <class T>
std::tuple<T, T> euler_from_direction(const Settings& settings, Vector<T> direction) {
  const auto [yaw, pitch] = yaw_and_pitch(settings, to<double>(direction));
  return {static_cast<T>(yaw), static_cast<T>(pitch)};
}

template <class T>
std::tuple<T, T, T> euler_from_basis(const Settings& settings, Vector<T> front, Vector<T> up) {
  const Frame<double> frame = orthonormal(to<double>(front), to<double>(up));
  const auto [yaw, pitch] = yaw_and_pitch(settings, frame.front);
  const Frame<double> level = euler_frame(settings, yaw, pitch, 0.0);
  return {static_cast<T>(yaw), static_cast<T>(pitch),
          static_cast<T>(std::atan2(dot(frame.up, level.side), dot(frame.up, level.up)))};
}

template <class T>
BasisOf<T> rotate_basis(const Settings& settings, Vector<T> front, Vector<T> up, T angle) {
  return basis_of(settings, turned(settings, orthonormal(front, up), settings.axis, angle));
}

template <class T>
BasisOf<T> steer(const Settings& settings, T yaw, T pitch, T roll, Vector<T> front, Vector<T> up) {
  const Frame<T> rolled = turned(settings, orthonormal(front, up), Axis::front, roll);
  return basis_of(settings, turned(settings, turned(settings, rolled, Axis::up, yaw), Axis::right, pitch));
}

template <class T>
Vector<T> move_local(const Settings& settings, Vector<T> front, Vector<T> up, Vector<T> step, Vector<T> position) {
  return position + (cross(front, up) * (settings.hand * step.x) + up * step.y + front * step.z);
}

/// Rodrigues' formula.
inline Vector<double> turned_about(Vector<double> v, Vector<double> unit_axis, double angle) {
  const Vector<double> tangent = cross(unit_axis, v);
  return v + tangent * std::sin(angle) + cross(unit_axis, tangent) * (1 - std::cos(angle));
}

template <class T>
std::tuple<Vector<T>, Vector<T>> orbit(const Settings& settings, Vector<T> target, Vector<T> eye, Vector<T> given_up,
                                       T yaw, T pitch) {
  const Vector<double> up = to<double>(given_up);
  const Frame<double> frame = frame_of<double>(front_between(eye, target), up);
  const auto swung = [&](Vector<double> v) {
    return turned_about(turned_about(v, frame.side * settings.hand, pitch), to<double>(settings.rest.up), yaw);
  };
  const Vector<double> arm = to<double>(eye - target);
  const bool along_view = dot(up, frame.up) <= 1e-6 * length(up);
  return {to<T>(to<double>(eye) + (swung(arm) - arm)), to<T>(swung(along_view ? frame.up : up / length(up)))};
}

template <class T>
auto orbit_from_angles(const Settings& settings, T yaw, T pitch, Vector<T> target, T distance) {
  const Frame<T> frame = euler_frame<T>(settings, yaw, pitch, 0);
  return std::tuple_cat(std::tuple(target - frame.front * distance), basis_of(settings, frame));
}

template <class T>
Matrix<T> matrix_from_basis(const Settings& settings, Vector<T> front, Vector<T> up, Vector<T> position) {
  const Frame<T> rest = rest_frame<T>(settings);
  const Frame<T> frame = orthonormal(front, up);
  const auto image = [&](Vector<T> axis) {
    return frame.front * dot(axis, rest.front) + frame.up * dot(axis, rest.up) + frame.side * dot(axis, rest.side);
  };
  return affine(image({1, 0, 0}), image({0, 1, 0}), image({0, 0, 1}), position);
}

}  // namespace vantage::reference
