// What the library reads through a view, found by passing it to real calls.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "support/backend_test.hpp"
#include "vantage/vantage.hpp"

namespace vantage::test {

using Three = std::array<float, 3>;
using Four = std::array<float, 4>;

/// Whether a T that the caller keeps converts, and whether a temporary one does.
template <class T, class View>
inline constexpr bool converts = std::is_convertible_v<T&, View>;
template <class T, class View>
inline constexpr bool temporary_converts = std::is_convertible_v<T, View>;

/// The last of `count` items.
inline Three last_vector(const In<Vec3>& vectors, std::size_t count = 1) {
  std::vector<Mat4> views(count);
  const Result result = look_to(vectors, {0, 0, -1}, {0, 1, 0}, views, Hand::right);
  EXPECT_TRUE(result) << result.message;
  return {-views.back().m[12], -views.back().m[13], -views.back().m[14]};
}

inline Four last_four(const In<Vec4>& fours, std::size_t count = 1) {
  std::vector<Vec3> centers(count);
  std::vector<float> radii(count);
  const Result result = world_spheres(packed_spheres(fours), centers, radii);
  EXPECT_TRUE(result) << result.message;
  // The radius was rounded outwards.
  return {centers.back().x, centers.back().y, centers.back().z, std::round(radii.back())};
}

/// Where the last matrix takes (1, 10, 100).
inline Three last_image(const In<Mat4>& matrices) {
  std::vector<Vec3> centers(matrices.size());
  std::vector<float> radii(matrices.size());
  const Result result = world_spheres(transformed(Spheres{{1, 10, 100}, 0}, matrices), centers, radii);
  EXPECT_TRUE(result) << result.message;
  return {centers.back().x, centers.back().y, centers.back().z};
}

/// A matrix with no symmetry, and its image of that point.
inline constexpr float sample_rows[4][4] = {{1, 2, 3, 4000}, {5, 6, 7, 8000}, {9, 1, 2, 3000}, {0, 0, 0, 1}};
inline constexpr Three sample_image{4321, 8765, 3219};

/// Checks a type that holds sample_rows as a range, as a value, and as an output of look_to.
/// element(matrix, row, column) gives a reference to that element.
template <class Matrix, class Element>
void check_matrix_type(int rows, Element element) {
  std::vector<Matrix> matrices(19);
  for (Matrix& matrix : matrices) {
    for (int e = 0; e < 4 * rows; ++e) element(matrix, e / 4, e % 4) = sample_rows[e / 4][e % 4];
  }
  EXPECT_EQ(last_image(matrices), sample_image);
  EXPECT_EQ(last_image(matrices[0]), sample_image);
  EXPECT_EQ(Value<Mat4>(matrices[0]).item.m[15], 1);
  Mat4 expected;
  ASSERT_TRUE(look_to({1, 2, 3}, {4, 5, 7}, {0, 1, 0}, expected, Hand::right));
  ASSERT_TRUE(look_to({1, 2, 3}, {4, 5, 7}, {0, 1, 0}, matrices, Hand::right));
  for (Matrix& matrix : matrices) {
    for (int e = 0; e < 4 * rows; ++e) ASSERT_EQ(element(matrix, e / 4, e % 4), expected.m[e % 4 * 4 + e / 4]);
  }
}

}  // namespace vantage::test
