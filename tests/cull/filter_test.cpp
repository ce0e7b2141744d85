// Filters and viewpoints.
#include <algorithm>
#include <array>
#include <bit>
#include <cfenv>

#include "cull/measured_scene.hpp"

namespace vantage::test {
namespace {

using Filters = BackendTest;

TEST_P(Filters, DistanceAndSizeKeepAllWithinTheirLimitsAndLittleElse) {
  MeasuredScene scene;
  std::size_t culled[3] = {};
  scene.for_each([&] {
    const auto kept = [&](const Filter& filter) {
      return answers(scene.camera.frustum(), scene.aimed.bounds(), {.filter = filter});
    };
    const std::string near_enough = kept({.max_distance = 30}), far_enough = kept({.min_distance = 10});
    const std::string large_enough = kept({.min_screen_size = 0.05F});
    const std::string all = kept({.min_distance = 10, .max_distance = 30, .min_screen_size = 0.05F});
    for (std::size_t i = 0; i < MeasuredScene::count; ++i) {
      const Measures is = scene.measures(i);
      ExactBound grown = scene.aimed.exact_bound(i);
      for (Point& axis : grown.axes) axis = axis * (1 + scene.room(i) / scene.aimed.exact_bound(i).size());
      const double largest = Measures(scene.camera, grown).screen_size * (1 + scene.room(i) / is.distance);
      ASSERT_TRUE(near_enough[i] == '1' ? is.nearest < 30 + scene.room(i) : is.nearest > 30) << i;
      ASSERT_TRUE(far_enough[i] == '1' ? is.farthest > 10 - scene.room(i) : is.farthest < 10) << i;
      ASSERT_TRUE(large_enough[i] == '1' ? !(largest < 0.05) : is.screen_size < 0.05) << i;
      ASSERT_EQ(all[i], std::min({near_enough[i], far_enough[i], large_enough[i]}));
      culled[0] += near_enough[i] == '0', culled[1] += far_enough[i] == '0', culled[2] += large_enough[i] == '0';
    }
  });
  for (const std::size_t count : culled) EXPECT_TRUE(count > 500 && count < 24 * MeasuredScene::count - 500) << count;
}

TEST_P(Filters, ABoundOnALimitIsKept) {
  MeasuredScene scene;
  scene.for_each([&] {
    const Frustum frustum = scene.camera.frustum();
    for (std::size_t i = 0; i < 40; ++i) {
      const Measures is = scene.measures(i);
      const auto at_most = [](double value) { return std::nextafter(static_cast<float>(value), 0.0F); };
      const float nearest = std::nextafter(static_cast<float>(std::max(is.nearest, 0.0)), infinity);
      for (const Filter& filter : {Filter{.max_distance = nearest}, Filter{.min_distance = at_most(is.farthest)},
                                   Filter{.min_screen_size = at_most(is.screen_size)}}) {
        ASSERT_EQ(indices(frustum, scene.aimed.bounds().slice(i, 1), {.filter = filter}).size(), 1U)
            << filter.min_distance << ' ' << filter.max_distance << ' ' << filter.min_screen_size;
      }
    }
  });
}

TEST_P(Filters, BoxesMustPassBothTheFrustumAndTheLimitsInEveryLayout) {
  struct Box {
    Vec3 min, max;
  };
  struct Wide {
    Vec3 min, max;
    float other[3];
  };
  Random random(3);
  std::vector<Box> packed(4500);
  std::vector<Wide> wide;
  std::vector<float> lanes[6];
  for (Box& box : packed) {
    // Large enough that a glance leaves many in doubt.
    const Vec3 at = random.point(90), half = random.point(random.below(4) == 0 ? 25 : 2);
    box = {{at.x - half.x, at.y - half.y, at.z - half.z}, {at.x + half.x, at.y + half.y, at.z + half.z}};
    if (random.below(100) == 0) box.max.y = random.below(2) == 0 ? not_a_number : infinity;
    wide.push_back({box.min, box.max, {}});
    for (std::size_t c = 0; c < 6; ++c) lanes[c].push_back(std::bit_cast<std::array<float, 6>>(box)[c]);
  }
  const Boxes layouts[] = {{field(packed, &Box::min), field(packed, &Box::max)},
                           {field(wide, &Wide::min), field(wide, &Wide::max)},
                           {soa(lanes[0], lanes[1], lanes[2]), soa(lanes[3], lanes[4], lanes[5])}};
  const Frustum view = camera_at({3, -2, 20});
  const std::string seen = answers(view, layouts[0]);
  for (Filter filter : {Filter{.max_distance = 70}, Filter{.min_distance = 80}, Filter{.min_screen_size = 0.03F},
                        Filter{.min_distance = 50, .max_distance = 90, .min_screen_size = 0.02F}}) {
    filter.viewpoint = &view;
    std::string both = answers(Frustum::from_planes({}), layouts[0], {.filter = filter});
    std::ranges::transform(both, seen, both.begin(), [](char a, char b) { return std::min(a, b); });
    ASSERT_GT(ones(both).size(), 100U);
    ASSERT_LT(ones(both).size() + 100, ones(seen).size());
    for (const Boxes& boxes : layouts) {
      for (const std::size_t count : {std::size_t{19}, packed.size()})
        ASSERT_EQ(answers(view, boxes.slice(0, count), {.filter = filter}), both.substr(0, count));
    }
  }
}

TEST_P(Filters, ASizeLimitWhoseRangeOverflowsLeavesTheDistanceLimit) {
  const std::vector<Vec4> points(19, Vec4{0, 0, -50, 0});
  const Frustum narrow = camera_at({}, {radians(10), 1, 1, 200});
  EXPECT_EQ(answers(narrow, packed_spheres(points), {.filter = {.max_distance = 30, .min_screen_size = FLT_MIN}}),
            std::string(19, '0'));
}

TEST_P(Filters, ADistanceWhoseSquareNearlyOverflowsKeepsWhatIsWithinIt) {
  const Vec3 center{0, 0, -1e19F};
  const Frustum endless = camera_at({}, {1, 1, 1, infinity});
  const Bounds box = CenteredBoxes{center, {1, 1, 1}};
  for (const Bounds& bounds : {Bounds(Spheres{center, 1}), box, transformed(box, scaling({1, 1, 1}))}) {
    EXPECT_EQ(answers(endless, bounds, {.filter = {.max_distance = 1.5e19F}}), "1");
    EXPECT_EQ(answers(endless, bounds, {.filter = {.max_distance = 5e18F}}), "0");
  }
}

#ifdef FE_INVALID
TEST_P(Filters, FiniteInputRaisesNoInvalidOperation) {
  const std::vector<Vec4> spheres(35, Vec4{1, 2, -50, 1});
  const float distances[] = {3, 10, 60}, sizes[] = {0.5F};
  std::vector<std::uint8_t> lod(spheres.size());
  const Frustum frustum = camera_at();
  const CullOptions options{.filter = {.max_distance = 70}, .detail = {lod, distances, sizes}};
  std::feclearexcept(FE_INVALID);
  EXPECT_EQ(indices(frustum, packed_spheres(spheres), options).size(), spheres.size());
  EXPECT_EQ(std::fetestexcept(FE_INVALID), 0);
  EXPECT_EQ(lod, std::vector<std::uint8_t>(spheres.size(), 3));
}
#endif

TEST_P(Filters, LayersAndCandidatesGoByTheIndexInTheWhole) {
  Random random(3);
  CloseCall call;
  call.aim(Maker::look_to, {}, 1200);
  const Bounds whole = call.aimed.bounds();
  List layers(1200), list;
  std::vector<std::uint64_t> candidates(19);
  std::string expected = answers(call.frustum, whole), of_list;
  for (std::size_t i = 0; i < 1200; ++i) {
    layers[i] = i % 9 == 0 ? 0 : 1U << random.below(32) | 1U << random.below(32);
    const bool candidate = i / 64 != 3 && random.below(4) != 0;
    candidates[i / 64] |= std::uint64_t{candidate} << i % 64;
    if (!candidate || (layers[i] & 0x8000FFF0) == 0) expected[i] = '0';
  }
  for (std::size_t i = 0; i < 150; ++i) of_list += expected[list.emplace_back(100 + random.below(1100))];
  const CullOptions options{
      .first_index = 3, .layers = layers, .filter = {.layer_mask = 0x8000FFF0, .candidates = candidates}};
  EXPECT_EQ(answers(call.frustum, whole, options), expected);
  for (const std::size_t first : {1U, 63U, 64U, 1130U, 1199U}) {
    EXPECT_EQ(answers(call.frustum, whole.slice(first, 1200 - first), options), expected.substr(first));
  }
  EXPECT_EQ(answers(call.frustum, subset(whole, list), options), of_list);
  EXPECT_EQ(answers(call.frustum, subset(whole.slice(100, 1100), list), options), of_list);
  const List strays = {1200, 0xFFFFFFF0};
  EXPECT_EQ(answers(call.frustum, subset(whole, strays), options), "11");

  // A second pass may narrow its own candidates.
  std::vector<std::uint64_t> narrowed(19);
  ASSERT_TRUE(cull_bits(call.frustum, whole, narrowed, options) && cull_bits(call.frustum, whole, candidates, options));
  EXPECT_EQ(candidates, narrowed);
}

TEST_P(Filters, LongArraysOfLayersJoinUpWhereverTheyEnd) {
  struct Object {
    Vec3 center;
    float radius;
    std::uint32_t layers;
  };
  Random random(5);
  std::vector<Object> objects;
  List layers;
  for (std::size_t i = 0; i < 8300; ++i) {
    layers.push_back(i / 300 % 4 == 2 ? 0 : random.bits());
    objects.push_back({random.point(60), 20, layers.back()});
  }
  const Bounds all = Spheres{field(objects, &Object::center), field(objects, &Object::radius)};
  for (const float range : {FLT_MAX, 40.0F}) {
    std::string expected = answers(camera_at(), all, {.filter = {.max_distance = range}});
    for (std::size_t i = 0; i < layers.size(); ++i) expected[i] = (layers[i] & 5) != 0 ? expected[i] : '0';
    for (const In<std::uint32_t>& given :
         {In<std::uint32_t>(layers), In<std::uint32_t>(field(objects, &Object::layers))}) {
      const CullOptions options{.first_index = 9, .layers = given, .filter = {.layer_mask = 5, .max_distance = range}};
      for (const std::size_t count : {15U, 16U, 1039U, 1040U, 4097U, 4111U, 4112U, 8297U})
        EXPECT_EQ(answers(camera_at(), all.slice(3, count), options), expected.substr(3, count)) << count;
    }
  }
}

TEST_P(Filters, OneLayerValueServesAll) {
  const std::vector<Vec3> points(20, {0, 0, -10});
  EXPECT_EQ(indices(camera_at(), Spheres{points, 1}, {.layers = 6, .filter = {.layer_mask = 2}}).size(), 20U);
  EXPECT_EQ(indices(camera_at(), Spheres{points, 1}, {.layers = 6, .filter = {.layer_mask = 1}}).size(), 0U);
}

TEST_P(Filters, AViewpointMeasuresFromAnotherCamera) {
  const Frustum main = camera_at({0, 0, 100}, {radians(90), 1, 1, 1000}), everywhere = Frustum::from_planes({});
  const Vec3 centers[] = {{0, 0, -5}, {0, 0, -50}, {0, 0, -150}};
  const DVec3 positions[] = {{0, 0, -5}, {0, 0, -50}, {0, 0, -150}};
  for (const Bounds& bounds : {Bounds(Spheres{centers, 1}), positioned(Spheres{{0, 0, 0}, 1}, positions)}) {
    for (const Frustum& view : {camera_at(), everywhere}) {
      EXPECT_EQ(answers(view, bounds, {.filter = {.max_distance = 149, .viewpoint = &main}}), "110");
      EXPECT_EQ(answers(view, bounds, {.filter = {.min_distance = 151, .viewpoint = &main}}), "011");
      EXPECT_EQ(answers(view, bounds, {.filter = {.min_screen_size = 1 / 120.0F, .viewpoint = &main}}), "100");
      float depth[3];
      EXPECT_EQ(answers(view, bounds, {.filter = {.viewpoint = &main}, .detail = {.depth = depth}}), "111");
      EXPECT_TRUE(depth[0] == 105 && depth[1] == 150 && depth[2] == 250);
    }
  }
}

TEST_P(Filters, EachViewMayHaveItsOwn) {
  Random random(4);
  std::vector<Vec3> points;
  List layers;
  for (std::size_t i = 0; i < 200; ++i) points.push_back(random.point(30)), layers.push_back(random.bits());
  const std::vector<DVec3> positions(200, {1, 0, -30});
  const std::uint64_t candidates[2][4] = {{~0ULL, 0, 0x0F0F, 1}, {0, ~0ULL, 0xF0F0, 2}};
  const Frustum elsewhere = camera_at({20, 0, 0});
  const Filter choices[] = {{},
                            {.layer_mask = 1},
                            {.layer_mask = 2},
                            {.candidates = candidates[0]},
                            {.candidates = candidates[1]},
                            {.min_distance = 30},
                            {.max_distance = 30},
                            {.max_distance = 30, .viewpoint = &elsewhere},
                            {.min_screen_size = 0.04F}};
  // Neighbours often share a filter or a frustum, since the library then shares their work.
  const Frustum kinds[] = {camera_at(), camera_at({}, {1, 1, 1, 99}), camera_at({0, 9, 9}), Frustum::nothing()};
  std::vector<Frustum> frusta;
  std::vector<Filter> filters;
  for (std::size_t v = 0; v < 100; ++v) {
    frusta.push_back(v != 0 && random.below(3) == 0 ? frusta.back() : kinds[random.below(4)]);
    filters.push_back(v != 0 && random.below(2) == 0 ? filters.back() : choices[random.below(std::size(choices))]);
  }
  const std::vector<float> radii(200, 1);
  std::vector<float> xs, ys, zs;
  for (const Vec3& point : points) xs.push_back(point.x), ys.push_back(point.y), zs.push_back(point.z);
  for (const Bounds& bounds : {Bounds(Spheres{points, 1}), Bounds(Spheres{soa(xs, ys, zs), radii}),
                               Bounds(CenteredBoxes{points, {1, 2, 3}}), positioned(Spheres{points, 1}, positions)}) {
    std::vector<std::uint64_t> matrix(400), expected(400);
    List counts(100), expected_counts;
    for (std::size_t v = 0; v < 100; ++v) {
      const Result seen = cull_bits(frusta[v], bounds, {&expected[4 * v], 4}, {.layers = layers, .filter = filters[v]});
      ASSERT_TRUE(seen);
      expected_counts.push_back(static_cast<std::uint32_t>(seen.count));
    }
    ASSERT_TRUE(count_visible(frusta, bounds, counts, {.layers = layers, .view_filters = filters}));
    EXPECT_EQ(counts, expected_counts);
    ASSERT_TRUE(cull_many(frusta, bounds, matrix, {.layers = layers, .view_filters = filters}));
    EXPECT_EQ(matrix, expected);
  }
}

VANTAGE_ON_EVERY_BACKEND(Filters);

}  // namespace
}  // namespace vantage::test
