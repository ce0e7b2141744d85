// The reference is plain scalar code, one item at a time. In float it is the scalar back end, and in double the oracle
// of the tests. It shares no maths with the kernels, so that it can catch their mistakes.
#pragma once

#include <cmath>

#include "vantage/types.hpp"

namespace vantage::reference {

template <class T>
struct Vector {
  T x, y, z;

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vector operator-(Vector a) { return {-a.x, -a.y, -a.z}; }
  friend Vector operator*(Vector a, T scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
  friend Vector operator/(Vector a, T divisor) { return {a.x / divisor, a.y / divisor, a.z / divisor}; }
  friend T dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend T length(Vector a) { return std::sqrt(dot(a, a)); }
  friend Vector abs(Vector a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
  friend T magnitude_sum(Vector a) { return std::abs(a.x) + std::abs(a.y) + std::abs(a.z); }
};

/// From anything with x, y and z.
template <class T, class From>
Vector<T> to(const From& v) {
  return {static_cast<T>(v.x), static_cast<T>(v.y), static_cast<T>(v.z)};
}

/// Also serves as a vector of four.
template <class T>
struct Quaternion {
  T x, y, z, w;

  Vector<T> vector() const { return {x, y, z}; }
  friend Quaternion operator+(Quaternion a, Quaternion b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
  friend Quaternion operator*(Quaternion a, T scale) { return {a.x * scale, a.y * scale, a.z * scale, a.w * scale}; }
  friend T dot(Quaternion a, Quaternion b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
};

template <class T>
struct Matrix {
  T m[16];

  T& at(int row, int column) { return m[4 * column + row]; }
  T at(int row, int column) const { return m[4 * column + row]; }
  Vector<T> column(int c) const { return {at(0, c), at(1, c), at(2, c)}; }
  Vector<T> row(int r) const { return {at(r, 0), at(r, 1), at(r, 2)}; }
};

/// The matrix with these columns and a last row of 0 0 0 1.
template <class T>
Matrix<T> affine(Vector<T> x, Vector<T> y, Vector<T> z, Vector<T> translation) {
  return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, translation.x, translation.y, translation.z, 1}};
}

template <class T>
struct LensOf {
  T fov_y, aspect, near_z, far_z;
};

template <class T>
struct ViewBoxOf {
  T left, right, bottom, top, near_z, far_z;
};

inline constexpr double pi = 3.14159265358979323846;

}  // namespace vantage::reference
