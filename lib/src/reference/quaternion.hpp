// Quaternions. Lengths are taken in double, where the square of any float fits.
#pragma once

#include "reference/orientation.hpp"

namespace vantage::reference {

template <class T, class From>
Quaternion<T> quaternion(Vector<From> v, From w) {
  return {static_cast<T>(v.x), static_cast<T>(v.y), static_cast<T>(v.z), static_cast<T>(w)};
}

template <class T, class From>
Quaternion<T> unit(Quaternion<From> given) {
  const auto q = quaternion<double>(given.vector(), given.w);
  const double size = std::sqrt(dot(q, q));
  return size == 0 ? Quaternion<T>{0, 0, 0, 1} : quaternion<T>(q.vector() / size, q.w / size);
}

template <class T>
Quaternion<T> normalize(const Settings&, Quaternion<T> q) {
  return unit<T>(q);
}

template <class T>
Quaternion<T> conjugate(const Settings&, Quaternion<T> q) {
  return {-q.x, -q.y, -q.z, q.w};
}

template <class T>
Quaternion<T> multiply_quats(const Settings&, Quaternion<T> a, Quaternion<T> b) {
  return quaternion<T>(b.vector() * a.w + a.vector() * b.w + cross(a.vector(), b.vector()),
                       a.w * b.w - dot(a.vector(), b.vector()));
}

template <class T>
Vector<T> rotate(const Settings&, Quaternion<T> q, Vector<T> v) {
  const Vector<T> tangent = cross(q.vector(), v);
  return v + (tangent * q.w + cross(q.vector(), tangent)) * 2;
}

template <class T>
Quaternion<T> quat_from_axis_angle(const Settings&, Vector<T> axis, T angle) {
  const double size = length(to<double>(axis));
  if (size == 0) return {0, 0, 0, 1};
  return quaternion<T>(to<T>(to<double>(axis) / size) * std::sin(angle / 2), std::cos(angle / 2));
}

template <class T>
Quaternion<T> quat_from_euler(const Settings& settings, T yaw, T pitch, T roll) {
  const auto about = [&](const Vec3& axis, T angle) { return quat_from_axis_angle(settings, to<T>(axis), angle); };
  return multiply_quats(settings, about(settings.rest.up, yaw),
                        multiply_quats(settings, about(settings.rest.right, pitch), about(settings.rest.front, roll)));
}

/// Each row of the table is the quaternion times four times one of its components, so the longest row is the safest.
template <class T>
Quaternion<T> quat_of_rotation(const Matrix<T>& matrix) {
  const Vector<T> x = matrix.column(0), y = matrix.column(1), z = matrix.column(2);
  const Quaternion<T> rows[4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                 {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                 {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                 {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
  Quaternion<T> longest = rows[0];
  for (const Quaternion<T>& row : rows) {
    if (dot(row, row) > dot(longest, longest)) longest = row;
  }
  return unit<T>(longest * (longest.w < 0 ? -1 : 1));
}

template <class T>
Quaternion<T> quat_from_matrix(const Settings&, const Matrix<T>& matrix) {
  const Frame<T> frame = orthonormal(-matrix.column(2), matrix.column(1));
  return quat_of_rotation(affine(frame.side, frame.up, -frame.front, {}));
}

template <class T>
Quaternion<T> quat_from_basis(const Settings& settings, Vector<T> front, Vector<T> up) {
  return quat_of_rotation(matrix_from_basis(settings, front, up, {}));
}

/// By a quaternion of any length.
template <class T>
auto rotation_by(const Settings& settings, Quaternion<T> q) {
  return [&settings, turn = unit<double>(q)](const Vec3& v) { return to<T>(rotate(settings, turn, to<double>(v))); };
}

template <class T>
Matrix<T> matrix_from_quat(const Settings& settings, Quaternion<T> q) {
  const auto turned_axis = rotation_by(settings, q);
  return affine(turned_axis({1, 0, 0}), turned_axis({0, 1, 0}), turned_axis({0, 0, 1}), {});
}

template <class T>
BasisOf<T> basis_from_quat(const Settings& settings, Quaternion<T> q) {
  const auto turned_axis = rotation_by(settings, q);
  return {turned_axis(settings.rest.front), turned_axis(settings.rest.up), turned_axis(settings.rest.right)};
}

template <class T>
Quaternion<T> quat_between(const Settings&, Vector<T> from, Vector<T> to_direction) {
  const Vector<double> a = to<double>(from), b = to<double>(to_direction);
  if (length(a) * length(b) == 0) return {0, 0, 0, 1};
  const double half = std::atan2(length(cross(a, b)), dot(a, b)) / 2;
  return quaternion<T>(frame_of<double>(a, b).side * std::sin(half), std::cos(half));
}

/// The kernel reads a and b twice.
template <class T>
Quaternion<T> slerp(const Settings&, Quaternion<T> a, Quaternion<T> b, T t, Quaternion<T>, Quaternion<T>) {
  const auto from = quaternion<double>(a.vector(), a.w);
  const auto given_to = quaternion<double>(b.vector(), b.w);
  const Quaternion<double> end = given_to * (dot(a, b) < 0 ? -1 : 1);
  const double cosine = dot(from, end);
  const double angle = cosine >= 1 ? 1e-20 : std::acos(cosine);
  const Quaternion<double> blend =
      from * (std::sin((1.0 - t) * angle) / std::sin(angle)) + end * (std::sin(t * angle) / std::sin(angle));
  return quaternion<T>(blend.vector(), blend.w);
}

template <class T>
Quaternion<T> nlerp(const Settings&, Quaternion<T> a, Quaternion<T> b, T t) {
  return unit<T>(a * (1 - t) + b * (dot(a, b) < 0 ? -t : t));
}

}  // namespace vantage::reference
