// An index finds what the flat cull finds, in every form and with every option.
#include <algorithm>
#include <bit>
#include <cmath>

#include "index/model.hpp"

namespace vantage::test {
namespace {

using IndexCull = BackendTest;

SceneIndex index_of(const Bounds& bounds) {
  SceneIndex index;
  const Result built = index.build(bounds);
  EXPECT_TRUE(built) << built.message;
  EXPECT_EQ(built.count, bounds.size());
  return index;
}

/// Every seventh object is taken out.
SceneIndex index_with_holes(Model& model) {
  SceneIndex index = index_of(model.bounds());
  Indices gone;
  model.removed.resize(model.objects.size());
  for (std::uint32_t i = 0; i < model.objects.size(); i += 7) {
    gone.push_back(i);
    model.removed[i] = true;
  }
  EXPECT_EQ(index.remove(gone).count, gone.size());
  return index;
}

/// Runs the pieces last to first, which shows any reliance on their order.
struct Backwards {
  std::size_t pieces = 0;
  void operator()(std::size_t count, Task task) {
    pieces += count;
    while (count-- > 0) task(count);
  }
};

TEST_P(IndexCull, AgreesAtEverySize) {
  Random random(1);
  for (const std::size_t count : {0U, 1U, 3U, 31U, 32U, 33U, 64U, 511U, 513U, 8192U, 8225U, 20000U}) {
    const Model model = even_scene(all_kinds[count % 3], count, random);
    const SceneIndex index = index_of(model.bounds());
    for (std::size_t v = 0; v < 9; ++v) {
      const Frustum view = some_view(random, v);
      ASSERT_EQ(found(view, index), model.visible(view)) << count << " objects, view " << v;
    }
    EXPECT_EQ(found(Frustum::from_planes({}), index).size(), count);
    EXPECT_TRUE(found(Frustum::nothing(), index).empty());
  }
}

TEST_P(IndexCull, AgreesOnAwkwardScenes) {
  using Make = Object (*)(Random&);
  const std::pair<const char*, Make> scenes[] = {
      {"one point", [](Random&) { return Object({3, 4, 5}, {1, 1, 1}); }},
      {"points at the origin", [](Random&) { return Object({}, {}); }},
      {"lattice",
       [](Random& r) {
         return small_object(r, {20.0F * static_cast<float>(r.below(5)), 0, 20.0F * static_cast<float>(r.below(5))});
       }},
      {"all odd", odd_object},
      {"some odd", [](Random& r) { return r.below(20) == 0 ? odd_object(r) : small_object(r, r.point(reach)); }},
      {"every magnitude", [](Random& r) { return small_object(r, r.point(std::exp2(r.between(-140, 120)))); }},
      {"denormal", [](Random& r) { return Object(r.point(1e-42F), {}); }},
  };
  Random random(2);
  for (const auto& [name, make] : scenes) {
    for (const Kind kind : all_kinds) {
      Model model{kind, {}};
      while (model.objects.size() < 1500) model.objects.push_back(make(random));
      const SceneIndex index = index_of(model.bounds());
      for (std::size_t v = 0; v < 36; ++v) {
        const Frustum view = some_view(random, v);
        ASSERT_EQ(found(view, index), model.visible(view)) << name << ", view " << v;
      }
      for (const float max_distance : {0.0F, 50.0F, 1e17F, 1e30F}) {
        const Frustum view = some_view(random, 1);
        const CullOptions options{.filter = {.max_distance = max_distance}};
        ASSERT_EQ(found(view, index, options), model.visible(view, options)) << name << ", within " << max_distance;
      }
    }
  }
}

// A leaf of copies has the box of one object, so here any slack that a box lacks shows.
TEST_P(IndexCull, AgreesWhereRoundingDecides) {
  Random random(3);
  std::size_t borders = 0;
  for (std::size_t trial = 0; trial < 360; ++trial) {
    const Frustum view = some_view(random, trial % 6);
    const CullOptions options{.filter = {.max_distance = trial % 12 == 1 ? 60 : FLT_MAX}};
    const Vec3 half = random.point(trial % 5 == 0 ? 20.0F : 0.0F);
    Model model{all_kinds[trial / 6 % 3], {}};
    const auto is_seen = [&](const Vec3& center) {
      model.objects.assign(1, {center, half});
      return !model.visible(view, options).empty();
    };
    Vec3 in = random.point(reach);
    Vec3 out = random.point(30 * reach);
    for (int tries = 0; tries < 50 && !is_seen(in); ++tries) in = random.point(reach);
    if (!is_seen(in) || is_seen(out)) continue;
    for (int step = 0; step < 40; ++step) {
      const Vec3 middle{(in.x + out.x) / 2, (in.y + out.y) / 2, (in.z + out.z) / 2};
      (is_seen(middle) ? in : out) = middle;
    }
    ++borders;
    for (const Vec3& center : {in, out}) {
      model.objects.assign(32, {center, half});
      ASSERT_EQ(found(view, index_of(model.bounds()), options), model.visible(view, options)) << "trial " << trial;
    }
  }
  EXPECT_GT(borders, 200U);
}

TEST_P(IndexCull, TakesWrappedBounds) {
  Random random(4);
  const Model shapes = even_scene(Kind::spheres, 10, random);
  const Model boxes = even_scene(Kind::boxes, 3000, random);
  Indices ids(3000);
  std::vector<Mat4> matrices(ids.size());
  for (std::uint32_t& id : ids) id = random.below(11);
  for (Mat4& matrix : matrices) {
    for (float& entry : matrix.m) entry = random.between(-0.7F, 0.7F);
  }
  const DVec3 origin{1e12, -3e11, 5};
  const std::pair<Bounds, DVec3> cases[] = {
      {transformed(indexed(shapes.bounds(), ids), matrices), {}},
      {positioned(boxes.bounds(), origin), origin},
      {positioned(transformed(indexed(shapes.bounds(), ids), matrices), origin), origin}};
  for (const auto& [bounds, offset] : cases) {
    SceneIndex index = index_of(bounds);
    for (std::size_t v = 0; v < 6; ++v) {
      const Frustum view = some_view(random, v).translated(offset);
      Indices expected(bounds.size());
      expected.resize(cull(view, bounds, expected).count);
      EXPECT_EQ(found(view, index), expected);
      ASSERT_TRUE(index.refit(bounds));
    }
  }

  const Bounds part = boxes.bounds().slice(1000, 1500);
  SceneIndex index = index_of(part);
  EXPECT_TRUE(index.size() == 1500 && index.contains(1000) && !index.contains(999) && !index.contains(2500));
  const Frustum view = some_view(random, 2);
  Indices expected(1500);
  expected.resize(cull(view, part, expected).count);
  EXPECT_FALSE(expected.empty());
  EXPECT_EQ(found(view, index), expected);
  ASSERT_TRUE(index.refit(boxes.bounds().slice(0, 2500)));
  EXPECT_EQ(found(view, index), expected);
}

TEST_P(IndexCull, AgreesWithEveryOption) {
  Random random(5);
  for (const Kind kind : {Kind::spheres, Kind::boxes}) {
    Model model = even_scene(kind, 9000, random);
    for (std::size_t i = 0; i < 90; ++i) model.objects[random.below(9000)] = odd_object(random);
    const SceneIndex index = index_with_holes(model);
    Indices layers(9000);
    std::vector<std::uint64_t> candidates(141);
    for (std::uint32_t& layer : layers) layer = 1U << random.below(4);
    for (std::uint64_t& word : candidates) word = random.bits() * std::uint64_t{0x100000001};
    const Frustum other = some_camera(random);
    const CullOptions cases[] = {
        {.first_index = 0xFFFF0000},
        {.first_index = 5, .layers = layers, .filter = {.layer_mask = 5}},
        {.filter = {.candidates = candidates}},
        {.filter = {.min_distance = 30, .max_distance = 70}},
        {.filter = {.max_distance = 90, .viewpoint = &other}},
        {.filter = {.min_screen_size = 0.01F}},
        {.exact = true},
    };
    for (const CullOptions& options : cases) {
      for (std::size_t v = 0; v < 4; ++v) {
        const Frustum view = some_view(random, v);
        ASSERT_EQ(found(view, index, options), model.visible(view, options)) << "case " << &options - cases;
      }
    }
  }
}

TEST_P(IndexCull, MeasuresDetailFromTheFirstView) {
  Random random(6);
  Model model = even_scene(Kind::spheres, 3000, random);
  const SceneIndex index = index_with_holes(model);
  const Frustum views[] = {some_camera(random), some_camera(random), some_view(random, 2)};
  const float distances[] = {40, 80, 120};
  std::vector<std::uint8_t> lod(3000, 99), flat_lod(3000);
  std::vector<float> depth(3000), flat_depth(3000);
  Indices masks(3000), flat_masks(3000);
  ASSERT_TRUE(cull_views(views, model.bounds(), flat_masks, {.detail = {flat_lod, distances, {}, flat_depth}}));
  ASSERT_GT(cull_views(views, index, masks, {.detail = {lod, distances, {}, depth}}).count, 100U);
  for (std::size_t i = 0; i < masks.size(); ++i) {
    ASSERT_EQ(masks[i], model.has(i) ? flat_masks[i] : 0);
    if (masks[i] == 0) continue;
    ASSERT_EQ(lod[i], flat_lod[i]) << i;
    ASSERT_EQ(depth[i], flat_depth[i]) << i;
  }
}

TEST_P(IndexCull, EveryFormGivesTheSameSets) {
  constexpr std::size_t count = 12001, words = 188, cameras = 40;
  Random random(7);
  Model model = even_scene(Kind::boxes, count, random);
  const SceneIndex index = index_with_holes(model);
  std::vector<Frustum> views;
  std::vector<Filter> filters(cameras);
  views.reserve(cameras);
  for (std::size_t v = 0; v < cameras; ++v) views.push_back(v == 3 ? Frustum::nothing() : some_view(random, v % 4));
  for (Filter& filter : filters) filter.max_distance = random.between(50, 200);

  for (const bool filtered : {false, true}) {
    std::vector<Indices> expected;
    std::vector<std::uint64_t> expected_rows(cameras * words);
    Indices expected_masks(count), expected_counts;
    std::size_t total = 0;
    for (std::size_t v = 0; v < cameras; ++v) {
      expected.push_back(model.visible(views[v], {.filter = filtered ? filters[v] : Filter{}}));
      expected_counts.push_back(static_cast<std::uint32_t>(expected[v].size()));
      total += expected[v].size();
      for (const std::uint32_t i : expected[v]) {
        expected_rows[v * words + i / 64] |= std::uint64_t{1} << i % 64;
        if (v < max_views) expected_masks[i] |= 1U << v;
      }
    }
    Backwards loop;
    const auto options_for = [&](std::size_t first) {
      return CullOptions{.view_filters = std::span(filters).first(filtered ? first : 0), .parallel = loop};
    };

    Indices counts(cameras, 7), masks(count, 7), room(cameras * index.size());
    EXPECT_EQ(count_visible(views, index, counts, options_for(cameras)).count, total);
    EXPECT_EQ(counts, expected_counts);

    std::vector<std::uint64_t> rows(cameras * words, 7), bits(words, 7);
    EXPECT_EQ(cull_many(views, index, rows, options_for(cameras)).count, total);
    EXPECT_EQ(rows, expected_rows);
    EXPECT_EQ(cull_bits(views[0], index, bits, options_for(1)).count, expected[0].size());
    EXPECT_TRUE(std::equal(bits.begin(), bits.end(), expected_rows.begin()));

    const Result any = cull_views(std::span(views).first(max_views), index, masks, options_for(max_views));
    EXPECT_EQ(any.count, count - static_cast<std::size_t>(std::count(masks.begin(), masks.end(), 0U)));
    EXPECT_EQ(masks, expected_masks);

    std::vector<std::span<std::uint32_t>> lists(cameras);
    for (std::size_t v = 1; v < cameras; ++v) lists[v] = std::span(room).subspan(v * index.size(), index.size());
    counts.assign(cameras, 7);
    EXPECT_EQ(cull_unordered(views, index, lists, counts, options_for(cameras)).count, total);
    ASSERT_EQ(counts, expected_counts);
    for (std::size_t v = 1; v < cameras; ++v) {
      EXPECT_EQ(Indices(lists[v].data(), lists[v].data() + counts[v]),
                listed(views[v], index, {.filter = filtered ? filters[v] : Filter{}}));
    }
    EXPECT_GT(loop.pieces, 3 * cameras);
  }
}

TEST(IndexThreads, GiveOneThreadsList) {
  Random random(8);
  Model model = even_scene(Kind::spheres, 320000, random);
  const SceneIndex index = index_with_holes(model);
  for (const Frustum& view : {some_camera(random), some_view(random, 6)}) {
    for (const float max_distance : {FLT_MAX, 400.0F}) {
      CullOptions options{.first_index = 9, .filter = {.max_distance = max_distance}};
      const Indices alone = listed(view, index, options);
      EXPECT_EQ(alone.size(), model.visible(view, options).size());
      Backwards loop;
      options.parallel = loop;
      EXPECT_EQ(listed(view, index, options), alone);
      EXPECT_GE(loop.pieces, 2U);
      std::uint32_t count = 0;
      EXPECT_EQ(count_visible({&view, 1}, index, {&count, 1}, options).count, alone.size());
    }
  }
}

VANTAGE_ON_EVERY_BACKEND(IndexCull);

}  // namespace
}  // namespace vantage::test
