// Slices, indexed bounds and subsets; several views and many cameras.
#include <numeric>

#include "cull/answers.hpp"
#include "support/guarded.hpp"

namespace vantage::test {
namespace {

using Selection = BackendTest;
using SeveralViews = BackendTest;

List random_ids(std::size_t count, std::size_t limit, Random& random) {
  List ids(count);
  for (std::uint32_t& id : ids) id = random.below(limit);
  return ids;
}

/// An id that names nothing is kept.
std::string picked(const std::string& all, const List& ids) {
  std::string text;
  for (const std::uint32_t id : ids) text += id < all.size() ? all[id] : '1';
  return text;
}

List kept_entries(const std::string& all, const List& list, std::uint32_t first_index = 0) {
  List entries;
  for (const std::uint32_t i : ones(picked(all, list))) entries.push_back(list[i] + first_index);
  return entries;
}

TEST_P(Selection, ASliceGivesIndicesIntoTheWhole) {
  CloseCall call;
  for (std::size_t r = 0; r < Recipe::count; ++r) {
    call.aim(CloseCall::makers[r / 3 % 3], Recipe::number(r), 700);
    const Bounds whole = call.aimed.bounds();
    const std::string all = answers(call.frustum, whole);
    const Bounds part = whole.slice(33, 600);
    EXPECT_EQ(part.size(), 600U);
    EXPECT_EQ(indices(call.frustum, part), ones(all.substr(33, 600), 33));
    EXPECT_EQ(indices(call.frustum, part.slice(10, 3 + r), {.first_index = 1000}), ones(all.substr(43, 3 + r), 1043));
    EXPECT_EQ(answers(call.frustum, part.slice(600, 0)), "");
  }
}

TEST_P(Selection, EachKindOfBoundsSlicesItself) {
  const std::vector<Vec3> points(40, {0, 0, -10});
  const std::vector<Mat4> matrices(2, scaling({1, 1, 1}));
  const Spheres spheres = Spheres{points, 1}.slice(10, 20).slice(5, 2);
  EXPECT_EQ(spheres.size(), 2U);
  for (const Bounds& bounds :
       {Bounds(spheres), Bounds(Boxes{points, points}.slice(10, 20).slice(5, 2)),
        Bounds(CenteredBoxes{{0, 0, -10}, points}.slice(15, 2)), transformed(spheres, matrices)}) {
    EXPECT_EQ(indices(camera_at(), bounds), (List{15, 16}));
  }
  EXPECT_EQ(indices(camera_at(), spheres, {.first_index = 0xFFFFFFFF - 39}), (List{0xFFFFFFE7, 0xFFFFFFE8}));
}

TEST_P(Selection, OneValueServesEverySliceOfMatricesOrPositions) {
  const std::vector<Mat4> matrices(3, scaling({1, 1, 1}));
  const std::vector<DVec3> positions{{0, 0, 0}, {0, 0, 50}, {0, 0, 0}};
  const Spheres sphere{{0, 0, -10}, 1};
  const Boxes box{{0, 0, -10}, {1, 1, -9}};
  EXPECT_EQ(indices(camera_at(), transformed(sphere.slice(0, 3), matrices)), (List{0, 1, 2}));
  EXPECT_EQ(indices(camera_at(), transformed(box.slice(20, 3), matrices).slice(1, 2)), (List{21, 22}));
  EXPECT_EQ(indices(camera_at(), positioned(sphere.slice(20, 3), positions)), (List{20, 22}));
}

TEST_P(Selection, IndexedBoundsAreSharedByTheirIds) {
  Random random(1);
  CloseCall call;
  for (std::size_t k = 0; k < 3; ++k) {
    call.aim(CloseCall::makers[k], Recipe::number(k), 90);
    const std::string all = answers(call.frustum, call.aimed.bounds());
    List ids = random_ids(1100, 93, random);
    ids[5] = 0x80000000, ids[1099] = 0xFFFFFFFF;
    const Bounds instances = indexed(call.aimed.bounds(), ids);
    EXPECT_EQ(answers(call.frustum, instances), picked(all, ids));
    EXPECT_EQ(indices(call.frustum, instances.slice(70, 9)), ones(picked(all, ids).substr(70, 9), 70));
    EXPECT_EQ(answers(call.frustum, indexed(call.aimed.bounds().slice(10, 80), ids)), picked(all.substr(10), ids));
  }
}

TEST_P(Selection, InstancesHaveTheirOwnMatricesAndPositions) {
  CloseCall call;
  for (std::size_t k = 0; k < 3; ++k) {
    call.aim(Maker::look_to, {static_cast<BoundsKind>(k), Transform::similar, Position::each}, 300);
    const Bounds direct = call.aimed.bounds();
    const std::string expected = answers(call.frustum, direct);
    Bounds local = direct;
    local.parts().steps = 0;
    std::ranges::reverse(call.aimed.shapes);
    List ids(300);
    std::iota(ids.rbegin(), ids.rend(), 0);
    const Bounds shared = indexed(local, ids);
    EXPECT_EQ(answers(call.frustum, positioned(transformed(shared, call.aimed.matrices), call.aimed.positions)),
              expected);
  }
}

TEST_P(Selection, ASubsetKeepsItsListsOrder) {
  Random random(2);
  CloseCall call;
  for (std::size_t r = 0; r < Recipe::count; r += 2) {
    call.aim(CloseCall::makers[r % 3], Recipe::number(r), 200);
    const Bounds whole = call.aimed.bounds();
    const std::string all = answers(call.frustum, whole);
    List list = random_ids(1100, 205, random);
    list[0] = 0xFFFFFF00;
    EXPECT_EQ(answers(call.frustum, subset(whole, list)), picked(all, list));
    EXPECT_EQ(indices(call.frustum, subset(whole, list), {.first_index = 7}), kept_entries(all, list, 7));
    EXPECT_EQ(answers(call.frustum, subset(whole, list).slice(9, 30)), picked(all, list).substr(9, 30));

    // The entries of a slice's subset are indices into the whole, as culling that slice gives them.
    const std::string within_slice = std::string(50, '1') + all.substr(50, 100);
    EXPECT_EQ(indices(call.frustum, subset(whole.slice(50, 100), list)), kept_entries(within_slice, list));

    const List expected = kept_entries(all, list);
    list.resize(cull(call.frustum, subset(whole, list), list).count);
    EXPECT_EQ(list, expected);
  }
}

// Such lists are tested where their bounds lie, with no tile.
TEST_P(Selection, ListsWithNoStraysGiveTheAnswersOfTheirBounds) {
  Random random(4);
  CloseCall call;
  for (std::size_t k = 0; k < 6; ++k) {
    call.aim(k < 3 ? Maker::look_to : Maker::off_center, Recipe::number(k % 3), 200);
    const Bounds whole = call.aimed.bounds();
    const std::string all = answers(call.frustum, whole);
    for (const std::size_t count : {3U, 7U, 15U, 16U, 17U, 200U, 1043U}) {
      const List ids = random_ids(count, 200, random), list = random_ids(count, count, random);
      const std::string of_ids = picked(all, ids);
      EXPECT_EQ(answers(call.frustum, indexed(whole, ids)), of_ids);
      EXPECT_EQ(answers(call.frustum, subset(whole, ids)), of_ids);
      EXPECT_EQ(answers(call.frustum, subset(indexed(whole, ids), list)), picked(of_ids, list));

      const List layers = random_ids(count, 2, random);
      std::string of_layer = of_ids;
      for (std::size_t i = 0; i < count; ++i) of_layer[i] = layers[i] != 0 ? of_ids[i] : '0';
      EXPECT_EQ(answers(call.frustum, indexed(whole, ids), {.layers = layers}), of_layer);
    }
  }
}

VANTAGE_ON_EVERY_BACKEND(Selection);

struct Crowd {
  std::vector<Frustum> frusta;
  std::vector<Vec4> spheres;
  std::vector<DVec3> positions;

