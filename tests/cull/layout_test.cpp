// The same bounds give the same answers however they lie, and nothing beside them is read.
#include <array>
#include <cstring>
#include <tuple>

#include "cull/answers.hpp"
#include "support/guarded.hpp"

namespace vantage::test {
namespace {

using CullLayout = BackendTest;

/// Where each float of a bound goes: into which array, at what offset, with what stride.
struct Spot {
  std::size_t array, offset, stride;
};

struct Arrangement {
  const char* name;
  Spot sphere[4], box[6];
};

constexpr Arrangement arrangements[] = {
    {"packed together",
     {{0, 0, 16}, {0, 4, 16}, {0, 8, 16}, {0, 12, 16}},
     {{0, 0, 24}, {0, 4, 24}, {0, 8, 24}, {0, 12, 24}, {0, 16, 24}, {0, 20, 24}}},
    {"packed apart",
     {{0, 0, 12}, {0, 4, 12}, {0, 8, 12}, {1, 0, 4}},
     {{0, 0, 12}, {0, 4, 12}, {0, 8, 12}, {1, 0, 12}, {1, 4, 12}, {1, 8, 12}}},
    {"an array for each component",
     {{0, 0, 4}, {1, 0, 4}, {2, 0, 4}, {3, 0, 4}},
     {{0, 0, 4}, {1, 0, 4}, {2, 0, 4}, {3, 0, 4}, {4, 0, 4}, {5, 0, 4}}},
    {"neighbours in a struct",
     {{0, 0, 44}, {0, 4, 44}, {0, 8, 44}, {0, 12, 44}},
     {{0, 0, 44}, {0, 4, 44}, {0, 8, 44}, {0, 12, 44}, {0, 16, 44}, {0, 20, 44}}},
    {"second part first",
     {{0, 4, 16}, {0, 8, 16}, {0, 12, 16}, {0, 0, 16}},
     {{0, 16, 32}, {0, 20, 32}, {0, 24, 32}, {0, 0, 32}, {0, 4, 32}, {0, 8, 32}}},
    {"two structs",
     {{0, 0, 16}, {0, 4, 16}, {0, 8, 16}, {1, 0, 20}},
     {{0, 0, 16}, {0, 4, 16}, {0, 8, 16}, {1, 0, 4}, {2, 0, 4}, {3, 0, 4}}},
    {"components out of order",
     {{0, 8, 20}, {0, 0, 20}, {0, 16, 20}, {0, 4, 20}},
     {{0, 0, 24}, {0, 8, 24}, {0, 16, 24}, {0, 4, 24}, {0, 12, 24}, {0, 20, 24}}},
};

class Arrays {
 public:
  /// Copies the first `count` shapes so that the first or the last named byte of each array meets a guard page.
  Bounds arrange(const AimedBounds& aimed, BoundsKind kind, std::span<const Spot> spots, std::size_t count, Edge edge) {
    std::size_t sizes[6] = {};
    for (const Spot& spot : spots) {
      if (count != 0) sizes[spot.array] = std::max(sizes[spot.array], (count - 1) * spot.stride + spot.offset + 4);
    }
    std::byte* at[6];
    for (std::size_t c = 0; c < spots.size(); ++c) {
      at[c] = memory_[spots[c].array].at(edge, sizes[spots[c].array]).data() + spots[c].offset;
      const auto* from = reinterpret_cast<const std::byte*>(aimed.shapes.data()) + 4 * c;
      for (std::size_t i = 0; i < count; ++i) std::memcpy(at[c] + i * spots[c].stride, from + 24 * i, 4);
    }
    const auto vectors = [&](std::size_t c) -> In<Vec3> {
      const std::size_t stride = spots[c].stride;
      if (stride != 4 && at[c + 1] == at[c] + 4) return strided<Vec3>(at[c], count, stride);
      // What soa() and a Layout with unusual offsets make.
      return In<Vec3>(detail::View{{at[c], at[c + 1], at[c + 2]}, stride, count, detail::Form::split});
    };
    if (kind == BoundsKind::spheres) return Spheres{vectors(0), strided<float>(at[3], count, spots[3].stride)};
    if (kind == BoundsKind::boxes) return Boxes{vectors(0), vectors(3)};
    return CenteredBoxes{vectors(0), vectors(3)};
  }

