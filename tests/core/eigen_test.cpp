#if defined(VANTAGE_TEST_EIGEN)

#include <Eigen/Geometry>

#include "core/reading.hpp"

namespace vantage::test {
namespace {

using EigenTypes = BackendTest;
using RowMajor4 = Eigen::Matrix<float, 4, 4, Eigen::RowMajor>;

struct Tag {
  float weight;
};
struct Tagged : Tag, Eigen::Vector3f {};
struct TaggedRotation : Tag, Eigen::Quaternionf {};
struct TaggedPose : Tag, Eigen::Affine3f {};

static_assert(converts<std::vector<Eigen::Vector3f>, Out<Vec3>> && converts<Eigen::Vector3d, In<DVec3>>);
static_assert(!converts<Eigen::Vector3d, In<Vec3>> && !converts<Eigen::Vector3i, In<Vec3>>);
static_assert(!converts<Eigen::Quaternionf, In<Vec3>> && !converts<Eigen::Quaterniond, In<Quat>>);
static_assert(!converts<Eigen::Vector4f, In<Quat>> && !converts<Eigen::Matrix2f, In<Vec4>>);
static_assert(!converts<Eigen::VectorXf, In<Vec3>> && !converts<Eigen::MatrixXf, In<Mat4>>);
static_assert(!converts<Eigen::Matrix3f, In<Mat4>> && !converts<Eigen::Matrix4d, In<Mat4>>);
static_assert(!converts<Eigen::Matrix<float, 4, 3>, In<Mat4>> && !converts<Eigen::Affine2f, In<Mat4>>);
// These hold a pointer, or something else before their elements.
static_assert(!converts<Eigen::Map<Eigen::Vector3f>, Out<Vec3>> &&
              !converts<Eigen::Map<Eigen::Quaternionf>, Out<Quat>>);
static_assert(!converts<std::vector<Eigen::Map<Eigen::Vector3f>>, In<Vec3>>);
static_assert(!converts<std::vector<Tagged>, In<Vec3>> && !converts<std::vector<TaggedRotation>, In<Quat>>);
static_assert(!converts<std::vector<TaggedPose>, In<Mat4>>);

TEST_P(EigenTypes, VectorsAndQuaternions) {
  const std::vector<Eigen::Vector3f> points(19, {1, 2, 3});
  EXPECT_EQ(last_vector(points, 19), (Three{1, 2, 3}));
  EXPECT_EQ(last_vector(Eigen::RowVector3f(1, 2, 3)), (Three{1, 2, 3}));
  const std::vector<Eigen::Vector4f> fours(19, {1, 2, 3, 4});
  EXPECT_EQ(last_four(fours, 19), (Four{1, 2, 3, 4}));
  const std::vector<Eigen::Quaternionf> quaternions(19, {4, 1, 2, 3});
  EXPECT_EQ(last_four(In<Quat>(quaternions), 19), (Four{1, 2, 3, 4}));
}

TEST_P(EigenTypes, MatricesAndTransforms) {
  const auto element = [](auto& matrix, int row, int column) -> float& { return matrix(row, column); };
  check_matrix_type<Eigen::Matrix4f>(4, element);
  check_matrix_type<RowMajor4>(4, element);
  check_matrix_type<Eigen::Matrix<float, 3, 4, Eigen::RowMajor>>(3, element);
  check_matrix_type<Eigen::Isometry3f>(4, element);
  check_matrix_type<Eigen::AffineCompact3f>(3, element);
}

TEST_P(EigenTypes, ExpressionsAreValues) {
  const Eigen::Vector3f v(1, 2, 3);
  const Eigen::Map<const RowMajor4> mapped(&sample_rows[0][0]);
  const Eigen::Matrix4f matrix = mapped, identity = Eigen::Matrix4f::Identity();
  EXPECT_EQ(last_vector(v + v, 19), (Three{2, 4, 6}));
  EXPECT_EQ(last_vector(Eigen::Vector3f::UnitY()), (Three{0, 1, 0}));
  EXPECT_EQ(last_vector(matrix.row(1).head<3>()), (Three{5, 6, 7}));
  EXPECT_EQ(last_image(mapped), sample_image);
  EXPECT_EQ(last_image(identity * matrix), sample_image);
  EXPECT_EQ(Value<Mat4>(matrix.transpose()).item.m[3], 4000);
}

VANTAGE_ON_EVERY_BACKEND(EigenTypes);

}  // namespace
}  // namespace vantage::test

#endif
