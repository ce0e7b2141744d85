// Cameras: inputs that have broken other libraries, the conventions, and properties that need no oracle.
#include "kernels/checks.hpp"
#include "vantage/matrix.hpp"

namespace vantage::test {
namespace {

using Camera = BackendTest;

TEST_P(Camera, LooksAlongUp) {
  for (const Hand hand : {Hand::right, Hand::left}) {
    for (const float x : {3.0F, 3.000001F}) {
      Mat4 view;
      ASSERT_TRUE(look_at({3, 7, -2}, {x, -1, -2}, {0, 1, 0}, view, hand));
      EXPECT_TRUE(orthonormal(view));
      EXPECT_TRUE(within(2e-6, mapped(view, {x, -1, -2}), {0, 0, hand == Hand::right ? -8.0F : 8.0F}));
    }
  }
}

TEST_P(Camera, FallsBackWithoutADirectionOrAnUp) {
  Mat4 view;
  ASSERT_TRUE(look_at({4, 5, 6}, {4, 5, 6}, {0, 1, 0}, view, Hand::right));
  EXPECT_TRUE(within(1e-6, view, {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4, -5, -6, 1}}));
  ASSERT_TRUE(look_at({4, 5, 6}, {5, 5, 6}, {0, 0, 0}, view, Hand::right));
  EXPECT_TRUE(within(1e-6, row(view, 1), {0, 1, 0}));
  EXPECT_TRUE(within(1e-6, mapped(view, {4, 5, 6}), {0, 0, 0}));
  ASSERT_TRUE(look_at({0, 3e38F, 0}, {0, -3e38F, 0}, {0, 0, 0}, view, Hand::right));
  EXPECT_TRUE(within(1e-6, row(view, 1), {0, 0, 1}));
}

TEST_P(Camera, KeepsItsDirectionFarFromTheOrigin) {
  Vec3 front, up;
  Mat4 fused, separate;
  ASSERT_TRUE(
      euler_camera({1e7, 1e7, 1e7}, radians(10), 0, 0, Lens{1, 1, 1, 2}, {{front, up}, fused}, y_up_right, opengl));
  ASSERT_TRUE(look_to({1e7, 1e7, 1e7}, front, up, separate, opengl));
  for (const Mat4& view : {fused, separate}) EXPECT_TRUE(within(1e-6, row(view, 2), {0.17364818F, 0, 0.98480775F}));
}

TEST_P(Camera, HasAnInverse) {
  Random random(1);
  for (std::size_t w = 0; w < 40; ++w) {
    const Vec3 eye = random.point(1), target = random.point(1), up = random.point(1);
    Mat4 view, inverse, both;
    ASSERT_TRUE(look_at(eye, target, up, view, world(w).clip) &&
                look_at_inverse(eye, target, up, inverse, world(w).clip.hand) && multiply(view, inverse, both));
    EXPECT_TRUE(within(1e-6, both, {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}));
  }
}

TEST_P(Camera, TakesTheCornersOfItsVolumeToThoseOfEveryClip) {
  for (std::size_t w = 0; w < world_count; ++w) {
    const Clip clip = world(w).clip;
    const float ahead = clip.hand == Hand::right ? -1 : 1, top = clip.flip_y ? -1 : 1;
    const float low = clip.depth == Depth::zero_to_one ? 0 : -1;
    const Vec3 near_corner{-1, -top, clip.reversed_z ? 1 : low}, far_corner{1, top, clip.reversed_z ? low : 1};
    Mat4 symmetric, skewed, parallel;
    ASSERT_TRUE(perspective(Lens{radians(90), 2, 2, 20}, symmetric, clip) &&
                off_center(ViewBox{-1, 3, 1, 2, 2, 20}, skewed, clip) &&
                orthographic(ViewBox{-1, 3, 1, 2, -2, 20}, parallel, clip));
    EXPECT_TRUE(within(1e-6, mapped(symmetric, {-4, -2, 2 * ahead}), near_corner)) << w;
    EXPECT_TRUE(within(1e-6, mapped(symmetric, {40, 20, 20 * ahead}), far_corner)) << w;
    EXPECT_TRUE(within(1e-6, mapped(skewed, {-1, 1, 2 * ahead}), near_corner)) << w;
    EXPECT_TRUE(within(1e-6, mapped(skewed, {30, 20, 20 * ahead}), far_corner)) << w;
    EXPECT_TRUE(within(1e-6, mapped(parallel, {-1, 1, -2 * ahead}), near_corner)) << w;
    EXPECT_TRUE(within(1e-6, mapped(parallel, {3, 2, 20 * ahead}), far_corner)) << w;
  }
}

TEST_P(Camera, HasAnInfiniteFarPlane) {
  for (const float far_z : {FLT_MAX, HUGE_VALF}) {
    for (const bool reversed : {false, true}) {
      const Clip clip{Hand::right, Depth::zero_to_one, reversed};
      Mat4 matrices[2];
      ASSERT_TRUE(perspective(Lens{radians(90), 1, 2, far_z}, matrices[0], clip) &&
                  off_center(ViewBox{-2, 2, -2, 2, 2, far_z}, matrices[1], clip));
      for (const Mat4& matrix : matrices) EXPECT_EQ(mapped(matrix, {0, 0, -8}).z, reversed ? 0.25F : 0.75F);
    }
  }
}

TEST_P(Camera, FlipsYOffCentre) {
  for (const Clip clip : {webgpu, vulkan}) {
    Mat4 projection;
    ASSERT_TRUE(off_center(ViewBox{-1, 1, -1, 3, 1, 100}, projection, clip));
    EXPECT_EQ(mapped(projection, {0, 25, -10}).y, clip.flip_y ? -0.75F : 0.75F);
  }
}

TEST_P(Camera, GivesNaNForABadLensOrBox) {
  const auto is_all_nan = [](const Mat4& matrix) {
    return std::ranges::all_of(matrix.m, [](float e) { return std::isnan(e); });
  };
  Mat4 matrix, product;
  Frustum frustum;
  for (const Lens lens : {Lens{60, 1, 1, 2}, {0, 1, 1, 2}, {1, 0, 1, 2}, {1, 1, 0, 2}, {1, 1, 2, 2}, {1, 1, 1, NAN}}) {
    EXPECT_TRUE(perspective(lens, matrix, opengl) && is_all_nan(matrix));
    ASSERT_TRUE(euler_camera({1, 2, 3}, 1, 2, 3, lens, {.view_projection = product, .frusta = {&frustum, 1}},
                             y_up_right, opengl));
    EXPECT_TRUE(is_all_nan(product) && !frustum.valid());
  }
  for (const ViewBox box :
       {ViewBox{1, 1, 0, 1, 1, 2}, {0, 1, 0, HUGE_VALF, 1, 2}, {0, 1, 0, 1, 2, 1}, {NAN, 1, 0, 1, 1, 2}}) {
    EXPECT_TRUE(off_center(box, matrix, opengl) && is_all_nan(matrix));
    EXPECT_TRUE(orthographic(box, matrix, opengl) && is_all_nan(matrix));
  }
}

TEST_P(Camera, FusedFrustaAreThoseOfTheBasis) {
  Random random(2);
  constexpr std::size_t count = 37;
  std::vector<Vec3> position(count), front(count), up(count);
  std::vector<float> angle(count);
  for (std::size_t w = 0; w < world_count; ++w) {
    for (Vec3& each : position) each = random.point(100);
    for (float& each : angle) each = random.between(-7, 7);
    std::vector<Frustum> fused(count), separate(count);
    const Lens lens{1, 1.5F, 0.1F, 100};
    ASSERT_TRUE(euler_camera(position, angle, 0.3F, angle, lens, {.frusta = fused}, world(w).axes, world(w).clip));
    ASSERT_TRUE(basis_from_euler(angle, 0.3F, angle, {front, up}, world(w).axes) &&
                frusta(position, front, up, lens, separate));
    EXPECT_TRUE(fused[0].valid());
    EXPECT_EQ(std::memcmp(fused.data(), separate.data(), count * sizeof(Frustum)), 0) << w;
  }
}

struct Affine {
  float rows[12];
};

}  // namespace
}  // namespace vantage::test

