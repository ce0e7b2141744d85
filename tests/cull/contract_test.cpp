// The first two rules, against the float64 oracle: nothing visible is culled, and little else is kept.
#include "cull/answers.hpp"
#include "support/room.hpp"

namespace vantage::test {
namespace {

using Contract = BackendTest;

constexpr std::size_t aimed_count = 83;

/// The textbook test: the exact planes, rounded to float and used as they are.
bool plain_planes_keep(const Camera& camera, const AimedBounds::Shape& sphere) {
  return std::ranges::none_of(camera.volume.planes, [&](const ExactPlane& plane) {
    const reference::HalfSpace<float> plain{reference::to<float>(plane.normal),
                                            static_cast<float>(plane.at(-exact(camera.eye)))};
    return plain.at(reference::to<float>(sphere.first)) > sphere.second.x;
  });
}

TEST(AimedBounds, TouchTheVolumeAndNoMore) {
  Random random(1);
  AimedBounds aimed(2);
  for (std::size_t round = 0; round < 9 * Recipe::count; ++round) {
    const Recipe recipe = Recipe::number(round / 9);
    const Camera camera = random_camera(all_makers[round % 9], {.translated = round % 2 == 0}, random);
    aimed.aim(camera, recipe, 16);
    double closest = -1;
    for (std::size_t i = 0; i < 16; ++i) {
      const double clearance = camera.volume.clearance(aimed.exact_bound(i)) / aimed.scale_of(i);
      ASSERT_LT(clearance, 1e-11) << name(camera.maker) << ", " << recipe.name();
      closest = std::max(closest, clearance);
    }
    EXPECT_GT(closest, -1e-7) << name(camera.maker) << ", " << recipe.name();
  }
}

TEST(AimedBounds, DefeatPlanesThatAreNotWidened) {
  Random random(3);
  AimedBounds aimed(4);
  for (const Maker maker : all_makers) {
    std::size_t culled = 0;
    for (int round = 0; round < 10; ++round) {
      const Camera camera = random_camera(maker, {}, random);
      aimed.aim(camera, {}, 100);
      for (const AimedBounds::Shape& sphere : aimed.shapes) culled += !plain_planes_keep(camera, sphere);
    }
    EXPECT_GT(culled, 50U) << name(maker);
  }
}

TEST_P(Contract, NothingVisibleIsCulled) {
  Random random(5);
  AimedBounds aimed(6);
  for (std::size_t round = 0; round < 9 * Recipe::count * 4; ++round) {
    const Recipe recipe = Recipe::number(round % 2 == 0 ? round / 9 % Recipe::count : round / 18 % 3);
    CameraRange range = random.below(2) == 0 ? CameraRange{} : extreme_cameras;
    range.translated = random.below(recipe.position == Position::none ? 8 : 2) == 0;
    const Camera camera = random_camera(all_makers[round % 9], range, random);
    aimed.aim(camera, recipe, aimed_count);
    const CullOptions options{.exact = random.below(4) == 0};
    ASSERT_EQ(indices(camera.frustum(), aimed.bounds(), options).size(), aimed_count)
        << "camera " << round << ", " << name(camera.maker) << ", " << recipe.name() << ", exact " << options.exact;
  }
}

TEST_P(Contract, LittleElseIsKept) {
  Random random(7);
  AimedBounds aimed(8);
  for (std::size_t round = 0; round < 9 * Recipe::count * 2; ++round) {
    const Recipe recipe = Recipe::number(round / 9 % Recipe::count);
    // A sheared sphere is tested as a larger, round one.
    if (recipe.kind == BoundsKind::spheres && recipe.transform == Transform::sheared) continue;
    const CameraRange range{.least_tangent = 0.01F, .most_tangent = 1.75F, .translated = round % 2 == 0};
    const Camera camera = random_camera(all_makers[round % 9], range, random);
    aimed.aim(camera, recipe, aimed_count, 4e-5);
    EXPECT_LT(room_taken(camera, aimed), 1e-5)
        << "camera " << round << ", " << name(camera.maker) << ", " << recipe.name();
  }
}

TEST_P(Contract, HugeAndTinyWorldsAreAsTight) {
  for (const float scale : {1e-30F, 1e-15F, 1e15F, 1e30F}) {
    for (const Maker maker : {Maker::look_to, Maker::off_center, Maker::orthographic}) {
      const Camera camera = completed({.maker = maker,
                                       .eye = {scale, -2 * scale, 3 * scale},
                                       .front = {1, 2, 3},
                                       .lens = {1, 1.5F, scale, 100 * scale},
                                       .box = {-scale, 2 * scale, -scale, scale, scale, 100 * scale}});
      AimedBounds aimed(9);
      for (std::size_t kind = 0; kind < 3; ++kind) {
        aimed.aim(camera, Recipe::number(kind), aimed_count);
        EXPECT_EQ(indices(camera.frustum(), aimed.bounds()).size(), aimed_count) << name(maker) << " at " << scale;
        aimed.aim(camera, Recipe::number(kind), aimed_count, 4e-5);
        EXPECT_LT(room_taken(camera, aimed), 1e-5) << name(maker) << " at " << scale;
      }
    }
  }
}

TEST_P(Contract, MatricesOfHugeAndTinyWorldsLoseNothing) {
  AimedBounds aimed(10);
  for (const float scale : {1e-18F, 1e-10F, 1e10F, 1e17F}) {
    for (const Maker maker : {Maker::perspective_matrix, Maker::off_center_matrix, Maker::orthographic_matrix}) {
      const Camera camera = completed({.maker = maker,
                                       .eye = {scale, -2 * scale, 3 * scale},
                                       .front = {1, 2, 3},
                                       .lens = {1, 1.5F, scale, 10 * scale},
                                       .box = {-scale, 2 * scale, -scale, scale, scale, 10 * scale}});
      aimed.aim(camera, {}, aimed_count);
      EXPECT_EQ(indices(camera.frustum(), aimed.bounds()).size(), aimed_count) << name(maker) << " at " << scale;
    }
  }
}

/// Frusta of every shape, with and without their caps. None sees anything near (1000, 2000, 3000).
std::vector<Frustum> every_shape() {
  std::vector<Frustum> frusta;
  for (const Maker maker : {Maker::look_to, Maker::orthographic, Maker::off_center, Maker::perspective_matrix}) {
    const Frustum frustum = completed({.maker = maker, .lens = square_lens, .box = {-1, 1, -1, 1, 1, 9}}).frustum();
    frusta.insert(frusta.end(), {frustum, frustum.without_far().without_near()});
  }
  return frusta;
}

const CullOptions strictest{.filter = {.min_distance = 1e5F, .max_distance = 1e5F, .min_screen_size = 1e5F},
                            .exact = true};

TEST_P(Contract, ANanOrAnInfiniteSizeIsKept) {
  // Each float of each bound in turn takes each bad value. The last bound is sound.
  std::vector<std::array<float, 6>> nans, endless;
  for (std::size_t c = 0; c < 6; ++c) {
    for (const float sign : {1.0F, -1.0F}) {
      nans.emplace_back(std::array<float, 6>{1000, 2000, 3000, 1001, 2001, 3001})[c] = sign * not_a_number;
      endless.emplace_back(std::array<float, 6>{1000, 2000, 3000, 1001, 2001, 3001})[c] = sign * infinity;
    }
  }
  const auto bounds_of = [](BoundsKind kind, const std::vector<std::array<float, 6>>& floats) -> Bounds {
    const In<Vec3> first = strided<Vec3>(floats.data(), 12, 24), second = strided<Vec3>(&floats[0][3], 12, 24);
    if (kind == BoundsKind::boxes) return Boxes{first, second};
    if (kind == BoundsKind::centered_boxes) return CenteredBoxes{first, second};
    return Spheres{first, strided<float>(&floats[0][3], 12, 24)}.slice(0, 8);
  };
  for (const Frustum& frustum : every_shape()) {
    for (const BoundsKind kind : {BoundsKind::spheres, BoundsKind::boxes, BoundsKind::centered_boxes}) {
      // An infinite centre is not an infinite size.
      const Bounds sized = bounds_of(kind, endless);
      const std::size_t first_size = kind == BoundsKind::boxes ? 0 : 6;
      for (const Bounds& bounds : {bounds_of(kind, nans), sized.slice(first_size, sized.size() - first_size)}) {
        const std::vector<DVec3> positions(bounds.size(), {1, 2, 3});
        for (const Bounds& wrapped :
             {bounds, transformed(bounds, scaling({1, -2, 0}, {0, 0, 3000})), positioned(bounds, positions)}) {
          EXPECT_EQ(indices(frustum, wrapped).size(), bounds.size());
          ASSERT_EQ(indices(frustum, wrapped, strictest).size(), bounds.size())
              << "kind " << static_cast<int>(kind) << ", steps " << wrapped.parts().steps;
        }
      }
    }
  }
}

TEST_P(Contract, ANanInAMatrixOrAPositionIsKept) {
  std::vector<Mat4> matrices(17, scaling({1, 1, 1}, {1000, 2000, 3000}));
  for (std::size_t e = 0; e < 16; ++e) matrices[e].m[e] = not_a_number;
  const double nan = not_a_number;
  const DVec3 positions[] = {{nan, 2000, 3000}, {1000, nan, 3000}, {1000, 2000, nan}, {1000, 2000, 3000}};
  for (const Frustum& frustum : every_shape()) {
    for (const Bounds& local : {Bounds(Spheres{{0, 0, 0}, 1}), Bounds(Boxes{{0, 0, 0}, {0, 0, 0}})}) {
      for (const CullOptions& options : {CullOptions{}, strictest}) {
        EXPECT_EQ(answers(frustum, transformed(local, matrices), options), "11101110111011100");
        EXPECT_EQ(answers(frustum, positioned(local, positions), options), "1110");
        for (std::size_t i = 0; i < 3; ++i)
          EXPECT_EQ(indices(frustum, positioned(local, positions[i]), options).size(), 1U);
      }
    }
  }
}

TEST_P(Contract, BoundsNearTheLargestFloatDoNotOverflowIntoACull) {
  constexpr float most = FLT_MAX;
  for (const Frustum& frustum : every_shape()) {
    for (const CullOptions& options : {CullOptions{}, CullOptions{.filter = {.max_distance = 100}, .exact = true}}) {
      const auto kept = [&](const Bounds& bounds) { return answers(frustum, bounds, options) == "1"; };
      EXPECT_TRUE(kept(Boxes{{-most, -most, -most}, {most, most, most}}));
      EXPECT_TRUE(kept(Boxes{{0, 0, -5}, {most, most, most}}));
      EXPECT_TRUE(kept(CenteredBoxes{{most, -most, 0}, {most, most, 5}}));
      EXPECT_TRUE(kept(Spheres{{0.57F * most, 0.57F * most, 0.57F * most}, most}));
      EXPECT_TRUE(kept(Spheres{{1e20F, 0, 0}, 1.001e20F}));
      EXPECT_TRUE(kept(transformed(Spheres{{1e30F, 0, 0}, 1.001e30F}, scaling({1e30F, 1e30F, 1e30F}))));
      EXPECT_TRUE(kept(transformed(Boxes{{0, 0, -5}, {1e30F, 1e30F, 1e30F}}, scaling({1e30F, 1e30F, 1}))));
      EXPECT_TRUE(kept(transformed(Spheres{{0, 0, 0}, 1e32F}, scaling({1e-30F, 1e-30F, 1e-30F}, {0, 0, 90}))));
      EXPECT_TRUE(kept(positioned(Spheres{{-most, 0, -5}, 0}, DVec3{most, 0, 0})));
      const DVec3 beyond_float[] = {{1.5 * most, 0, 0}};
      EXPECT_TRUE(kept(positioned(Spheres{{-most, 0, -5}, 0.6F * most}, beyond_float)));
      EXPECT_TRUE(kept(positioned(Spheres{{-most, 0, -5}, 0.6F * most}, beyond_float[0])));
    }
  }
}

TEST_P(Contract, WorldBoundsHoldTheirObjectsClosely) {
  Random random(11);
  AimedBounds aimed(12);
  for (std::size_t r = 0; r < Recipe::count; ++r) {
    const Recipe recipe = Recipe::number(r);
    const Camera camera = random_camera(Maker::look_to, {.translated = recipe.position != Position::none}, random);
    aimed.aim(camera, recipe, 300);
    std::vector<Vec3> centers(300), lows(300), highs(300);
    std::vector<float> radii(300);
    ASSERT_EQ(world_spheres(aimed.bounds(), centers, radii).count, 300U);
    ASSERT_EQ(world_boxes(aimed.bounds(), lows, highs).count, 300U);
    const bool loose = recipe.transform == Transform::sheared;
    for (std::size_t i = 0; i < 300; ++i) {
      ExactBound bound = aimed.exact_bound(i);
      bound.center = bound.center + exact(camera.eye) + exact(camera.origin);
      const double room = 1e-5 * (aimed.scale_of(i) + length(exact(camera.origin)));
      const Point half{bound.reach({1, 0, 0}), bound.reach({0, 1, 0}), bound.reach({0, 0, 1})};
      for (const Point& spare : {bound.center - half - exact(lows[i]), exact(highs[i]) - bound.center - half}) {
        ASSERT_GE(std::min({spare.x, spare.y, spare.z}), 0) << recipe.name();
        ASSERT_TRUE((loose && bound.round) || std::max({spare.x, spare.y, spare.z}) < room) << recipe.name();
      }
      // Towards the end of the longest axis, or a corner.
      for (const Point& way : {bound.axes[0], bound.axes[0] + bound.axes[1] - bound.axes[2], direction(random)}) {
        if (length(way) == 0) continue;
        ASSERT_LE(dot(unit(way), bound.center - exact(centers[i])) + bound.reach(unit(way)), radii[i]) << recipe.name();
      }
      ASSERT_LT(radii[i], bound.size() * (loose ? 1.74 : 1) + room) << recipe.name();
    }
  }
}

VANTAGE_ON_EVERY_BACKEND(Contract);

}  // namespace
}  // namespace vantage::test
