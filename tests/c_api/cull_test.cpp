// Frusta, bounds, options and the index from C, and what only C can get wrong.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <vector>

#include "support/random.hpp"
#include "vantage/vantage.h"
#include "vantage/vantage.hpp"

namespace vantage::test {
namespace {

using Indices = std::vector<std::uint32_t>;
using Words = std::vector<std::uint64_t>;

template <class T>
vantage_in read(const std::vector<T>& items) {
  return vantage_read(items.data(), items.size(), sizeof(T));
}
template <class T>
vantage_out write(std::vector<T>& items) {
  return vantage_write(items.data(), items.size(), sizeof(T));
}
template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

void expect_error(const vantage_result& result, vantage_error error, const char* argument) {
  EXPECT_EQ(result.error, error) << argument;
  EXPECT_EQ(std::strncmp(result.message, argument, std::strlen(argument)), 0) << result.message;
}

struct CApiCull : ::testing::Test {
  static constexpr std::size_t n = 200, words = 4;
  std::vector<Vec3> a, b;
  std::vector<float> radii;
  std::vector<Mat4> matrices;
  std::vector<DVec3> positions;
  Indices ids;
  vantage_frustum c_views[2] = {vantage_frustum_look_to({1, 2, 3}, {0, 0, -1}, {0, 1, 0}, {1.5F, 1.2F, 1, 45}),
                                vantage_frustum_look_at({3, 2, 1}, {9, 0, 0}, {0, 1, 1}, {2, 1, 1, 40})};
  Frustum views[2] = {Frustum::look_to({1, 2, 3}, {0, 0, -1}, {0, 1, 0}, {1.5F, 1.2F, 1, 45}),
                      Frustum::look_at({3, 2, 1}, {9, 0, 0}, {0, 1, 1}, {2, 1, 1, 40})};
  vantage_bounds c_spheres{};
  Spheres spheres{};

  CApiCull() {
    Random random(2);
    for (std::size_t i = 0; i < n; ++i) {
      a.push_back(random.point(40));
      b.push_back(random.point(5));
      radii.push_back(random.between(0, 5));
      matrices.push_back({{0, 1, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0, b[i].x, b[i].y, b[i].z, 1}});
      positions.push_back({b[i].z, b[i].x, b[i].y});
      ids.push_back(random.below(n));
    }
    c_spheres = vantage_spheres(read(a), read(radii));
    spheres = {a, radii};
  }

  /// The visible must be the same, and neither all nor none.
  static void expect_same(const vantage_frustum& c_view, const vantage_bounds& c_bounds, const Frustum& view,
                          const Bounds& bounds, const vantage_cull_options* c_options = nullptr,
                          const CullOptions& options = {}) {
    Indices of_c(n), of_cpp(n);
    of_c.resize(vantage_cull(&c_view, &c_bounds, of_c.data(), n, c_options).count);
    of_cpp.resize(cull(view, bounds, of_cpp, options).count);
    EXPECT_EQ(of_c, of_cpp);
    EXPECT_EQ(vantage_bounds_size(&c_bounds), bounds.size());
    EXPECT_TRUE(!of_c.empty() && of_c.size() < bounds.size());
  }
};

TEST_F(CApiCull, EveryFrustumIsTheSame) {
  const auto check = [&](const vantage_frustum& c, const Frustum& cpp) { expect_same(c, c_spheres, cpp, spheres); };
  check(c_views[0], views[0]);
  check(c_views[1], views[1]);
  check(vantage_frustum_off_center({1, 2, 3}, {0, 0, 1}, {0, 1, 0}, {-1, 2, -3, 1, 1, 30}, VANTAGE_HAND_LEFT),
        Frustum::off_center({1, 2, 3}, {0, 0, 1}, {0, 1, 0}, {-1, 2, -3, 1, 1, 30}, Hand::left));
  check(vantage_frustum_orthographic({1, 2, 3}, {0, 0, 1}, {0, 1, 0}, {-9, 20, -30, 9, 1, 30}, VANTAGE_HAND_LEFT),
        Frustum::orthographic({1, 2, 3}, {0, 0, 1}, {0, 1, 0}, {-9, 20, -30, 9, 1, 30}, Hand::left));
  const vantage_mat4 matrix{{1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.1F, -1, 0, 0, -2, 0}};
  check(vantage_frustum_from_matrix(matrix, vantage_opengl), Frustum::from_matrix(std::bit_cast<Mat4>(matrix), opengl));
  const vantage_plane c_planes[] = {{{1, 0, 0}, 5}, {{0, 1, 1}, -5}};
  const Plane planes[] = {{{1, 0, 0}, 5}, {{0, 1, 1}, -5}};
  check(vantage_frustum_from_planes(c_planes, 2), Frustum::from_planes(planes));
  check(vantage_frustum_translated(c_views, {9, 0, 9}), views[0].translated({9, 0, 9}));

  const vantage_frustum c_slab = vantage_frustum_look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {2, 1, 20, 25});
  const Frustum slab = Frustum::look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {2, 1, 20, 25});
  check(vantage_frustum_without_near(&c_slab), slab.without_near());
  check(vantage_frustum_without_far(&c_slab), slab.without_far());
  std::vector<Vec3> of_c(8), of_cpp(8);
  EXPECT_EQ(vantage_frustum_corners(&c_slab, write(of_c)).count, 8U);
  EXPECT_TRUE(slab.corners(of_cpp) && same_bytes(of_c, of_cpp));