 private:
  static constexpr std::size_t size = 1 << 17;
  Guarded memory_[6] = {Guarded(size), Guarded(size), Guarded(size), Guarded(size), Guarded(size), Guarded(size)};
};

std::span<const Spot> spots_of(const Arrangement& arrangement, BoundsKind kind) {
  return kind == BoundsKind::spheres ? std::span<const Spot>(arrangement.sphere) : arrangement.box;
}

bool is_mixed(const std::string& text) { return text.find('0') < text.size() && text.find('1') < text.size(); }

TEST_P(CullLayout, EveryShortCountAgainstGuardPages) {
  Arrays arrays;
  CloseCall call;
  for (std::size_t k = 0; k < 3; ++k) {
    const Recipe recipe = Recipe::number(k);
    call.aim(CloseCall::makers[k], recipe, 70);
    const std::string all = answers(call.frustum, call.aimed.bounds());
    ASSERT_TRUE(is_mixed(all));
    for (const Arrangement& arrangement : arrangements) {
      const std::span<const Spot> spots = spots_of(arrangement, recipe.kind);
      for (std::size_t count = 0; count <= 70; ++count) {
        const std::string expected = all.substr(0, count);
        ASSERT_EQ(answers(call.frustum, arrays.arrange(call.aimed, recipe.kind, spots, count, Edge::end)), expected)
            << recipe.name() << ", " << arrangement.name;
        ASSERT_EQ(indices(call.frustum, arrays.arrange(call.aimed, recipe.kind, spots, count, Edge::start)),
                  ones(expected))
            << recipe.name() << ", " << arrangement.name;
      }
    }
  }
}

TEST_P(CullLayout, CountsAroundTheEndsOfTiles) {
  Arrays arrays;
  CloseCall call;
  constexpr std::size_t counts[] = {511, 512, 513, 1023, 1024, 1025, 1031, 2049};
  std::size_t turn = 0;
  for (std::size_t k = 0; k < 9; ++k) {
    const Recipe recipe = Recipe::number(k % 3);
    call.aim(CloseCall::makers[k / 3], recipe, 2049);
    const std::string all = answers(call.frustum, call.aimed.bounds());
    ASSERT_TRUE(is_mixed(all));
    for (const Arrangement& arrangement : arrangements) {
      const std::size_t count = counts[turn++ % std::size(counts)];
      const Bounds bounds =
          arrays.arrange(call.aimed, recipe.kind, spots_of(arrangement, recipe.kind), count, Edge::end);
      ASSERT_EQ(answers(call.frustum, bounds), all.substr(0, count)) << recipe.name() << ", " << arrangement.name;
    }
  }
}

// Longer lists are written some vectors behind the test, from a first index that is then below zero.
TEST_P(CullLayout, EveryCountAroundTheLongestShortList) {
  Arrays arrays;
  CloseCall call;
  const Recipe recipe = Recipe::number(0);
  call.aim(CloseCall::makers[0], recipe, 550);
  const std::string all = answers(call.frustum, call.aimed.bounds());
  ASSERT_TRUE(is_mixed(all));
  for (const std::size_t first_count : {120U, 504U}) {
    for (std::size_t count = first_count; count < first_count + 42; ++count) {
      const Arrangement& arrangement = arrangements[count % std::size(arrangements)];
      const Bounds bounds =
          arrays.arrange(call.aimed, recipe.kind, spots_of(arrangement, recipe.kind), count, Edge::end);
      for (const std::uint32_t first_index : {0U, static_cast<std::uint32_t>(0xFFFFFFFF - count)}) {
        ASSERT_EQ(indices(call.frustum, bounds, {.first_index = first_index}), ones(all.substr(0, count), first_index))
            << count << ", " << arrangement.name;
      }
      const std::vector<float> radii(count, INFINITY);
      ASSERT_EQ(indices(call.frustum, Spheres{bounds.parts().first, radii}), ones(std::string(count, '1'))) << count;
    }
  }
}

// The last few of many spheres are listed apart if that aligns the others. Lists that are nearly empty or full also
// rest on, or run over, the end of a page.
TEST_P(CullLayout, LongListsAtEveryAlignment) {
  constexpr std::size_t least = 4096;
  Arrays arrays;
  CloseCall call;
  const Recipe recipe = Recipe::number(0);
  call.aim(Maker::look_to, recipe, least + 17);
  const std::string all = answers(call.frustum, call.aimed.bounds());
  for (std::size_t count = least; count <= least + 17; ++count) {
    for (const std::size_t a : {0U, 2U}) {
      const Bounds bounds = arrays.arrange(call.aimed, recipe.kind, arrangements[a].sphere, count, Edge::start);
      ASSERT_EQ(indices(call.frustum, bounds, {.first_index = 7}), ones(all.substr(0, count), 7)) << count;
      ASSERT_EQ(indices(call.frustum, bounds.slice(1, count - 1)), ones(all.substr(1, count - 1), 1)) << count;
      ASSERT_EQ(indices(call.frustum, Spheres{bounds.parts().first, infinity}), ones(std::string(count, '1')));
    }
    std::vector<Vec4> mostly_behind(count, Vec4{0, 0, 9, 1});
    const List seen{3, 500, 501, 3000, static_cast<std::uint32_t>(count - 1)};
    for (const std::uint32_t i : seen) mostly_behind[i].z = -9;
    ASSERT_EQ(indices(camera_at(), packed_spheres(mostly_behind)), seen) << count;
  }
}

/// All that a call with these options says of each bound, with the depth only of those that are kept.
std::vector<std::tuple<char, Containment, int, float>> findings(const Frustum& frustum, const Bounds& bounds,
                                                                CullOptions options) {
  static const Guarded lod_memory(1 << 12), depth_memory(1 << 14);
  static constexpr float distances[] = {0.1F, 1, 3, 10, 30, 100}, sizes[] = {0.5F, 0.01F};
  const std::size_t count = bounds.size();
  const std::string kept = answers(frustum, bounds, options);
  std::vector<Containment> states(count);
  EXPECT_TRUE(classify(frustum, bounds, states, options));
  options.detail = {lod_memory.at<std::uint8_t>(Edge::end, count), distances, sizes,
                    depth_memory.at<float>(Edge::end, count)};
  std::ranges::fill(options.detail.lod, 99);
  std::ranges::fill(options.detail.depth, -1.0F);
  EXPECT_EQ(indices(frustum, bounds, options), ones(kept));
  std::vector<std::tuple<char, Containment, int, float>> all;
  for (std::size_t i = 0; i < count; ++i) {
    const bool seen = kept[i] == '1';
    all.emplace_back(kept[i], states[i], seen ? options.detail.lod[i] : 0, seen ? options.detail.depth[i] : 0);
  }
  return all;
}

// The last arrangement is always staged. The others have loops that read them where they lie.
TEST_P(CullLayout, OptionsGiveTheSameInPlaceAsStaged) {
  Arrays arrays;
  CloseCall call;
  constexpr std::size_t counts[] = {16, 17, 63, 65, 200, 1024, 1039, 1040}, most = 1040;
  std::size_t turn = 0;
  for (std::size_t k = 0; k < 6; ++k) {
    const Recipe recipe = Recipe::number(k % 3);
    call.aim(k < 3 ? Maker::look_to : Maker::off_center, recipe, most);
    const auto arranged = [&](const Arrangement& arrangement, std::size_t count) {
      return arrays.arrange(call.aimed, recipe.kind, spots_of(arrangement, recipe.kind), count, Edge::end);
    };
    // Limits that one bound just meets, and so cut through the rest.
    const ExactBound middle = call.aimed.exact_bound(0);
    const auto distance = static_cast<float>(length(middle.center));
    for (const CullOptions& options : {CullOptions{},
                                       {.filter = {.max_distance = distance}},
                                       {.filter = {.min_screen_size = 0.01F}},
                                       {.filter = {.max_distance = 2 * distance, .min_screen_size = 0.001F}},
                                       {.filter = {.min_distance = distance}},
                                       {.exact = true}}) {
      const auto staged = findings(call.frustum, arranged(*std::rbegin(arrangements), most), options);
      for (const Arrangement& arrangement : arrangements) {
        const std::size_t count = counts[turn++ % std::size(counts)];
        ASSERT_TRUE(std::ranges::equal(findings(call.frustum, arranged(arrangement, count), options),
                                       std::span(staged).first(count)))
            << recipe.name() << ", " << arrangement.name << ", " << count;
      }
    }
  }
}

TEST_P(CullLayout, AnyAlignmentAndStride) {
  CloseCall call;
  call.aim(Maker::look_to, {}, 19);
  const List expected = indices(call.frustum, call.aimed.bounds());
  alignas(64) static std::byte memory[64 + 19 * 256];
  for (std::size_t offset = 4; offset <= 60; offset += 4) {
    for (const std::size_t stride : {16U, 20U, 28U, 256U}) {
      for (std::size_t i = 0; i < 19; ++i) std::memcpy(memory + offset + i * stride, &call.aimed.shapes[i], 16);
      EXPECT_EQ(indices(call.frustum, packed_spheres(strided<Vec4>(memory + offset, 19, stride))), expected);
    }
  }
}

TEST_P(CullLayout, EitherPartMayBeOneValue) {
  Random random(1);
  std::vector<Vec3> vectors(70);
  std::vector<float> radii(70);
  for (std::size_t i = 0; i < 70; ++i) vectors[i] = random.point(20), radii[i] = random.between(0, 20);
  const Vec3 one{1, 2, 8};
  const std::vector<Vec3> copies(70, one);
  const std::vector<float> threes(70, 3);
  const auto expect_same = [](const Bounds& repeated, const Bounds& written_out) {
    const std::string expected = answers(camera_at(), written_out);
    EXPECT_TRUE(is_mixed(expected));
    EXPECT_EQ(answers(camera_at(), repeated), expected);
  };
  expect_same(Spheres{vectors, 3}, Spheres{vectors, threes});
  expect_same(Spheres{one, radii}, Spheres{copies, radii});
  expect_same(Boxes{one, vectors}, Boxes{copies, vectors});
  expect_same(CenteredBoxes{vectors, one}, CenteredBoxes{vectors, copies});
}

template <MatrixOrder Order>
struct Stored {};

}  // namespace
}  // namespace vantage::test