template <>
struct vantage::Layout<vantage::test::Affine> : vantage::MatrixLayout<vantage::MatrixOrder::rows_3x4> {};

namespace vantage::test {
namespace {

TEST_P(Camera, RefusesBadConventions) {
  Vec3 front{0, 0, -1}, up{0, 1, 0};
  Mat4 matrix;
  Affine affine;
  const Lens lens{1, 1, 1, 2};
  for (const Result& result : {
           basis_from_euler(0, 0, 0, {front, up}, Axes{}),
           basis_from_euler(0, 0, 0, {front, up}, {{0, 0, 2}, {0, 1, 0}, Hand::left}),
           basis_from_euler(0, 0, 0, {front, up}, {{0, 1, 0}, {0, 1, 0}, Hand::left}),
           rotate_basis(Axis{}, 1, {front, up}, Hand::right),
           steer(1, 1, 1, {front, up}, Hand{}),
           orthographic(ViewBox{0, 1, 0, 1, 0, 1}, matrix, {Hand::right, Depth{}}),
           perspective(lens, affine, opengl),
           off_center(ViewBox{0, 1, 0, 1, 1, 2}, affine, opengl),
           euler_camera(front, 0, 0, 0, lens, {.view_projection = affine}, y_up_right, opengl),
           euler_camera(front, 0, 0, 0, lens, {.view = matrix}, y_up_left, opengl),
       }) {
    EXPECT_EQ(result.error, Error::bad_argument) << result.message;
  }
  EXPECT_TRUE(within(0, front, {0, 0, -1}));
}

VANTAGE_ON_EVERY_BACKEND(Camera);

}  // namespace
}  // namespace vantage::test