  const vantage_frustum nothing = vantage_frustum_nothing(), zero{};
  EXPECT_TRUE(vantage_frustum_valid(&nothing) && !vantage_frustum_valid(&zero) && !vantage_frustum_valid(nullptr));
  EXPECT_EQ(vantage_cull(&nothing, &c_spheres, ids.data(), n, nullptr).count, 0U);
}

TEST_F(CApiCull, EveryKindOfBoundsIsTheSame) {
  const auto check = [&](const vantage_bounds& c, const Bounds& cpp) { expect_same(c_views[0], c, views[0], cpp); };
  check(vantage_boxes(read(a), read(b)), Boxes{a, b});
  check(vantage_centered_boxes(read(a), read(b)), CenteredBoxes{a, b});
  check(vantage_bounds_slice(&c_spheres, 50, 120), spheres.slice(50, 120));
  check(vantage_spheres(read(a), vantage_repeat(radii.data())), Spheres{a, radii[0]});
  const vantage_bounds c_placed =
      vantage_positioned(vantage_transformed(vantage_indexed(c_spheres, read(ids)), read(matrices)), read(positions));
  const Bounds placed = positioned(transformed(indexed(spheres, ids), matrices), positions);
  check(vantage_subset(c_placed, read(ids)), subset(placed, ids));

  std::vector<Vec3> c_low(n), c_high(n), low(n), high(n);
  std::vector<float> c_size(n), size(n);
  EXPECT_EQ(vantage_world_boxes(&c_placed, write(c_low), write(c_high), nullptr).count, n);
  EXPECT_TRUE(world_boxes(placed, low, high) && same_bytes(c_low, low) && same_bytes(c_high, high));
  EXPECT_EQ(vantage_world_spheres(&c_placed, write(c_low), write(c_size), nullptr).count, n);
  EXPECT_TRUE(world_spheres(placed, low, size) && same_bytes(c_low, low) && c_size == size);
}

TEST_F(CApiCull, EveryOptionIsTheSame) {
  const Words candidates(words, 0xEFEFEFEFEFEFEFEF);
  const float distances[] = {20, 30}, sizes[] = {0.2F};
  std::vector<std::uint8_t> c_lod(n), lod(n);
  std::vector<float> c_depth(n), depth(n);
  vantage_cull_options c = vantage_default_cull_options();
  expect_same(c_views[0], c_spheres, views[0], spheres, &c);

  c = {7, read(ids), {5, candidates.data(), words, 15, 44, 0.05F, &c_views[1]},    nullptr,
       0, true,      {c_lod.data(), n, distances, 2, sizes, 1, c_depth.data(), n}, nullptr};
  CullOptions cpp{7, ids, {5, candidates, 15, 44, 0.05F, &views[1]}, {}, true, {lod, distances, sizes, depth}};
  expect_same(c_views[0], c_spheres, views[0], spheres, &c, cpp);
  EXPECT_TRUE(c_lod == lod && c_depth == depth && lod != std::vector<std::uint8_t>(n));

  const vantage_filter c_filters[] = {vantage_default_filter(), c.filter};
  const Filter filters[] = {{}, cpp.filter};
  c.filter = c_filters[0], c.view_filters = c_filters, c.view_filter_count = 2;
  cpp.filter = {}, cpp.view_filters = filters;
  Indices of_c(n), of_cpp(n);
  EXPECT_NE(vantage_cull_views(c_views, 2, &c_spheres, of_c.data(), n, &c).count, 0U);
  EXPECT_TRUE(cull_views(views, spheres, of_cpp, cpp) && of_c == of_cpp);
}