template <vantage::MatrixOrder Order>
struct vantage::Layout<vantage::test::Stored<Order>> : vantage::MatrixLayout<Order> {};

namespace vantage::test {
namespace {

In<Mat4> store_matrices(std::span<const Mat4> matrices, MatrixOrder order, std::size_t padding, const Guarded& memory,
                        Edge edge) {
  const std::size_t rows = order >= MatrixOrder::rows_3x4 ? 3 : 4, count = matrices.size();
  const std::size_t pitch = 4 * rows + padding;
  const std::span<float> floats = memory.at<float>(edge, count != 0 ? count * pitch - padding : 0);
  const bool by_rows = order == MatrixOrder::rows || order == MatrixOrder::rows_3x4;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t e = 0; e < 4 * rows; ++e) {
      floats[i * pitch + e] = matrices[i].m[by_rows ? e % 4 * 4 + e / 4 : e / rows * 4 + e % rows];
    }
  }
  const void* first = floats.data();
  if (order == MatrixOrder::columns) return strided<Mat4>(first, count, 4 * pitch);
  if (order == MatrixOrder::rows) return strided<Stored<MatrixOrder::rows>>(first, count, 4 * pitch);
  if (by_rows) return strided<Stored<MatrixOrder::rows_3x4>>(first, count, 4 * pitch);
  return strided<Stored<MatrixOrder::columns_3x4>>(first, count, 4 * pitch);
}

