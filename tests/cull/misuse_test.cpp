// Every cull refuses misuse, names the argument, and writes nothing.
#include <cstring>

#include "cull/answers.hpp"
#include "support/refusal.hpp"

namespace vantage::test {
namespace {

constexpr std::size_t n = 70;

class CullMisuse : public BackendTest {
 protected:
  struct Form {
    const char* output;
    std::size_t bytes_needed;
    Result (*call)(const Frustum&, const Bounds&, std::span<std::byte>, const CullOptions&);
  };

  template <class T>
  static std::span<T> as(std::span<std::byte> bytes) {
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
  template <auto Call, class T>
  static Result one_view(const Frustum& view, const Bounds& bounds, std::span<std::byte> out, const CullOptions& with) {
    return Call(view, bounds, as<T>(out), with);
  }
  template <auto Call, class T>
  static Result views(const Frustum& view, const Bounds& bounds, std::span<std::byte> out, const CullOptions& with) {
    return Call({&view, 1}, bounds, as<T>(out), with);
  }

  template <class T>
  using OneView = Result (*)(const Frustum&, const Bounds&, std::span<T>, const CullOptions&);
  template <class T>
  using Views = Result (*)(std::span<const Frustum>, const Bounds&, std::span<T>, const CullOptions&);

  const Form forms[6] = {{"visible", 4 * n, one_view<OneView<std::uint32_t>{cull}, std::uint32_t>},
                         {"bits", 16, one_view<OneView<std::uint64_t>{cull_bits}, std::uint64_t>},
                         {"out", n, one_view<OneView<Containment>{classify}, Containment>},
                         {"masks", 4 * n, views<Views<std::uint32_t>{cull_views}, std::uint32_t>},
                         {"bit_matrix", 16, views<Views<std::uint64_t>{cull_many}, std::uint64_t>},
                         {"counts", 4, views<Views<std::uint32_t>{count_visible}, std::uint32_t>}};

  std::span<std::byte> room() { return std::as_writable_bytes(std::span(memory)); }
  bool untouched() const { return memory == std::vector<std::uint64_t>(memory.size(), 0xA5A5A5A5A5A5A5A5); }

  /// An empty `argument` stands for each form's own output.
  ::testing::AssertionResult all_refuse(Error error, const std::string& argument, const Bounds& bounds,
                                        const CullOptions& options = {}, const Frustum& frustum = camera_at()) {
    for (const Form& form : forms) {
      const Result result = form.call(frustum, bounds, room().first(4 * n), options);
      if (auto refused = is_refusal(result, error, argument.empty() ? form.output : argument); !refused) {
        return refused << " with " << form.output;
      }
      if (!untouched()) return ::testing::AssertionFailure() << "wrote to " << form.output;
    }
    return ::testing::AssertionSuccess();
  }

  std::vector<std::uint64_t> memory = std::vector<std::uint64_t>(8 * n, 0xA5A5A5A5A5A5A5A5);
  const std::vector<Vec3> points = std::vector<Vec3>(n, {0, 0, -10});
  const std::vector<float> floats = std::vector<float>(n, 1);
  const List zeros = List(n);
  const Spheres spheres{points, floats};
};

TEST_P(CullMisuse, Bounds) {
  const std::span<const float> fewer(floats.data(), n - 1);
  const std::span<const Vec3> one(points.data(), 1);
  const std::vector<Mat4> matrices(n + 1);
  const std::vector<DVec3> positions(n - 1);
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "radius", Spheres{points, fewer}));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "radius", Spheres{points, {}}));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "center", Spheres{soa(floats, floats, fewer), 1}));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "max", Boxes{points, one}));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "half_extent", CenteredBoxes{points, one}));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "local_to_world", transformed(spheres, matrices)));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "position", positioned(spheres, positions)));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "bounds", indexed(Spheres{}, zeros)));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "bounds", subset(Spheres{}, zeros)));

  EXPECT_TRUE(all_refuse(Error::null_pointer, "center", Spheres{strided<Vec3>(nullptr, n, 12), floats}));
  EXPECT_TRUE(all_refuse(Error::null_pointer, "center", packed_spheres(strided<Vec4>(nullptr, n, 16))));
  EXPECT_TRUE(all_refuse(Error::null_pointer, "ids", indexed(spheres, strided<std::uint32_t>(nullptr, n, 4))));
  EXPECT_TRUE(all_refuse(Error::null_pointer, "list", subset(spheres, strided<std::uint32_t>(nullptr, n, 4))));
  EXPECT_TRUE(all_refuse(Error::bad_stride, "min", Boxes{strided<Vec3>(points.data(), n, 8), points}));
  EXPECT_TRUE(all_refuse(Error::bad_stride, "radius", Spheres{points, strided<float>(points.data(), n, 6)}));
  EXPECT_TRUE(
      all_refuse(Error::bad_stride, "local_to_world", transformed(spheres, strided<Mat4>(&matrices[0], n, 48))));
  EXPECT_TRUE(all_refuse(Error::bad_stride, "position", positioned(spheres, strided<DVec3>(&matrices[0], n, 12))));

  EXPECT_TRUE(all_refuse(Error::bad_argument, "center", spheres.slice(1, n)));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "center", spheres.slice(SIZE_MAX, 2)));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "center", spheres.slice(n + 1, 0)));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "center", spheres.slice(0, 9).slice(5, 5)));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "list", subset(spheres, zeros).slice(1, n)));
  const Spheres repeated{strided<Vec3>(points.data(), n, 0), 1};
  EXPECT_TRUE(all_refuse(Error::bad_argument, "bounds", repeated.slice(1, n)));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "bounds", repeated.slice(SIZE_MAX, 2)));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "bounds", indexed(transformed(spheres, Mat4{}), zeros)));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "bounds", transformed(transformed(spheres, Mat4{}), Mat4{})));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "bounds", positioned(subset(spheres, zeros), DVec3{}).slice(0, 1)));
}

