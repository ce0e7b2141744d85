// Building and applying matrices.
#pragma once

#include "reference/quaternion.hpp"

namespace vantage::reference {

template <class T>
Matrix<T> matrix_from_trs(const Settings& settings, Quaternion<T> rotation, Vector<T> translation, Vector<T> scale) {
  const Matrix<T> turn = matrix_from_quat(settings, rotation);
  return affine(turn.column(0) * scale.x, turn.column(1) * scale.y, turn.column(2) * scale.z, translation);
}

template <class T>
Matrix<T> multiply_matrices(const Settings&, const Matrix<T>& a, const Matrix<T>& b) {
  Matrix<T> product{};
  for (int column = 0; column < 4; ++column) {
    for (int k = 0; k < 4; ++k) {
      for (int row = 0; row < 4; ++row) product.at(row, column) += a.at(row, k) * b.at(k, column);
    }
  }
  return product;
}

template <class T>
Vector<T> transform_directions(const Settings&, const Matrix<T>& matrix, Vector<T> direction) {
  return {dot(matrix.row(0), direction), dot(matrix.row(1), direction), dot(matrix.row(2), direction)};
}

template <class T>
Vector<T> transform_points(const Settings& settings, const Matrix<T>& matrix, Vector<T> point) {
  return transform_directions(settings, matrix, point) + matrix.column(3);
}

template <class T>
Quaternion<T> project_points(const Settings& settings, const Matrix<T>& matrix, Vector<T> point) {
  return quaternion<T>(transform_points(settings, matrix, point), dot(matrix.row(3), point) + matrix.at(3, 3));
}

/// Front, up, right, view, projection and view-projection.
template <class T>
auto euler_camera(const Settings& settings, T yaw, T pitch, T roll, Vector<T> position, LensOf<T> lens) {
  const Frame<T> frame = euler_frame(settings, yaw, pitch, roll);
  const Matrix<T> view = view_of(settings, frame, position);
  const Matrix<T> projection = perspective(settings, lens);
  return std::tuple_cat(basis_of(settings, frame),
                        std::tuple(view, projection, multiply_matrices(settings, projection, view)));
}

}  // namespace vantage::reference
