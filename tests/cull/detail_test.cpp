// Levels of detail and depth.
#include <algorithm>
#include <array>

#include "cull/measured_scene.hpp"

namespace vantage::test {
namespace {

using Details = BackendTest;

TEST_P(Details, LevelOfDetailAndDepth) {
  MeasuredScene scene;
  const float distances[] = {3, 10, 50}, sizes[] = {0.5F, 0.02F};
  scene.for_each([&] {
    std::vector<std::uint8_t> lod(MeasuredScene::count, 99);
    std::vector<float> depth(MeasuredScene::count, not_a_number);
    const CullOptions options{.first_index = 5, .detail = {lod, distances, sizes, depth}};
    // In three parts, which between them fill the whole's arrays.
    const Bounds bounds = scene.aimed.bounds();
    List list;
    for (std::uint32_t i = MeasuredScene::count; i-- > 199;) list.push_back(i);
    for (const Bounds& part : {bounds.slice(7, 192), bounds.slice(0, 7), subset(bounds, list)}) {
      ASSERT_EQ(indices(scene.camera.frustum(), part, options).size(), part.size());
    }
    for (std::size_t i = 0; i < MeasuredScene::count; ++i) {
      const Measures is = scene.measures(i);
      ASSERT_NEAR(depth[i], is.depth, scene.room(i)) << i;
      const auto level = [&](double sign) {
        const double slack = sign * scene.room(i), size = scene.aimed.exact_bound(i).size();
        const double screen_size = is.screen_size * (1 - slack / size - slack / is.distance);
        return std::ranges::count_if(distances, [&](float limit) { return is.distance + slack > limit; }) +
               std::ranges::count_if(sizes, [&](float limit) { return screen_size < limit; });
      };
      ASSERT_TRUE(lod[i] >= level(-1) && lod[i] <= level(1)) << i << " has level " << int{lod[i]};
    }
  });
}

// So few are picked out of their tile to be measured.
TEST_P(Details, AFewVisibleObjectsGetTheDetailThatTheyGetAmongMany) {
  constexpr std::size_t count = 1200;
  const float distances[] = {0.1F, 1, 3, 10, 30, 100}, sizes[] = {0.5F, 0.01F};
  const std::vector<std::uint64_t> one_in_sixteen(count / 64 + 1, 0x0010'0400'0001'8000);
  CloseCall call;
  for (std::size_t k = 0; k < 3; ++k) {
    call.aim(Maker::look_to, Recipe::number(k), count);
    const Bounds part = call.aimed.bounds().slice(33, count - 40);
    std::vector<std::uint8_t> lod(count, 99), lod_of_few = lod;
    std::vector<float> depth(count, not_a_number), depth_of_few = depth;
    indices(call.frustum, part, {.detail = {lod, distances, sizes, depth}});
    const List few =
        indices(call.frustum, part,
                {.filter = {.candidates = one_in_sixteen}, .detail = {lod_of_few, distances, sizes, depth_of_few}});
    ASSERT_GT(few.size(), 10U);
    for (const std::uint32_t i : few) {
      ASSERT_EQ(lod_of_few[i], lod[i]) << i;
      ASSERT_EQ(depth_of_few[i], depth[i]) << i;
    }
  }
}

// A list's detail is measured from the list: by picking the visible out, or from the first of them to the last.
TEST_P(Details, AListGetsTheDetailThatBitsGet) {
  constexpr std::size_t whole = 9000, first = 21;
  const float distances[] = {20, 40, 60};
  Random random(3);
  std::vector<std::array<float, 4>> spheres(whole);
  std::vector<std::uint32_t> layers(whole);
  for (std::uint32_t& layer : layers) layer = 1U << random.below(2);
  struct Spread {
    std::size_t from, to;
    std::uint32_t one_in;
  };
  for (const Spread& spread : {Spread{0, whole, 1},
                               {0, whole, 13},
                               {0, whole, 900},
                               {first, first + 2, 1},
                               {4100, 4140, 1},
                               {whole - 3, whole, 1}}) {
    for (std::size_t i = 0; i < whole; ++i) {
      const bool seen = i >= spread.from && i < spread.to && random.below(spread.one_in) == 0;
      spheres[i] = {0, 0, random.between(5, 80) * (seen ? -1.0F : 1.0F), 1};
    }
    for (const bool filtered : {false, true}) {
      const Bounds part = Bounds(packed_spheres(spheres)).slice(first, whole - first);
      std::vector<std::uint8_t> lod(whole, 99), lod_by_bits = lod;
      std::vector<float> depth(whole, not_a_number);
      CullOptions options{.first_index = 7, .detail = {.lod = lod, .lod_distances = distances, .depth = depth}};
      if (filtered) options.layers = layers;
      if (filtered) options.filter = {.layer_mask = 1, .max_distance = 70};
      List list(whole);
      list.resize(cull(camera_at(), part, list, options).count);
      ASSERT_TRUE(filtered || !list.empty());
      options.detail = {.lod = lod_by_bits, .lod_distances = distances};
      std::vector<std::uint64_t> bits(whole / 64 + 1);
      ASSERT_EQ(cull_bits(camera_at(), part, bits, options).count, list.size());
      for (const std::uint32_t index : list) {
        const std::size_t i = index - options.first_index;
        ASSERT_EQ(lod[i], lod_by_bits[i]) << i;
        ASSERT_EQ(depth[i], -spheres[i][2]) << i;
      }
      ASSERT_EQ(std::count(lod.begin(), lod.begin() + first, 99), first);
    }
  }
}

TEST_P(Details, DetailComesFromTheFirstViewForWhatAnyViewSees) {
  // Only the last camera, which faces the other way, sees the sphere.
  const float distances[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 9.1F, 9.2F, 9.3F, 9.4F, 9.5F, 9.6F};
  for (const std::size_t cameras : {2U, 40U}) {
    std::vector<Frustum> frusta(cameras, camera_at());
    frusta.back() = Frustum::look_to({0, 0, 0}, {0, 0, 1}, {0, 1, 0}, square_lens);
    std::uint8_t lod[1] = {};
    float depth[1] = {};
    List counts(cameras);
    EXPECT_EQ(count_visible(frusta, Spheres{{0, 0, 10}, 1}, counts, {.detail = {lod, distances, {}, depth}}).count, 1U);
    EXPECT_EQ(lod[0], 15);
    EXPECT_EQ(depth[0], -10);
  }
}

VANTAGE_ON_EVERY_BACKEND(Details);

}  // namespace
}  // namespace vantage::test