TEST_P(CullLayout, EveryMatrixFormAgainstGuardPages) {
  Arrays arrays;
  const Guarded memory;
  CloseCall call;
  for (std::size_t k = 0; k < 3; ++k) {
    const Recipe recipe{static_cast<BoundsKind>(k), k == 0 ? Transform::similar : Transform::sheared};
    call.aim(CloseCall::makers[k], recipe, 513);
    const std::string all = answers(call.frustum, call.aimed.bounds());
    ASSERT_TRUE(is_mixed(all));
    for (std::size_t form = 0; form < 8; ++form) {
      for (std::size_t step = 0; step <= 73; ++step) {
        const std::size_t count = step <= 70 ? step : step == 73 ? 513 : 184 + step + step / 72;
        const Edge edge = (step + k) % 3 == 0 ? Edge::start : Edge::end;
        const Bounds local = arrays.arrange(call.aimed, recipe.kind,
                                            spots_of(arrangements[(form + step) % 7], recipe.kind), count, edge);
        const In<Mat4> matrices = store_matrices(std::span(call.aimed.matrices).first(count),
                                                 static_cast<MatrixOrder>(form % 4), form / 4, memory, edge);
        ASSERT_EQ(indices(call.frustum, transformed(local, matrices)), ones(all.substr(0, count)))
            << recipe.name() << ", form " << form << ", count " << count;
      }
    }
  }
}