TEST_P(CullMisuse, TooMany) {
  EXPECT_TRUE(all_refuse(Error::too_many, "first_index", spheres, {.first_index = 0xFFFFFFFF - n + 2}));
  if constexpr (sizeof(std::size_t) > 4) {
    const auto count = static_cast<std::size_t>(std::uint64_t{1} << 32);
    EXPECT_TRUE(all_refuse(Error::too_many, "center", Spheres{strided<Vec3>(points.data(), count, 12), 1}));
  }
  const std::vector<Frustum> frusta(33, camera_at());
  EXPECT_TRUE(is_refusal(cull_views(frusta, spheres, as<std::uint32_t>(room())), Error::too_many, "frusta"));
  EXPECT_TRUE(untouched());
}

TEST_P(CullMisuse, Frusta) {
  EXPECT_TRUE(all_refuse(Error::bad_frustum, "frustum", spheres, {}, Frustum()));
  EXPECT_TRUE(all_refuse(Error::bad_frustum, "frustum", Spheres{}, {}, camera_at({}, {60, 1, 1, 9})));
  std::vector<Frustum> frusta(40, camera_at());
  frusta.back() = {};
  EXPECT_TRUE(is_refusal(count_visible(frusta, spheres, as<std::uint32_t>(room())), Error::bad_frustum, "frustum"));
  const std::span<const Frustum> missing(static_cast<Frustum*>(nullptr), 2);
  EXPECT_TRUE(is_refusal(cull_many(missing, spheres, memory), Error::null_pointer, "frusta"));
  EXPECT_TRUE(untouched());
}

TEST_P(CullMisuse, Outputs) {
  for (const Form& form : forms) {
    const std::span<std::byte> missing(static_cast<std::byte*>(nullptr), form.bytes_needed);
    EXPECT_TRUE(is_refusal(form.call(camera_at(), spheres, room().first(form.bytes_needed - 1), {}),
                           Error::short_output, form.output));
    EXPECT_TRUE(is_refusal(form.call(camera_at(), spheres, missing, {}), Error::null_pointer, form.output));
  }
  EXPECT_TRUE(untouched());
}

TEST_P(CullMisuse, NoObjectsNeedNoMemory) {
  const Spheres none{strided<Vec3>(nullptr, 0, 12), 1};
  EXPECT_EQ(answers(camera_at(), none), "");
  EXPECT_EQ(answers(camera_at(), transformed(Boxes{}, std::span<const Mat4>())), "");
  EXPECT_EQ(answers(camera_at(), subset(spheres, std::span<const std::uint32_t>())), "");
  EXPECT_TRUE(cull(camera_at(), none, {}) && cull_bits(camera_at(), none, {}) && classify(camera_at(), none, {}));
  EXPECT_TRUE(world_spheres(none, {}, {}) && lists_from_masks({}, {}, {}));
}