TEST_F(CApiCull, EveryFormIsTheSameFlatOrIndexed) {
  vantage_index index{};
  ASSERT_EQ(vantage_index_build(&index, &c_spheres).count, n);
  Words rows(2 * words), flat(2 * words), tree(2 * words);
  ASSERT_TRUE(cull_many(views, spheres, rows));
  vantage_cull_many(c_views, 2, &c_spheres, flat.data(), flat.size(), nullptr);
  vantage_index_cull_many(c_views, 2, &index, tree.data(), tree.size(), nullptr);
  EXPECT_TRUE(flat == rows && tree == rows);
  vantage_cull_bits(&c_views[1], &c_spheres, flat.data(), words, nullptr);
  vantage_index_cull_bits(&c_views[1], &index, tree.data(), words, nullptr);
  EXPECT_TRUE(flat == tree && std::equal(&flat[0], &flat[words], &rows[words]));

  Indices counts(2), flat_counts(2), tree_counts(2), masks(n), flat_masks(n), tree_masks(n);
  ASSERT_TRUE(count_visible(views, spheres, counts) && cull_views(views, spheres, masks));
  vantage_count_visible(c_views, 2, &c_spheres, flat_counts.data(), nullptr);
  vantage_index_count_visible(c_views, 2, &index, tree_counts.data(), nullptr);
  EXPECT_TRUE(flat_counts == counts && tree_counts == counts);
  vantage_cull_views(c_views, 2, &c_spheres, flat_masks.data(), n, nullptr);
  vantage_index_cull_views(c_views, 2, &index, tree_masks.data(), n, nullptr);
  EXPECT_TRUE(flat_masks == masks && tree_masks == masks);

  Indices expected(n), first(n), second(n);
  expected.resize(cull(views[1], spheres, expected).count);
  const auto second_is_expected = [&] {
    const bool same = std::is_permutation(expected.begin(), expected.end(), second.begin());
    std::fill(second.begin(), second.end(), 0);
    return same;
  };
  const vantage_list lists[] = {{first.data(), n}, {second.data(), n}};
  EXPECT_EQ(vantage_lists_from_masks(masks.data(), n, lists, flat_counts.data(), 2, 0, nullptr).count,
            counts[0] + counts[1]);
  EXPECT_TRUE(second_is_expected());
  EXPECT_EQ(vantage_index_cull_lists(c_views, 2, &index, lists, tree_counts.data(), nullptr).count,
            counts[0] + counts[1]);
  EXPECT_TRUE(second_is_expected());
  EXPECT_EQ(vantage_index_cull_unordered(&c_views[1], &index, second.data(), n, nullptr).count, counts[1]);
  EXPECT_TRUE(second_is_expected());
  vantage_index_clear(&index);

  std::vector<std::uint8_t> c_states(n);
  std::vector<Containment> states(n);
  EXPECT_EQ(vantage_classify(c_views, &c_spheres, c_states.data(), n, nullptr).count, counts[0]);
  EXPECT_TRUE(classify(views[0], spheres, states) && std::memcmp(c_states.data(), states.data(), n) == 0);
}

TEST_F(CApiCull, AnIndexChangesAndUsesItsAllocator) {
  std::size_t held = 0;
  vantage_index index =
      vantage_index_with_allocator({[](void* bytes, std::size_t size, std::size_t alignment) {
                                      *static_cast<std::size_t*>(bytes) += size;
                                      return operator new(size, std::align_val_t{alignment});
                                    },
                                    [](void* bytes, void* block, std::size_t size, std::size_t alignment) {
                                      *static_cast<std::size_t*>(bytes) -= size;
                                      operator delete(block, std::align_val_t{alignment});
                                    },
                                    &held});
  const auto seen = [&] { return vantage_index_cull_unordered(c_views, &index, ids.data(), n, nullptr).count; };
  const std::vector<Vec3> behind(2, {0, 0, 50}), ahead(2, {0, 0, -9});
  const vantage_bounds hidden = vantage_boxes(read(behind), read(behind)),
                       shown = vantage_boxes(read(ahead), read(ahead));
  const Indices even{0, 2};

  EXPECT_EQ(vantage_index_build(&index, &hidden).count, 2U);
  EXPECT_EQ(vantage_index_refit(&index, &shown).count, 2U);
  EXPECT_EQ(vantage_index_add(&index, &hidden).count, 2U);
  EXPECT_EQ(seen(), 2U);
  EXPECT_EQ(vantage_index_update(&index, read(even), &shown).count, 2U);
  EXPECT_EQ(seen(), 3U);
  EXPECT_EQ(vantage_index_remove(&index, read(even)).count, 2U);
  EXPECT_TRUE(vantage_index_size(&index) == 2 && vantage_index_limit(&index) == 4);
  EXPECT_TRUE(vantage_index_contains(&index, 1) && !vantage_index_contains(&index, 2));
  EXPECT_TRUE(held != 0 && held == vantage_index_memory(&index));
  vantage_index_clear(&index);
  EXPECT_EQ(held, 0U);
}

