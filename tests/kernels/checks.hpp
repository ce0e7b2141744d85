// Comparisons for tests of single values. They use none of the library's own maths.
#pragma once

#include "support/backend_test.hpp"
#include "support/call.hpp"

namespace vantage::test {

/// Compares the floats of two items of one size.
template <class Item>
testing::AssertionResult within(double tolerance, const Item& got, const Item& wanted) {
  float a[sizeof(Item) / 4];
  float b[sizeof(Item) / 4];
  std::memcpy(a, &got, sizeof a);
  std::memcpy(b, &wanted, sizeof b);
  for (std::size_t c = 0; c < std::size(a); ++c) {
    if (std::abs(double{a[c]} - b[c]) <= tolerance) continue;
    return testing::AssertionFailure() << "component " << c << " is " << a[c] << ", not " << b[c];
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult same_rotation(double tolerance, const Quat& got, const Quat& wanted) {
  return within(tolerance, got, {-wanted.x, -wanted.y, -wanted.z, -wanted.w}) ? testing::AssertionSuccess()
                                                                              : within(tolerance, got, wanted);
}

inline Exact exact(const Vec3& v) { return reference::to<double>(v); }
inline Vec3 row(const Mat4& matrix, int r) { return {matrix.m[r], matrix.m[r + 4], matrix.m[r + 8]}; }

/// Lengths and angles within 1e-6, and x cross y along z.
inline testing::AssertionResult orthonormal(const Vec3& x, const Vec3& y, const Vec3& z) {
  const Exact a = exact(x), b = exact(y), c = exact(z);
  for (const double error : {length(a) - 1, length(b) - 1, length(c) - 1, dot(a, b), dot(b, c), dot(c, a)}) {
    if (!(std::abs(error) <= 1e-6)) return testing::AssertionFailure() << "off by " << error;
  }
  return dot(cross(a, b), c) > 0 ? testing::AssertionSuccess() : testing::AssertionFailure() << "mirrored";
}

inline testing::AssertionResult orthonormal(const Mat4& matrix) {
  return orthonormal(row(matrix, 0), row(matrix, 1), row(matrix, 2));
}

/// matrix (point, 1), divided by its w.
inline Vec3 mapped(const Mat4& matrix, const Vec3& point) {
  const auto along = [&](int r) { return dot(exact(row(matrix, r)), exact(point)) + matrix.m[12 + r]; };
  return vec3(Exact{along(0), along(1), along(2)} / along(3));
}

}  // namespace vantage::test