TEST_P(CullMisuse, Options) {
  const auto refuse = [&](Error error, const char* argument, const CullOptions& options) {
    return all_refuse(error, argument, spheres, options);
  };
  const std::uint64_t word[1] = {};
  const Frustum invalid, no_eye = Frustum::from_planes({});
  const Filter filters[2];
  std::uint8_t lod[n];
  float depth[n];
  EXPECT_TRUE(refuse(Error::count_mismatch, "layers", {.layers = std::span(zeros).first(1)}));
  EXPECT_TRUE(all_refuse(Error::count_mismatch, "layers", spheres.slice(0, 9), {.layers = std::span(zeros).first(9)}));
  EXPECT_TRUE(refuse(Error::bad_argument, "layer_mask", {.filter = {.layer_mask = 1}}));
  EXPECT_TRUE(refuse(Error::count_mismatch, "candidates", {.filter = {.candidates = word}}));
  EXPECT_TRUE(
      refuse(Error::null_pointer, "candidates", {.filter = {.candidates = {static_cast<std::uint64_t*>(nullptr), 2}}}));
  for (const float bad : {-1.0F, not_a_number}) {
    EXPECT_TRUE(refuse(Error::bad_argument, "min_distance", {.filter = {.min_distance = bad}}));
    EXPECT_TRUE(refuse(Error::bad_argument, "max_distance", {.filter = {.max_distance = bad}}));
    EXPECT_TRUE(refuse(Error::bad_argument, "min_screen_size", {.filter = {.min_screen_size = bad}}));
  }
  EXPECT_TRUE(refuse(Error::bad_argument, "max_distance", {.filter = {.min_distance = 2, .max_distance = 1}}));
  EXPECT_TRUE(refuse(Error::bad_frustum, "viewpoint", {.filter = {.max_distance = 1, .viewpoint = &invalid}}));
  EXPECT_TRUE(refuse(Error::bad_argument, "viewpoint", {.filter = {.max_distance = 1, .viewpoint = &no_eye}}));
  EXPECT_TRUE(all_refuse(Error::bad_argument, "viewpoint", spheres, {.detail = {.depth = depth}}, no_eye));
  EXPECT_TRUE(refuse(Error::count_mismatch, "view_filters", {.view_filters = filters}));
  EXPECT_TRUE(refuse(Error::bad_argument, "filter", {.filter = {.max_distance = 1}, .view_filters = {filters, 1}}));
  EXPECT_TRUE(refuse(Error::short_output, "lod", {.detail = {.lod = {lod, n - 1}}}));
  EXPECT_TRUE(refuse(Error::short_output, "depth", {.detail = {.depth = {depth, n - 1}}}));
  const std::span<const float> eight(floats.data(), 8), missing(static_cast<float*>(nullptr), 1);
  EXPECT_TRUE(refuse(Error::too_many, "lod_distances", {.detail = {lod, eight, eight}}));
  EXPECT_TRUE(refuse(Error::null_pointer, "lod_screen_sizes", {.detail = {lod, eight, missing}}));
}

TEST_P(CullMisuse, AnOutputThatOverlapsAnInput) {
  const std::span<float> inside = as<float>(room()).first(n);
  const std::span<std::uint32_t> words = as<std::uint32_t>(room()).first(n);
  std::uint8_t lod[n];
  EXPECT_TRUE(all_refuse(Error::overlap, "", Spheres{points, inside}));
  EXPECT_TRUE(all_refuse(Error::overlap, "", Spheres{points, strided<float>(memory.data(), 1, 0)}));
  EXPECT_TRUE(all_refuse(Error::overlap, "", Spheres{soa(floats, floats, inside), 1}));
  EXPECT_TRUE(all_refuse(Error::overlap, "", indexed(spheres, words)));
  EXPECT_TRUE(all_refuse(Error::overlap, "", transformed(spheres, strided<Mat4>(memory.data(), n, 64))));
  EXPECT_TRUE(all_refuse(Error::overlap, "", positioned(spheres, strided<DVec3>(memory.data(), n, 24))));
  EXPECT_TRUE(all_refuse(Error::overlap, "", subset(spheres, strided<std::uint32_t>(memory.data(), n, 8))));
  EXPECT_TRUE(all_refuse(Error::overlap, "", spheres, {.layers = words}));
  EXPECT_TRUE(all_refuse(Error::overlap, "", spheres.slice(1, n - 1), {.filter = {.candidates = memory}}));
  EXPECT_TRUE(all_refuse(Error::overlap, "", spheres, {.detail = {.depth = inside}}));
  EXPECT_TRUE(all_refuse(Error::overlap, "", spheres, {.detail = {lod, inside.first(2)}}));

  std::vector<float> radii(n, 1);
  EXPECT_TRUE(all_refuse(Error::overlap, "depth", Spheres{points, radii}, {.detail = {.depth = radii}}));
  EXPECT_TRUE(all_refuse(Error::overlap, "depth", spheres, {.detail = {lod, {}, std::span(radii).last(2), radii}}));
  const std::span<std::uint8_t> same(reinterpret_cast<std::uint8_t*>(radii.data()), n);
  EXPECT_TRUE(all_refuse(Error::overlap, "lod", spheres, {.detail = {.lod = same, .depth = radii}}));
  EXPECT_EQ(radii, floats);
  EXPECT_TRUE(is_refusal(cull(camera_at(), subset(spheres, words), as<std::uint32_t>(room()).subspan(1)),
                         Error::overlap, "visible"));
}