TEST_P(CullLayout, PositionsIdsListsAndLayersAgainstGuardPages) {
  const Guarded memory[4];
  Arrays arrays;
  CloseCall call;
  for (std::size_t k = 0; k < 2; ++k) {
    const Recipe recipe{static_cast<BoundsKind>(k), Transform::none, Position::each};
    call.aim(Maker::look_to, recipe, 70);
    const std::string all = answers(call.frustum, call.aimed.bounds());
    ASSERT_TRUE(is_mixed(all));
    for (std::size_t round = 0; round < 3 * 71; ++round) {
      const std::size_t count = round / 3;
      const Edge edge = round % 2 == 0 ? Edge::start : Edge::end;
      // Doubles that are packed, that are only 4-byte aligned, and that have an array each.
      const std::size_t stride = round % 3 == 0 ? 24 : 28;
      std::byte* bytes = memory[0].at(edge, count != 0 ? (count - 1) * stride + 24 : 0).data();
      const std::span<double> xs = memory[1].at<double>(edge, count);
      std::vector<double> ys, zs;
      const std::size_t pitch = 1 + round % 3;
      const std::span<std::uint32_t> words =
          memory[2].at<std::uint32_t>(edge, count != 0 ? (count - 1) * pitch + 1 : 0);
      for (std::uint32_t i = 0; i < count; ++i) {
        const DVec3& position = call.aimed.positions[i];
        std::memcpy(bytes + i * stride, &position, 24);
        xs[i] = position.x, ys.push_back(position.y), zs.push_back(position.z);
        words[i * pitch] = i;
      }
      const In<DVec3> positions = round % 3 == 2 ? soa(xs, ys, zs) : strided<DVec3>(bytes, count, stride);
      const In<std::uint32_t> counting = strided<std::uint32_t>(words.data(), count, 4 * pitch);
      const Bounds local =
          arrays.arrange(call.aimed, recipe.kind, spots_of(arrangements[round % 7], recipe.kind), count, edge);
      std::string expected = all.substr(0, count);
      ASSERT_EQ(indices(call.frustum, positioned(local, positions)), ones(expected)) << "round " << round;
      const Bounds picked = subset(positioned(indexed(local, counting), positions), counting);
      ASSERT_EQ(indices(call.frustum, picked), ones(expected)) << "round " << round;
      for (std::size_t i = 0; i < count; i += 2) expected[i] = '0';
      const CullOptions odd{.layers = counting, .filter = {.layer_mask = 1}};
      ASSERT_EQ(indices(call.frustum, positioned(local, positions), odd), ones(expected)) << "round " << round;
      ASSERT_EQ(indices(call.frustum, picked, odd), ones(expected)) << "round " << round;
    }
  }
}

VANTAGE_ON_EVERY_BACKEND(CullLayout);

}  // namespace
}  // namespace vantage::test
