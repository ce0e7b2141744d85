// Making frusta, one at a time and in batches, and what can be asked of one.
#include <cstring>

#include "cull/answers.hpp"
#include "data/volume.hpp"
#include "support/guarded.hpp"
#include "support/room.hpp"
#include "vantage/vantage.hpp"

namespace vantage::test {
namespace {

using Frusta = BackendTest;

static_assert(std::is_trivially_copyable_v<Frustum>);

Camera tidy_camera(Maker maker, Clip clip) {
  return completed({.maker = maker,
                    .eye = {3, -4, 5},
                    .front = {1, 0.5F, -2},
                    .target = {4, -3.5F, 3},
                    .lens = {1, 1.5F, 2, 20},
                    .box = {-1, 2, -0.5F, 1.5F, 2, 20},
                    .clip = clip},
                   maker == Maker::oblique_matrix ? Slant{0.02F, -0.03F} : Slant{});
}

template <class Check>
void for_each_tidy_camera(Check check) {
  for (const Maker maker : all_makers) {
    const std::uint32_t clips = uses_matrix(maker) ? 16 : maker == Maker::from_planes ? 0 : 2;
    for (std::uint32_t clip = 0; clip < clips; ++clip) {
      SCOPED_TRACE(name(maker) + (", clip " + std::to_string(clip)));
      check(tidy_camera(maker, clip_number(clip)));
    }
  }
}

TEST_P(Frusta, EveryClipGivesTheCamerasVolume) {
  AimedBounds aimed(1);
  for_each_tidy_camera([&](const Camera& camera) {
    aimed.aim(camera, {}, 64);
    EXPECT_EQ(indices(camera.frustum(), aimed.bounds()).size(), 64U);
    aimed.aim(camera, {}, 64, 1e-2);
    for (const std::uint32_t i : indices(camera.frustum(), aimed.bounds())) {
      EXPECT_LT(camera.volume.clearance(aimed.exact_bound(i)), 1e-4 * aimed.scale_of(i));
    }
  });
}

TEST_P(Frusta, CornersComeInTheDocumentedOrder) {
  for_each_tidy_camera([](const Camera& camera) {
    const DVec3 offset{10, 20, 30};
    Vec3 corners[8];
    ASSERT_EQ(camera.frustum().translated(offset).corners(corners).count, 8U);
    for (std::size_t i = 0; i < 8; ++i) {
      const Point expected = camera.volume.corners[i] + exact(camera.eye) + exact(offset);
      EXPECT_LT(length(exact(corners[i]) - expected), 5e-3) << "corner " << i;
    }
  });
}

TEST_P(Frusta, WithoutNearOrFarDropsThatPlaneAlone) {
  for_each_tidy_camera([](const Camera& camera) {
    const Point* c = camera.volume.corners;
    const Point start = (c[0] + c[3]) / 2, end = (c[4] + c[7]) / 2;
    const auto at = [&](Point p) { return rounded(p + exact(camera.eye)); };
    const Vec3 points[] = {at(start - (end - start) * 0.05), at((start + end) / 2), at(end + (end - start) * 1e4),
                           at(c[0] + c[4] - (start + end) / 2)};
    const Spheres probes{points, 0};
    const Frustum frustum = camera.frustum();
    EXPECT_EQ(indices(frustum, probes), (List{1}));
    EXPECT_EQ(indices(frustum.without_near(), probes), (List{0, 1}));
    EXPECT_EQ(indices(frustum.without_far(), probes), (List{1, 2}));
    EXPECT_EQ(indices(frustum.without_far().without_near(), probes, {.exact = true}), (List{0, 1, 2}));
  });
}

TEST_P(Frusta, CornersNeedBothCapsAndEightItems) {
  Vec3 corners[8] = {};
  const Frustum flat = tidy_camera(Maker::orthographic, webgpu).frustum();
  for (const Frustum& open : {camera_at().without_near(), camera_at().without_far(), flat.without_near(),
                              camera_at({}, {1, 1, 1, infinity}), Frustum::from_planes({}), Frustum::nothing()}) {
    EXPECT_EQ(open.corners(corners).error, Error::unsupported);
  }
  EXPECT_EQ(Frustum().corners(corners).error, Error::bad_frustum);
  EXPECT_EQ(camera_at().corners(std::span(corners, 7)).error, Error::count_mismatch);
  EXPECT_EQ(corners[0].z, 0);
}

TEST_P(Frusta, AMatrixMayHaveAnyPositiveScale) {
  AimedBounds aimed(2);
  for (const Maker maker : {Maker::perspective_matrix, Maker::off_center_matrix, Maker::orthographic_matrix}) {
    for (const float scale : {0x1p-100F, 0x1p-44F, 0x1p-20F, 0x1p20F, 0x1p44F, 0x1p100F}) {
      Camera camera = tidy_camera(maker, opengl);
      for (float& element : camera.matrix.m) element *= scale;
      aimed.aim(camera, {}, 200);
      EXPECT_EQ(indices(camera.frustum(), aimed.bounds()).size(), 200U) << name(maker);
      aimed.aim(camera, {}, 200, 4e-5);
      EXPECT_LT(room_taken(camera, aimed), 1e-5) << name(maker);
    }
  }
}

TEST_P(Frusta, AMatrixThatIsTooNarrowForFloatIsRefusedRatherThanWrong) {
  const Vec3 eye{0, 0, 1000};
  for (float half = 1e-8F; half > 1e-30F; half *= 0.8F) {  // NOLINT(*-float-loop-counter): geometric
    Mat4 view, projection, both;
    ASSERT_TRUE(look_to(eye, {0, 0, -1}, {0, 1, 0}, view, Hand::right));
    ASSERT_TRUE(off_center(ViewBox{-half, half, -half, half, 1, 100}, projection, opengl));
    ASSERT_TRUE(multiply(projection, view, both));
    const Frustum frustum = Frustum::from_matrix(both, opengl);
    EXPECT_TRUE(frustum.valid() || half < 1e-15F) << half;
    if (!frustum.valid()) continue;
    EXPECT_EQ(indices(frustum, Spheres{Vec3{0, 0, 990}, 1}, {.filter = {.max_distance = 50}}).size(), 1U) << half;
  }
}

TEST_P(Frusta, AModelViewProjectionCullsInTheModelsSpace) {
  AimedBounds aimed(3);
  for (const Maker maker : {Maker::perspective_matrix, Maker::off_center_matrix, Maker::orthographic_matrix}) {
    // Powers of two, so that the product and the model's points are exact.
    constexpr float scales[3] = {-4, 0.25F, 2};
    Camera camera = tidy_camera(maker, vulkan);
    for (std::size_t e = 0; e < 12; ++e) camera.matrix.m[e] *= scales[e / 4];
    const Mat4 to_model = scaling({1 / scales[0], 1 / scales[1], 1 / scales[2]});
    aimed.aim(camera, {BoundsKind::boxes}, 200);
    EXPECT_EQ(indices(camera.frustum(), transformed(aimed.bounds(), to_model)).size(), 200U) << name(maker);
    aimed.aim(camera, {BoundsKind::boxes}, 200, 1e-2);
    EXPECT_LT(indices(camera.frustum(), transformed(aimed.bounds(), to_model)).size(), 100U) << name(maker);
  }
}

TEST_P(Frusta, ReversingDepthChangesNoPlane) {
  AimedBounds aimed(4);
  for_each_tidy_camera([&](Camera camera) {
    camera.clip.reversed_z = !camera.clip.reversed_z;
    aimed.aim(camera, {}, 64);
    EXPECT_EQ(indices(camera.frustum(), aimed.bounds()).size(), 64U);
  });
}

TEST_P(Frusta, AMirrorsPlaneMayCutTheViewAtAnyAngle) {
  // So steep that some of the view's edges never meet it, as a water surface that reaches the horizon.
  Random random(5);
  std::size_t visible = 0;
  for (int round = 0; round < 300; ++round) {
    const Camera upright = random_camera(Maker::oblique_matrix, {.farthest_eye = 1e4F}, random);
    const Camera camera = completed(upright, {random.between(-9, 9), log_between(random, 1e-6F, 100)});
    const Frustum frustum = camera.frustum();
    for (std::size_t i = 0; i < 16; ++i) {
      const Point* corners = upright.volume.corners;
      const double share = i < 8 ? 0 : random.between(0, 1);
      const Point ray = corners[i % 4] * (1 - share) + corners[3 - i % 4] * share;
      const ExactPlane& cap = camera.volume.planes[near_side + i / 4 % 2];
      const Point contact = ray * (-cap.offset / dot(cap.normal, ray));
      if (!(camera.volume.clearance({contact, {}, true}) <= 1e-12 * length(contact))) continue;
      const Vec3 center = rounded(exact(camera.eye) + contact + cap.normal * length(contact));
      const auto radius = static_cast<float>(length(exact(center) - exact(camera.eye) - contact));
      ASSERT_EQ(indices(frustum, Spheres{center, std::nextafter(radius, infinity)}).size(), 1U) << round << ", " << i;
      ++visible;
    }
  }
  EXPECT_GT(visible, 1000U);
}

TEST_P(Frusta, AWindowAtAGrazingAngleLosesNothing) {
  // Its matrix has three nearly parallel rows, so the point where they meet is far from exact.
  Random random(6);
  AimedBounds aimed(7);
  for (int round = 0; round < 200; ++round) {
    Camera camera = random_camera(Maker::off_center_matrix, {.scale_bits = 0}, random);
    camera.eye = random.point(3e7F);
    camera.box = {2000, 4000, 2000, 4000, 1, infinity};
    camera = completed(camera);
    aimed.aim(camera, {}, 32);
    ASSERT_EQ(indices(camera.frustum(), aimed.bounds()).size(), 32U) << round;
  }
}

/// One eye of a headset, and a projection that is jittered by half a pixel.
template <class Check>
void for_each_leaning_camera(Check check) {
  for (const ViewBox box : {ViewBox{-1.4F, 0.8F, -1.4F, 1, 1, 900}, {-1.0005F, 0.9995F, -0.5995F, 0.6005F, 1, 900}}) {
    for (const Maker maker : {Maker::off_center, Maker::off_center_matrix})
      check(completed({.maker = maker, .front = {1, 0.5F, -2}, .box = box}));
  }
}

TEST_P(Frusta, AnOffCentreViewSharesWorkBetweenItsSides) {
  for_each_leaning_camera([](const Camera& camera) {
    EXPECT_EQ(std::bit_cast<Volume>(camera.frustum()).shape,
              backend() == Backend::scalar ? Shape::planes : Shape::leaning);
  });
}

TEST_P(Frusta, EachSideOfAnOffCentreViewMeasuresTrueDistances) {
  constexpr double radius = 20, nudge = 1 + 1e-4;
  for_each_leaning_camera([](const Camera& camera) {
    for (std::size_t side = 0; side < near_side; ++side) {
      const ExactPlane& plane = camera.volume.planes[side];
      const Point ahead = unit(exact(camera.front)) * 100;
      std::vector<Vec3> centers;
      for (const double radii : {-nudge, -1 / nudge, 1 / nudge, nudge})
        centers.push_back(rounded(ahead + plane.normal * (radii * radius - plane.at(ahead))));
      std::vector<Containment> states(centers.size());
      ASSERT_TRUE(classify(camera.frustum(), Spheres{centers, float{radius}}, states));
      using enum Containment;
      EXPECT_EQ(states, (std::vector{inside, crossing, crossing, outside})) << name(camera.maker) << ", side " << side;
    }
  });
}

TEST_P(Frusta, DegenerateAimsFallBackAsLookAtDoes) {
  const Lens wide{radians(20), 8, 1, 100};
  // No direction faces -Z. Straight down, up becomes +Z, so the wide axis is X.
  EXPECT_TRUE(keeps(Frustum::look_at({4, 5, 6}, {4, 5, 6}, {0, 1, 0}, wide), {14, 5, -4}));
  EXPECT_TRUE(keeps(Frustum::look_to({0, 0, 0}, {0, 0, -1e-40F}, {0, 0, 0}, wide), {10, 0, -10}));
  const Frustum down = Frustum::look_to({0, 0, 0}, {0, -3e38F, 0}, {0, 1, 0}, wide);
  EXPECT_TRUE(keeps(down, {10, -10, 0}));
  EXPECT_FALSE(keeps(down, {0, -10, 10}));
}

TEST_P(Frusta, InputThatDescribesNoVolumeIsNotValid) {
  EXPECT_FALSE(Frustum().valid());
  const float nan = not_a_number;
  for (const Lens& lens : std::initializer_list<Lens>{{60, 1, 1, 9},
                                                      {0, 1, 1, 9},
                                                      {-1, 1, 1, 9},
                                                      {1, 0, 1, 9},
                                                      {1, -1, 1, 9},
                                                      {1, 1, 0, 9},
                                                      {1, 1, 9, 9},
                                                      {1, 1, 9, 1},
                                                      {nan, 1, 1, 9},
                                                      {1, nan, 1, 9},
                                                      {1, 1, nan, 9},
                                                      {1, 1, 1, nan},
                                                      {1, infinity, 1, 9},
                                                      {3.14159F, 1, 1, 9}}) {
    EXPECT_FALSE(camera_at({}, lens).valid()) << lens.fov_y << ' ' << lens.aspect << ' ' << lens.near_z;
  }
  for (const Maker maker : {Maker::look_to, Maker::look_at, Maker::off_center, Maker::orthographic}) {
    for (const float bad : {nan, infinity, -infinity}) {
      for (std::size_t c = 0; c < 9; ++c) {
        Camera camera = tidy_camera(maker, webgpu);
        Vec3& vector = c < 3 ? camera.eye : c >= 6 ? camera.up : maker == Maker::look_at ? camera.target : camera.front;
        (c % 3 == 0 ? vector.x : c % 3 == 1 ? vector.y : vector.z) = bad;
        EXPECT_FALSE(camera.frustum().valid()) << name(maker) << ", " << bad << " at " << c;
      }
    }
  }
  for (const Maker maker : {Maker::off_center, Maker::orthographic}) {
    Camera camera = tidy_camera(maker, {Hand{}, Depth::zero_to_one});
    EXPECT_FALSE(camera.frustum().valid());
    camera.clip = webgpu;
    for (const ViewBox& box : std::initializer_list<ViewBox>{{1, 1, 0, 1, 1, 9},
                                                             {0, 1, 1, 1, 1, 9},
                                                             {0, 1, 0, 1, 9, 9},
                                                             {nan, 1, 0, 1, 1, 9},
                                                             {0, 1, 0, infinity, 1, 9}}) {
      camera.box = box;
      EXPECT_FALSE(camera.frustum().valid());
    }
    camera.box = {0, 1, 0, 1, -1, 9};
    EXPECT_EQ(camera.frustum().valid(), maker == Maker::orthographic);
  }
  EXPECT_FALSE(camera_at({2e36F, 0, 0}).valid());
  EXPECT_FALSE(camera_at().translated({0, double{nan}, 0}).valid());
  EXPECT_FALSE(Frustum().translated({1, 2, 3}).without_far().valid());
}

TEST_P(Frusta, ABrokenMatrixIsNotValid) {
  EXPECT_FALSE(Frustum::from_matrix(Mat4{}, opengl).valid());
  for (const Maker maker : {Maker::perspective_matrix, Maker::off_center_matrix, Maker::orthographic_matrix}) {
    const Mat4 sound = tidy_camera(maker, opengl).matrix;
    EXPECT_FALSE(Frustum::from_matrix(sound, {}).valid());
    EXPECT_FALSE(Frustum::from_matrix(sound, {Hand::right, Depth{}}).valid());
    for (std::size_t e = 0; e < 16; ++e) {
      for (const float bad : {not_a_number, infinity, -infinity}) {
        Mat4 matrix = sound;
        matrix.m[e] = bad;
        EXPECT_FALSE(Frustum::from_matrix(matrix, opengl).valid()) << name(maker) << ", " << bad << " at " << e;
      }
    }
    for (std::size_t row = 0; row < 4; ++row) {
      Mat4 singular = sound;
      for (std::size_t e = row; e < 16; e += 4) singular.m[e] = 0;
      EXPECT_FALSE(Frustum::from_matrix(singular, opengl).valid()) << name(maker) << " without row " << row;
    }
  }
}

TEST_P(Frusta, EachOfTwelvePlanesCulls) {
  for (std::size_t count = 1; count <= 12; ++count) {
    for (std::size_t cutting = 0; cutting < count; ++cutting) {
      std::vector<Plane> planes(count, {{0, 1e30F, 0}, 5e30F});
      planes[cutting] = {{-1e-30F, 0, 0}, 2e-30F};
      const Vec3 centers[] = {{2.9F, 0, 0}, {3.1F, 0, 0}};
      const Frustum frustum = Frustum::from_planes(planes);
      EXPECT_EQ(indices(frustum, Spheres{centers, 1}), List{0});
      EXPECT_EQ(indices(frustum, CenteredBoxes{centers, {1, 1, 1}}), List{0});
      EXPECT_EQ(indices(frustum, transformed(CenteredBoxes{centers, {1, 1, 1}}, scaling({1, 2, 3}))), List{0});
    }
  }
  EXPECT_FALSE(Frustum::from_planes(std::vector<Plane>(13, {{1, 0, 0}, 0})).valid());
}

TEST_P(Frusta, DegeneratePlanes) {
  const auto of = [](Plane plane) { return Frustum::from_planes({&plane, 1}); };
  EXPECT_TRUE(keeps(of({{0, 0, 0}, 0}), {1, 2, 3}));
  EXPECT_FALSE(keeps(of({{0, 0, 0}, -1}), {1, 2, 3}, 1e30F));
  EXPECT_TRUE(keeps(of({{0, 0, 0}, -1}), {1, 2, 3}, not_a_number));
  EXPECT_TRUE(keeps(of({{0, 0, 0}, -1}), {1, 2, 3}, infinity));
  EXPECT_TRUE(keeps(of({{1, 0, 0}, infinity}), {-3e38F, 0, 0}));
  EXPECT_FALSE(keeps(of({{1, 0, 0}, -infinity}), {1e30F, 0, 0}));
  EXPECT_FALSE(of({{1, 0, 0}, not_a_number}).valid());
  EXPECT_FALSE(of({{not_a_number, 0, 0}, 1}).valid());
  EXPECT_FALSE(of({{1, 0, 0}, 1}).without_near().valid());
}

TEST_P(Frusta, NothingKeepsNothing) {
  for (const Frustum& frustum : {Frustum::nothing(), Frustum::nothing().without_far().translated({1, 2, 3})}) {
    EXPECT_TRUE(frustum.valid());
    EXPECT_FALSE(keeps(frustum, {0, 0, 0}, infinity));
    EXPECT_FALSE(keeps(frustum, {not_a_number, 0, 0}));
  }
}

TEST_P(Frusta, TranslationsAddUp) {
  const Frustum moved = camera_at({1, 0, 0}).translated({100, 0, 0}).translated({0, 50, 0});
  EXPECT_TRUE(keeps(moved, {111, 60, -10}));
  EXPECT_FALSE(keeps(moved, {111.01F, 60, -10}));
  EXPECT_FALSE(keeps(moved, {0, 0, -10}));
}

Result make_batch(std::span<const Camera> cameras, std::span<Frustum> out) {
  const Maker maker = cameras[0].maker;
  const In<Vec3> eye = field(cameras, &Camera::eye), up = field(cameras, &Camera::up);
  const In<Vec3> front = field(cameras, maker == Maker::look_at ? &Camera::target : &Camera::front);
  if (uses_matrix(maker)) return frusta_from_matrices(field(cameras, &Camera::matrix), out, cameras[0].clip);
  if (maker <= Maker::look_at) {
    return (maker == Maker::look_to ? frusta : frusta_look_at)(eye, front, up, field(cameras, &Camera::lens), out, {});
  }
  return (maker == Maker::off_center ? frusta_off_center : frusta_orthographic)(
      eye, front, up, field(cameras, &Camera::box), out, cameras[0].clip.hand, {});
}

TEST_P(Frusta, ABatchEqualsItsItemsMadeAlone) {
  Random random(4);
  const Guarded memory;
  for (const Maker maker :
       {Maker::look_to, Maker::look_at, Maker::off_center, Maker::orthographic, Maker::perspective_matrix}) {
    // Matrices of all four sorts share vectors, and so do broken cameras.
    std::vector<Camera> cameras;
    std::vector<Frustum> alone;
    for (std::size_t i = 0; i < 35; ++i) {
      Camera camera = random_camera(uses_matrix(maker) ? all_makers[5 + random.below(4)] : maker, {}, random);
      camera.clip = direct3d_lh;
      camera = completed(camera);
      if (i % 7 == 3) camera.lens.near_z = camera.box.left = camera.matrix.m[0] = not_a_number;
      cameras.push_back(camera);
      alone.push_back(camera.at_home());
    }
    for (std::size_t count = 1; count <= cameras.size(); ++count) {
      const std::span<Frustum> batch = memory.at<Frustum>(count % 2 == 0 ? Edge::start : Edge::end, count);
      std::ranges::fill(batch, Frustum());
      ASSERT_EQ(make_batch(std::span(cameras).first(count), batch).count, count);
      for (std::size_t i = 0; i < count; ++i) {
        ASSERT_EQ(batch[i].valid(), i % 7 != 3) << name(maker) << ", item " << i << " of " << count;
        ASSERT_TRUE(!batch[i].valid() || std::memcmp(&batch[i], &alone[i], sizeof(Frustum)) == 0)
            << name(maker) << ", item " << i << " of " << count;
      }
    }
  }
}

TEST_P(Frusta, ABatchLeavesNothingOfWhatItOverwrites) {
  const std::vector<Plane> walls(12, {{1, 0, 0}, -1e9F});
  for (const Maker maker : {Maker::look_to, Maker::off_center, Maker::orthographic_matrix}) {
    const std::vector<Camera> cameras(19, tidy_camera(maker, webgpu));
    std::vector<Frustum> batch(19, Frustum::from_planes(walls).translated({1e9, 1e9, 1e9}));
    ASSERT_TRUE(make_batch(cameras, batch));
    for (const Frustum& frustum : batch) EXPECT_EQ(indices(frustum, Spheres{{5, -3, 1}, 0}, {.exact = true}), List{0});
  }
}

VANTAGE_ON_EVERY_BACKEND(Frusta);

}  // namespace
}  // namespace vantage::test