TEST_P(CullMisuse, AnOutputThatOverlapsOnlyTheEndOfABound) {
  std::uint32_t words[7] = {};
  const auto cull_to = [&](const Bounds& bounds, std::size_t word) {
    return cull(camera_at(), bounds, {&words[word], 1}, {.exact = true}).error;
  };
  const Bounds sphere = packed_spheres(strided<Vec4>(&words[0], 1, 28));
  const Bounds box = Boxes{strided<Vec3>(&words[0], 1, 28), strided<Vec3>(&words[3], 1, 28)};
  EXPECT_EQ(cull_to(sphere, 3), Error::overlap);
  EXPECT_EQ(cull_to(sphere, 4), Error::none);
  EXPECT_EQ(cull_to(box, 5), Error::overlap);
  EXPECT_EQ(cull_to(box, 6), Error::none);
}

TEST_P(CullMisuse, AnOutputThatOverlapsThresholdsWhichGoUnused) {
  const Vec4 four_spheres[4] = {};
  std::uint32_t four_indices[4] = {};
  const std::span<const float> thresholds(reinterpret_cast<const float*>(four_indices), 2);
  for (const Detail& unused : {Detail{.lod_distances = thresholds}, Detail{.lod_screen_sizes = thresholds}})
    EXPECT_EQ(cull(camera_at(), packed_spheres(four_spheres), four_indices, {.exact = true, .detail = unused}).error,
              Error::overlap);
}

TEST_P(CullMisuse, SpareRoomInAnOutputMayHoldInputs) {
  std::vector<float> arena(2 * n, 1);
  List visible(n);
  EXPECT_EQ(cull(camera_at(), Spheres{points, std::span(arena).last(n)}, visible, {.detail = {.depth = arena}}).count,
            n);
  List words(2 * n);
  EXPECT_EQ(cull(camera_at(), indexed(spheres, std::span(words).last(n)), words).count, n);
}

TEST_P(CullMisuse, ListsFromMasks) {
  const std::span<std::uint32_t> words = as<std::uint32_t>(room());
  const std::span<std::uint32_t> a = words.first(n), b = words.subspan(n, n), counts = words.last(33);
  const auto call = [](std::span<const std::uint32_t> masks, std::vector<std::span<std::uint32_t>> lists,
                       std::span<std::uint32_t> tallies,
                       std::uint32_t first_index = 0) { return lists_from_masks(masks, lists, tallies, first_index); };
  EXPECT_TRUE(is_refusal(call(zeros, {33, a}, counts), Error::too_many, "lists"));
  EXPECT_TRUE(is_refusal(call(zeros, {a, b}, counts, 0xFFFFFFFF), Error::too_many, "masks"));
  EXPECT_TRUE(is_refusal(call(zeros, {a, b.first(n - 1)}, counts), Error::short_output, "lists"));
  EXPECT_TRUE(is_refusal(call(zeros, {a, b}, counts.first(1)), Error::short_output, "counts"));
  EXPECT_TRUE(is_refusal(call(zeros, {a, words.subspan(n - 1, n)}, counts), Error::overlap, "lists"));
  EXPECT_TRUE(is_refusal(call(b, {a, b}, counts), Error::overlap, "lists"));
  EXPECT_TRUE(is_refusal(call(zeros, {a, b}, b), Error::overlap, "lists"));
  EXPECT_TRUE(is_refusal(call(b, {a}, b), Error::overlap, "counts"));
  EXPECT_TRUE(untouched());
}

TEST_P(CullMisuse, WorldBounds) {
  const Out<Vec3> low = strided<Vec3>(memory.data(), n, 24), high = strided<Vec3>(room().data() + 12, n, 24);
  EXPECT_TRUE(is_refusal(world_boxes(spheres, low, high.slice(0, 9)), Error::count_mismatch, "max"));
  EXPECT_TRUE(is_refusal(world_boxes(spheres, low, low), Error::overlap, "max"));
  EXPECT_TRUE(is_refusal(world_spheres(spheres, low, {}), Error::count_mismatch, "radius"));
  EXPECT_TRUE(is_refusal(world_boxes(indexed(Boxes{low, high}, zeros), low, high), Error::overlap, "min"));
  EXPECT_TRUE(untouched());

  std::vector<Vec3> mins(n, {1, 2, 3}), maxes(n, {2, 3, 4});
  ASSERT_TRUE(world_boxes(transformed(Boxes{mins, maxes}, scaling({-2, 1, 1})), mins, maxes));
  EXPECT_NEAR(mins.back().x, -4, 1e-4);
  EXPECT_NEAR(maxes.back().x, -2, 1e-4);
}

VANTAGE_ON_EVERY_BACKEND(CullMisuse);

}  // namespace
}  // namespace vantage::test