  Crowd(std::size_t cameras, std::size_t objects) {
    Random random(3);
    const CameraRange range{
        .least_tangent = 1, .farthest_eye = 5, .least_depth = 10, .most_depth = 30, .scale_bits = 0};
    for (std::size_t c = 0; c < cameras; ++c) {
      frusta.push_back(c % 11 == 4 ? Frustum::nothing() : random_camera(all_makers[c % 9], range, random).frustum());
    }
    for (std::size_t i = 0; i < objects; ++i) {
      const Vec3 p = random.point(12);
      spheres.push_back({p.x, p.y, p.z, random.between(0, 2)});
      positions.push_back({random.between(-1, 1), 0, 0});
    }
  }
};

TEST_P(SeveralViews, EachBitOfAMaskAndEachListIsThatViewsCull) {
  const Guarded memory;
  for (const std::size_t objects : {0U, 5U, 70U, 1091U}) {
    const Crowd crowd(32, objects);
    const Bounds plain = packed_spheres(crowd.spheres);
    for (const Bounds& bounds : {plain, positioned(plain, crowd.positions)}) {
      std::vector<List> alone;
      alone.reserve(crowd.frusta.size());
      for (const Frustum& frustum : crowd.frusta) alone.push_back(indices(frustum, bounds, {.first_index = 9}));
      for (const std::size_t views : {0U, 1U, 8U, 9U, 17U, 31U, 32U}) {
        List expected(objects);
        std::size_t entries = 0;
        for (std::size_t v = 0; v < views; ++v) {
          for (const std::uint32_t i : alone[v]) expected[i - 9] |= 1U << v;
          entries += v != 1 ? alone[v].size() : 0;
        }
        List masks(objects, 0xA5A5A5A5);
        const Result seen = cull_views(std::span(crowd.frusta).first(views), bounds, masks);
        ASSERT_EQ(masks, expected) << views << " views";
        EXPECT_EQ(seen.count, objects - static_cast<std::size_t>(std::ranges::count(masks, 0U)));

        // View 1 is skipped, and view 0 ends at a guard page.
        std::vector<List> storage(views, List(objects));
        std::vector<std::span<std::uint32_t>> lists(storage.begin(), storage.end());
        if (views > 0) lists[0] = memory.at<std::uint32_t>(Edge::end, objects);
        if (views > 1) lists[1] = {};
        List counts(views, 77);
        EXPECT_EQ(lists_from_masks(masks, lists, counts, 9).count, entries);
        for (std::size_t v = 0; v < views; ++v) {
          ASSERT_EQ(List(lists[v].data(), lists[v].data() + counts[v]), v != 1 ? alone[v] : List{}) << "view " << v;
        }
      }
    }
  }
}

TEST_P(SeveralViews, ManyCamerasGiveARowAndACountEach) {
  const Crowd crowd(70, 1091);
  const Bounds bounds = packed_spheres(crowd.spheres);
  constexpr std::size_t words = 18;
  std::vector<std::uint64_t> expected(70 * words), matrix(70 * words, 0xA5);
  List expected_counts, counts(70, 0xA5);
  for (std::size_t c = 0; c < 70; ++c) {
    const Result seen = cull_bits(crowd.frusta[c], bounds, std::span(expected).subspan(c * words, words));
    expected_counts.push_back(static_cast<std::uint32_t>(seen.count));
  }
  const std::size_t total = std::accumulate(expected_counts.begin(), expected_counts.end(), std::size_t{0});
  ASSERT_GT(total, 1000U);
  EXPECT_EQ(cull_many(crowd.frusta, bounds, matrix).count, total);
  EXPECT_EQ(matrix, expected);
  EXPECT_EQ(count_visible(crowd.frusta, bounds, counts).count, total);
  EXPECT_EQ(counts, expected_counts);
  EXPECT_TRUE(cull_many({}, bounds, {}) && count_visible({}, bounds, {}));
}

TEST_P(SeveralViews, OutputsWithRoomToSpareKeepTheRest) {
  const Crowd crowd(2, 70);
  const Bounds bounds = packed_spheres(crowd.spheres);
  List words(100, 7), counts(3, 7);
  std::vector<std::uint64_t> bits(5, 7);
  ASSERT_TRUE(cull(Frustum::from_planes({}), bounds, words) && cull_views(crowd.frusta, bounds, words));
  EXPECT_EQ(List(words.begin() + 70, words.end()), List(30, 7));
  ASSERT_TRUE(cull_bits(crowd.frusta[0], bounds, bits));
  EXPECT_EQ(bits[2], 7U);
  ASSERT_TRUE(cull_many(crowd.frusta, bounds, bits) && count_visible(crowd.frusta, bounds, counts));
  EXPECT_EQ(bits[4], 7U);
  EXPECT_EQ(counts[2], 7U);
}

VANTAGE_ON_EVERY_BACKEND(SeveralViews);

}  // namespace
}  // namespace vantage::test