TEST_F(CApiCull, ReadsEveryLayout) {
  const float x = 1, y = 2, z = 3;
  const float rows[] = {0, 1, 0, 10, 0, 0, 1, 20, 1, 0, 0, 30, 0, 0, 0, 1};
  const float columns[] = {0, 0, 1, 1, 0, 0, 0, 1, 0, 10, 20, 30};
  for (const vantage_layout layout : {VANTAGE_LAYOUT_ROWS, VANTAGE_LAYOUT_ROWS_3X4, VANTAGE_LAYOUT_COLUMNS_3X4}) {
    const vantage_in matrix{{layout == VANTAGE_LAYOUT_COLUMNS_3X4 ? columns : rows}, 1, 0, layout};
    float out[3] = {};
    vantage_transform_points(matrix, vantage_read_soa(&x, &y, &z, nullptr, 1),
                             vantage_write_soa(&out[2], &out[1], &out[0], nullptr, 1), nullptr);
    EXPECT_TRUE(out[2] == 12 && out[1] == 23 && out[0] == 31) << layout;
  }
}

TEST_F(CApiCull, RefusesLayoutsThatDoNotSuitAndNullObjects) {
  for (const vantage_layout layout : {-1, int{VANTAGE_LAYOUT_ABSENT}, int{VANTAGE_LAYOUT_ROWS}, 6}) {
    vantage_in center = read(a);
    center.layout = layout;
    expect_error(vantage_transform_points(read(matrices), center, write(b), nullptr), VANTAGE_ERROR_BAD_ARGUMENT,
                 "point: its layout");
    const vantage_bounds bounds = vantage_spheres(center, read(radii));
    expect_error(vantage_cull(c_views, &bounds, ids.data(), n, nullptr), VANTAGE_ERROR_BAD_ARGUMENT,
                 "center: its layout");
  }
  vantage_in split = read(matrices);
  split.layout = VANTAGE_LAYOUT_SPLIT;
  expect_error(vantage_transform_points(split, read(a), write(b), nullptr), VANTAGE_ERROR_BAD_ARGUMENT,
               "matrix: its layout");
  expect_error(vantage_cull(nullptr, &c_spheres, ids.data(), n, nullptr), VANTAGE_ERROR_NULL_POINTER, "frustum");
  expect_error(vantage_cull(c_views, nullptr, ids.data(), n, nullptr), VANTAGE_ERROR_NULL_POINTER, "bounds");
  expect_error(vantage_cull(c_views, &c_spheres, nullptr, n, nullptr), VANTAGE_ERROR_NULL_POINTER, "visible");
  expect_error(vantage_index_build(nullptr, &c_spheres), VANTAGE_ERROR_NULL_POINTER, "index");
  expect_error(vantage_look_at(read(a), read(b), read(b), write(matrices), 0, nullptr), VANTAGE_ERROR_BAD_ARGUMENT,
               "hand");
  EXPECT_TRUE(vantage_bounds_size(nullptr) == 0 && vantage_index_size(nullptr) == 0);
}

TEST_F(CApiCull, HandsPiecesToTheCallersLoop) {
  std::size_t pieces = 0;
  const vantage_parallel_for backwards{
      [](void* total, std::size_t count, void (*task)(const void*, std::size_t), const void* work) {
        *static_cast<std::size_t*>(total) += count;
        while (count != 0) task(work, --count);
      },
      &pieces};
  std::vector<float> angles(40000, 1), sines(angles.size()), cosines(angles.size());
  EXPECT_EQ(vantage_sincos(read(angles), write(sines), write(cosines), &backwards).error, VANTAGE_OK);
  EXPECT_GT(pieces, 1U);
  EXPECT_TRUE(sines.front() > 0.84F && sines.back() == sines.front());
}

}  // namespace
}  // namespace vantage::test
