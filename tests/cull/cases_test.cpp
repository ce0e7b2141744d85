// Inputs that have broken other libraries.
#include "cull/answers.hpp"
#include "vantage/camera.hpp"

namespace vantage::test {
namespace {

using KnownCase = BackendTest;

/// For a camera at the origin that faces -Z, the view matrix is the identity.
Frustum through_matrix(Lens lens, Clip clip) {
  Mat4 projection;
  EXPECT_TRUE(perspective(lens, projection, clip));
  return Frustum::from_matrix(projection, clip);
}

TEST_P(KnownCase, ReversedAndInfinite) {
  for (const float far_z : {infinity, FLT_MAX}) {
    const Lens lens{radians(90), 1, 2, far_z};
    for (const Frustum& frustum : {through_matrix(lens, {Hand::right, Depth::zero_to_one, true}),
                                   through_matrix(lens, opengl), through_matrix(lens, vulkan), camera_at({}, lens)}) {
      EXPECT_TRUE(keeps(frustum, {0, 0, -1e9F}, 1));
      EXPECT_TRUE(keeps(frustum, {0, 0, -3e38F}, 1));
      EXPECT_FALSE(keeps(frustum, {0, 0, -1}, 0.5F));
    }
  }
}

TEST_P(KnownCase, FarPlaneLostInTheMatrix) {
  const Lens blurred{radians(90), 1, 0.1F, 1e5F}, lost{radians(90), 1, 0.01F, 1e6F};
  for (const Lens& lens : {blurred, lost}) {
    for (const Frustum& frustum : {camera_at({}, lens), through_matrix(lens, webgpu), through_matrix(lens, opengl)}) {
      EXPECT_TRUE(keeps(frustum, {0, 0, -99000}, 1));
      EXPECT_TRUE(keeps(frustum, {0, 0, -lens.far_z}));
    }
  }
  EXPECT_FALSE(keeps(camera_at({}, blurred), {0, 0, -101000}, 1));
}

TEST_P(KnownCase, APlaneSwitchedOff) {
  EXPECT_TRUE(keeps(camera_at().without_far(), {0, 0, -10}));
  EXPECT_TRUE(keeps(Frustum::from_planes({}), {-3e9F, 0, 0}));
  EXPECT_TRUE(keeps(Frustum::from_planes({}), {-FLT_MAX, FLT_MAX, FLT_MAX}));
}

TEST_P(KnownCase, ABoxReachesThroughTheOnlyPlaneAcrossItsLength) {
  const std::vector<Vec3> min(64, {-11, -1, -1}), reaching(64, {1, 1, 1}), short_of_it(64, {-0.01F, 1, 1});
  for (std::size_t across = 0; across < 12; ++across) {
    std::vector<Plane> planes(12);
    for (std::size_t p = 0; p < 12; ++p) planes[p] = {{0, 0, 1}, 100 + static_cast<float>(p)};
    planes[across] = {{1, 0, 0}, 0};
    EXPECT_EQ(answers(Frustum::from_planes(planes), Boxes{min, reaching}), std::string(64, '1')) << across;
    EXPECT_EQ(answers(Frustum::from_planes(planes), Boxes{min, short_of_it}), std::string(64, '0')) << across;
  }
}

TEST_P(KnownCase, Orthographic) {
  const Camera camera = completed({.maker = Maker::orthographic_matrix, .box = {-10, 10, -5, 5, 1, 50}});
  for (const Frustum& frustum :
       {camera.frustum(), Frustum::orthographic({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, camera.box, Hand::right)}) {
    EXPECT_TRUE(keeps(frustum, {9, 0, -2}, 0.5F));
    EXPECT_FALSE(keeps(frustum, {11, 0, -49}, 0.5F));
  }
}

TEST_P(KnownCase, YFlipOffCentre) {
  const Vec3 points[] = {{0, 25, -10}, {0, -25, -10}, {0, 31, -10}, {0, -9, -10}, {0, -11, -10}};
  for (const Maker maker : {Maker::off_center, Maker::off_center_matrix}) {
    for (const Clip& clip : {webgpu, vulkan}) {
      const Camera camera = completed({.maker = maker, .box = {-1, 1, -1, 3, 1, 100}, .clip = clip});
      EXPECT_EQ(answers(camera.frustum(), Spheres{points, 0}), "10010");
    }
  }
}

TEST_P(KnownCase, TwoEyes) {
  const Frustum eyes[] = {camera_at({-0.03F, 0, 0}), camera_at({0.03F, 0, 0})};
  std::uint32_t mask[1];
  EXPECT_EQ(cull_views(eyes, Spheres{{10.02F, 0, -10}, 0}, mask).count, 1U);
  EXPECT_EQ(mask[0], 2U);
}

TEST_P(KnownCase, MirroredTransform) {
  const Spheres sphere{{0, 0, 0}, 2};
  const auto reaches = [&](Vec3 scale, float x) {
    const Plane beyond[] = {{{1, 0, 0}, -x}};
    return answers(Frustum::from_planes(beyond), transformed(sphere, scaling(scale))) == "1";
  };
  EXPECT_TRUE(reaches({-3, -3, -3}, 6));
  EXPECT_FALSE(reaches({-3, -3, -3}, 6.001F));
  EXPECT_TRUE(reaches({-5, 1, 1}, 10));
  EXPECT_FALSE(reaches({-5, 1, 1}, 10.001F));
}

TEST_P(KnownCase, TheLongestColumnIsNoSafeScale) {
  // Every column is 1.005 long or less, and together they stretch x by the root of 3.
  const Mat4 shear{{1, 0, 0, 0, 1, 0.1F, 0, 0, 1, 0, 0.1F, 0, 0, 0, 0, 1}};
  const Plane beyond[] = {{{1, 0, 0}, -1.732F}};
  EXPECT_EQ(answers(Frustum::from_planes(beyond), transformed(Spheres{{0, 0, 0}, 1}, shear)), "1");
}

TEST_P(KnownCase, LargeWorld) {
  const Frustum frustum = camera_at({}, {radians(90), 1, 0.1F, 200}).translated({20000000.75, 0, 0});
  // The last two lie 1e-5 to either side of touching.
  const DVec3 positions[] = {
      {20000001.5, 0, -1}, {20000002.5, 0, -1}, {20000001.89141, 0, -1}, {20000001.89144, 0, -1}};
  EXPECT_EQ(answers(frustum, positioned(Spheres{{0, 0, 0}, 0.1F}, positions)), "1010");
  const Vec3 offsets[] = {{1.5F, 0, -1}, {2.5F, 0, -1}, {1.89141F, 0, -1}, {1.89144F, 0, -1}};
  EXPECT_EQ(answers(frustum, positioned(Spheres{offsets, 0.1F}, DVec3{2e7, 0, 0})), "1010");
}

TEST_P(KnownCase, NanInEveryLane) {
  for (const float nan : {not_a_number, -not_a_number}) {
    for (std::size_t lane = 0; lane < 35; ++lane) {
      std::vector<Vec4> spheres(35, {0, 0, 10, 1});
      spheres[lane] = {nan, 0, -10, 1};
      std::string expected(35, '0');
      expected[lane] = '1';
      EXPECT_EQ(answers(camera_at(), packed_spheres(spheres)), expected);
    }
  }
}

TEST_P(KnownCase, FlatSwappedAndNegativeBounds) {
  const Frustum frustum = camera_at();
  EXPECT_EQ(answers(frustum, Boxes{{-1, 0, -11}, {1, 0, -9}}), "1");
  EXPECT_EQ(answers(frustum, CenteredBoxes{{0, 0, -10}, {1, 0, 1}}), "1");
  EXPECT_EQ(answers(frustum, Boxes{{30, 1, -10}, {10, -1, -9}}), "1");
  EXPECT_EQ(answers(frustum, Boxes{{30, 1, -10}, {10.1F, -1, -9}}), "0");
  EXPECT_EQ(answers(frustum, CenteredBoxes{{20, 0, -9}, {-10, -1, -1}}), "1");
  EXPECT_EQ(answers(frustum, CenteredBoxes{{20.1F, 0, -9}, {-10, -1, -1}}), "0");
  EXPECT_TRUE(keeps(frustum, {0, 0, 1}, -3));
  EXPECT_FALSE(keeps(frustum, {0, 0, 1}, -2.9F));
}

TEST_P(KnownCase, ALargeSphereBesideAWideLens) {
  // It touches the right side close to the eye, where tilting that side gains nothing.
  for (const float angle : {120.0F, 170.0F, 179.0F, 179.9F}) {
    const Lens lens{radians(angle), 1, 1e-3F, 100};
    const double half = double{lens.fov_y} / 2;
    const Point contact{2e-3 * std::tan(half), 0, -2e-3};
    const Vec3 center = rounded(contact + Point{std::cos(half), 0, std::sin(half)} * 1e6);
    const float radius = std::nextafter(static_cast<float>(length(exact(center) - contact)), infinity);
    EXPECT_TRUE(keeps(camera_at({}, lens), center, radius)) << angle;
    EXPECT_TRUE(keeps(through_matrix(lens, opengl), center, radius)) << angle;
  }
}

VANTAGE_ON_EVERY_BACKEND(KnownCase);

}  // namespace
}  // namespace vantage::test
