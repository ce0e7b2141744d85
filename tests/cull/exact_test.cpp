// The exact test and classify. The library looks for a plane that separates; the oracle here looks for a shared point.
#include "cull/answers.hpp"

namespace vantage::test {
namespace {

using Exact = BackendTest;
using Planes = std::vector<ExactPlane>;

bool holds(const Planes& planes, Point point) {
  return std::ranges::all_of(planes, [&](const ExactPlane& plane) { return plane.at(point) <= 1e-9; });
}

/// In the bound's own space. The nearest point of a polytope to the origin is the origin or lies on 1 to 3 of its
/// planes, and a polytope cut by the cube is empty unless it has a vertex.
bool touches(const ExactVolume& volume, const ExactBound& bound, double widening) {
  Planes planes;
  for (const ExactPlane& plane : volume.planes) {
    const Point slope = bound.in_axes(plane.normal);
    const double offset = (plane.at(bound.center) - widening) / length(slope);
    if (offset > 2) return false;
    if (offset > -2) planes.push_back({unit(slope), offset});
  }
  for (const Point& axis : {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
    if (!bound.round) planes.insert(planes.end(), {{axis, -1}, {-axis, -1}});
  }
  const auto shared = [&](Point point) { return (!bound.round || length(point) <= 1) && holds(planes, point); };
  if (shared({})) return true;
  for (std::size_t a = 0; a < planes.size(); ++a) {
    if (shared(planes[a].normal * -planes[a].offset)) return true;
    for (std::size_t b = 0; b < a; ++b) {
      const ExactPlane across_edge{cross(planes[a].normal, planes[b].normal), 0};
      if (shared(reference::meeting_point(planes[a], planes[b], across_edge))) return true;
      for (std::size_t c = 0; c < b; ++c) {
        if (shared(reference::meeting_point(planes[a], planes[b], planes[c]))) return true;
      }
    }
  }
  return false;
}

constexpr CameraRange compact{.farthest_eye = 10, .least_depth = 2, .most_depth = 20};
constexpr Recipe recipes[] = {{BoundsKind::spheres},
                              {BoundsKind::boxes},
                              {BoundsKind::spheres, Transform::similar, Position::each},
                              {BoundsKind::centered_boxes, Transform::sheared}};

TEST_P(Exact, CullsWhatMissesTheVolumeAndNothingElse) {
  Random random(1);
  AimedBounds aimed(2);
  for (const Recipe& recipe : recipes) {
    std::size_t beyond_the_planes = 0;
    for (const Maker maker : all_makers) {
      const Camera camera = random_camera(maker, compact, random);
      aimed.aim(camera, recipe, 400, 0.1);
      const std::string by_planes = answers(camera.frustum(), aimed.bounds());
      const std::string exactly = answers(camera.frustum(), aimed.bounds(), {.exact = true});
      for (std::size_t i = 0; i < 400; ++i) {
        const bool kept = exactly[i] == '1';
        const double widening = kept ? 1e-4 * aimed.scale_of(i) : 0;
        ASSERT_EQ(touches(camera.volume, aimed.exact_bound(i), widening), kept)
            << name(maker) << ", " << recipe.name() << ", bound " << i;
        ASSERT_LE(exactly[i], by_planes[i]);
        beyond_the_planes += exactly[i] != by_planes[i];
      }
    }
    EXPECT_GT(beyond_the_planes, 20U) << recipe.name();
  }
}

TEST_P(Exact, BeyondACornerAndAnEdge) {
  const Frustum cube = Frustum::orthographic({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {-1, 1, -1, 1, -1, 1}, Hand::right);
  const Vec4 spheres[] = {{2, 2, 2, 1.73F}, {2, 2, 2, 1.7321F}, {2, 2, 0, 1.41F}, {2, 2, 0, 1.4143F}};
  EXPECT_EQ(answers(cube, packed_spheres(spheres)), "1111");
  EXPECT_EQ(answers(cube, packed_spheres(spheres), {.exact = true}), "0101");
  const Boxes beside_the_far_edge{{201, -500, -900}, {900, 500, -100}};
  EXPECT_EQ(answers(camera_at(), beside_the_far_edge), "1");
  EXPECT_EQ(answers(camera_at(), beside_the_far_edge, {.exact = true}), "0");
}

TEST_P(Exact, ClassifyTellsInsideFromCrossing) {
  Random random(3);
  AimedBounds aimed(4);
  for (const Recipe& recipe : recipes) {
    std::size_t seen[3] = {};
    for (const Maker maker : all_makers) {
      // Aimed at the volume from within as well as from without.
      const Camera camera = random_camera(maker, compact, random);
      for (const double gap : {-0.02, 0.01}) {
        aimed.aim(camera, recipe, 100, gap);
        std::vector<Containment> states(100);
        ASSERT_TRUE(classify(camera.frustum(), aimed.bounds(), states));
        for (std::size_t i = 0; i < 100; ++i) {
          const ExactBound bound = aimed.exact_bound(i);
          double protrusion = -HUGE_VAL;
          for (const ExactPlane& plane : camera.volume.planes) {
            protrusion = std::max(protrusion, plane.at(bound.center) + bound.reach(plane.normal));
          }
          ++seen[static_cast<int>(states[i])];
          if (std::abs(protrusion) < 1e-4 * aimed.scale_of(i)) continue;
          ASSERT_EQ(states[i] == Containment::inside, protrusion < 0) << name(maker) << ", " << recipe.name();
        }
      }
    }
    EXPECT_GT(std::min({seen[0], seen[1], seen[2]}), 50U) << recipe.name();
  }
}

TEST_P(Exact, ANanOrInfiniteBoundIsCrossing) {
  const Vec4 spheres[] = {{0, 0, -10, 1}, {not_a_number, 0, -10, 1}, {0, 0, -10, not_a_number}, {0, 0, -10, infinity}};
  const Vec3 halves[] = {{1, 1, 1}, {not_a_number, 1, 1}, {1, -infinity, 1}, {infinity, infinity, infinity}};
  const Bounds boxes = CenteredBoxes{{0, 0, -10}, halves};
  for (const Frustum& frustum : {camera_at(), Frustum::from_planes({})}) {
    for (const Bounds& bounds : {Bounds(packed_spheres(spheres)), boxes, transformed(boxes, scaling({1, 1, 1}))}) {
      std::vector<Containment> states(4), expected(4, Containment::crossing);
      expected[0] = Containment::inside;
      EXPECT_EQ(classify(frustum, bounds, states).count, 4U);
      EXPECT_EQ(states, expected);
    }
  }
}

VANTAGE_ON_EVERY_BACKEND(Exact);

}  // namespace
}  // namespace vantage::test
