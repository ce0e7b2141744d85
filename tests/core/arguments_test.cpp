// The checks and the driver that all batch calls share, through look_at.
#include <bit>
#include <cstring>
#include <map>
#include <numeric>

#include "core/reading.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace vantage::test {
namespace {

struct Affine {
  float m[12];
};
struct RealFirst {
  float w, x, y, z;
};
struct Shuffled {
  float y, z, x;
};

}  // namespace
}  // namespace vantage::test

template <>
struct vantage::Layout<vantage::test::Affine> : vantage::MatrixLayout<vantage::MatrixOrder::columns_3x4> {};

namespace vantage::test {
namespace {

constexpr std::size_t item_count = 19;

class Arguments : public BackendTest {
 protected:
  void TearDown() override {
    BackendTest::TearDown();
    EXPECT_EQ(memory, std::vector<float>(memory.size(), 7)) << "a call that failed has written";
  }

  Result with_target(const In<Vec3>& target) const { return look_at(points, target, {0, 1, 0}, out, Hand::right); }
  Result with_view(const Out<Mat4>& view) const { return look_at(points, points, {0, 1, 0}, view, Hand::right); }
  std::byte* bytes(std::size_t offset) { return reinterpret_cast<std::byte*>(memory.data()) + offset; }

  std::vector<float> memory = std::vector<float>(64 * item_count, 7);
  const Out<Mat4> out = strided<Mat4>(memory.data(), item_count, 64);
  const std::vector<Vec3> points = std::vector<Vec3>(item_count);
  const std::vector<float> floats = std::vector<float>(item_count);
};

TEST_P(Arguments, CountsMustAgreeAndTheOddOneIsBlamed) {
  const In<Vec3> all = points;
  EXPECT_TRUE(is_refusal(with_target(all.slice(0, item_count - 1)), Error::count_mismatch, "target"));
  EXPECT_TRUE(is_refusal(with_target(all.slice(0, 1)), Error::count_mismatch, "target"));
  EXPECT_TRUE(is_refusal(with_target(all.slice(0, 0)), Error::count_mismatch, "target"));
  EXPECT_TRUE(is_refusal(with_target({}), Error::count_mismatch, "target"));
  EXPECT_TRUE(
      is_refusal(with_target(soa(floats, floats, std::span(floats).first(3))), Error::count_mismatch, "target"));
  EXPECT_TRUE(is_refusal(look_at(all.slice(0, 3), all, all, out, Hand::left), Error::count_mismatch, "eye"));
  EXPECT_TRUE(is_refusal(look_at(all, all, all.slice(0, 3), out, Hand::left), Error::count_mismatch, "up"));
  EXPECT_TRUE(is_refusal(with_view(out.slice(0, 1)), Error::count_mismatch, "view"));
  EXPECT_TRUE(is_refusal(with_view({}), Error::count_mismatch, "view"));
  std::vector<Frustum> few(item_count - 1);
  EXPECT_TRUE(is_refusal(frusta(all, all, all, {1, 1, 1, 9}, few), Error::count_mismatch, "out"));
}

TEST_P(Arguments, PointersStridesAndSlices) {
  EXPECT_TRUE(is_refusal(with_target(strided<Vec3>(nullptr, item_count, 12)), Error::null_pointer, "target"));
  EXPECT_TRUE(is_refusal(with_target(strided<Shuffled>(nullptr, item_count + 1, 12).slice(1, item_count)),
                         Error::null_pointer, "target"));
  EXPECT_TRUE(is_refusal(with_target(strided<Vec3>(nullptr, 1, 0)), Error::null_pointer, "target"));
  EXPECT_TRUE(is_refusal(with_view(strided<Mat4>(nullptr, item_count, 64)), Error::null_pointer, "view"));
  for (const std::size_t stride : {std::size_t{1}, std::size_t{8}, std::size_t{14}, std::size_t{0} - 12}) {
    EXPECT_TRUE(is_refusal(with_target(strided<Vec3>(points.data(), item_count, stride)), Error::bad_stride, "target"))
        << stride;
  }
  EXPECT_TRUE(is_refusal(with_view(strided<Mat4>(bytes(2), item_count, 64)), Error::bad_stride, "view"));
  EXPECT_TRUE(is_refusal(with_view(strided<Mat4>(bytes(0), item_count, 60)), Error::bad_stride, "view"));
  EXPECT_TRUE(is_refusal(with_view(strided<Mat4>(bytes(0), item_count, 0)), Error::bad_stride, "view"));
  EXPECT_TRUE(is_refusal(with_target(In<Vec3>(points).slice(1, item_count)), Error::bad_argument, "target"));
  EXPECT_TRUE(is_refusal(with_view(out.slice(SIZE_MAX, item_count).slice(0, item_count)), Error::bad_argument, "view"));
  EXPECT_TRUE(is_refusal(perspective({1, 1, 1, 9}, strided<Affine>(bytes(0), item_count, 48), opengl),
                         Error::bad_argument, "projection"));
  if constexpr (sizeof(std::size_t) > 4) {
    const Out<Mat4> endless = strided<Mat4>(bytes(0), static_cast<std::size_t>(std::uint64_t{1} << 32), 64);
    EXPECT_TRUE(is_refusal(look_at({0, 0, 0}, {0, 0, 1}, {0, 1, 0}, endless, Hand::left), Error::too_many, "view"));
  }
}

TEST_P(Arguments, AConventionHasNoDefault) {
  EXPECT_TRUE(is_refusal(look_at(points, points, points, out, Hand{}), Error::bad_argument, "hand"));
  EXPECT_TRUE(is_refusal(look_to(points, points, points, out, Hand{3}), Error::bad_argument, "hand"));
  EXPECT_TRUE(is_refusal(look_at(points, points, points, out, Clip{}), Error::bad_argument, "clip"));
  EXPECT_TRUE(is_refusal(look_to(points, points, points, out, Clip{Hand::left, Depth{}}), Error::bad_argument, "clip"));
  EXPECT_TRUE(is_refusal(perspective({1, 1, 1, 9}, {}, Clip{}), Error::bad_argument, "clip"));
}

TEST_P(Arguments, NoItemsNeedNoMemory) {
  const Result result =
      look_at(strided<Vec3>(nullptr, 0, 12), {0, 0, 0}, {}, strided<Mat4>(nullptr, 0, 64), Hand::right);
  EXPECT_TRUE(result && result.count == 0);
  EXPECT_STREQ(result.message, "");
  const std::vector<Shuffled> none;
  EXPECT_TRUE(frusta(none, none, none, {1, 1, 1, 9}, {}));
  EXPECT_EQ(field(none, &Shuffled::x).size(), 0U);
}

/// Against a map of the bytes that each argument names.
TEST_P(Arguments, OverlapIsFoundToTheByte) {
  Random random(1);
  std::size_t refused = 0;
  for (int round = 0; round < 3000; ++round) {
    const std::size_t count = 1 + random.below(5);
    const std::size_t out_stride = 64 + 4 * random.below(16), out_offset = 4 * random.below(60);
    const std::size_t in_stride = round % 2 == 0 ? out_stride : round % 9 == 0 ? 0 : 12 + 4 * random.below(40);
    const std::size_t in_offset = 4 * random.below(60);
    // An input and an output that start together and move together are worked on in place.
    if (in_offset == out_offset && in_stride == out_stride) continue;
    float arena[320] = {};
    bool written[320] = {}, shared = false;
    for (std::size_t i = 0; i < 16 * count; ++i) written[(out_offset + i / 16 * out_stride) / 4 + i % 16] = true;
    for (std::size_t i = 0; i < 3 * count; ++i) shared |= written[(in_offset + i / 3 * in_stride) / 4 + i % 3];
    const Result result = look_to(strided<Vec3>(arena + in_offset / 4, count, in_stride), {0, 0, 1}, {0, 1, 0},
                                  strided<Mat4>(arena + out_offset / 4, count, out_stride), Hand::left);
    ASSERT_TRUE(shared ? is_refusal(result, Error::overlap, "view") : ::testing::AssertionResult(!!result))
        << count << " items from " << in_offset << " by " << in_stride << " to " << out_offset << " by " << out_stride;
    for (std::size_t i = 0; i < 320; ++i) ASSERT_TRUE(arena[i] == 0 || (written[i] && !shared));
    refused += shared;
  }
  EXPECT_TRUE(refused > 500 && refused < 2500) << refused;
}

TEST_P(Arguments, OverlapIsFoundToTheByteInOtherOrders) {
  constexpr std::size_t count = 3, matrices_at = 40;
  for (const std::size_t step : {12U, 16U, 20U}) {
    for (std::size_t quats_at = 0; quats_at < 110; ++quats_at) {
      if (quats_at == matrices_at) continue;
      bool shared = false;
      for (std::size_t i = 0; i < 4 * count; ++i) {
        const std::size_t offset = quats_at + i / 4 * step + i % 4 - matrices_at;
        shared |= offset < count * step && offset % step < 12;
      }
      float arena[160] = {};
      const Out<Quat> quats = strided<RealFirst>(arena + quats_at, count, 4 * step);
      const Out<Mat4> matrices = strided<Affine>(arena + matrices_at, count, 4 * step);
      const Error expected = shared ? Error::overlap : Error::none;
      ASSERT_EQ(matrix_from_quat(quats, matrices).error, expected) << quats_at << " by " << step;
      ASSERT_EQ(quat_from_matrix(matrices, quats).error, expected) << quats_at << " by " << step;
    }
  }
}

// With 32-bit addresses the two sizes add up to more than fits. The memory is never touched.
TEST_P(Arguments, OverlappingArraysOfThreeGigabytesAreRefused) {
  constexpr std::size_t count = 0x0C000000;
  EXPECT_FALSE(conjugate(strided<Quat>(memory.data() + 4, count, 16), strided<Quat>(memory.data(), count, 16)));
}

/// Three components at random places in an arena of floats: packed, in structs or an array for each.
struct Triples {
  std::size_t at[3], step;

  Triples(Random& random, std::size_t count) : step(std::array<std::size_t, 4>{1, 1, 3, 7}[random.below(4)]) {
    // Mostly where arrays would just touch.
    for (std::size_t& first : at) first = count * random.below(12) + (random.below(8) == 0);
    if (step != 1) std::iota(at, at + 3, random.below(2) == 0 ? at[0] : random.below(8));
  }

  Out<Vec3> in(std::span<float> arena, std::size_t count) const {
    if (step != 1) return strided<Vec3>(&arena[at[0]], count, 4 * step);
    return soa(arena.subspan(at[0], count), arena.subspan(at[1], count), arena.subspan(at[2], count));
  }
};

/// Whether each float is written once, and is read only as what an array that starts and moves with it overwrites.
bool may_share(const Triples& from, const Triples& to, std::size_t count) {
  std::map<std::size_t, std::size_t> writers;
  for (std::size_t i = 0; i < 3 * count; ++i) {
    if (!writers.emplace(to.at[i % 3] + i / 3 * to.step, i % 3).second) return false;
  }
  for (std::size_t i = 0; i < 3 * count; ++i) {
    const auto writer = writers.find(from.at[i % 3] + i / 3 * from.step);
    if (writer == writers.end()) continue;
    if (from.step != to.step || (to.step == 1 ? to.at[writer->second] != from.at[i % 3] : to.at[0] != from.at[0]))
      return false;
  }
  return true;
}

TEST_P(Arguments, ArraysMayLieBetweenEachOtherOrBeTheSameButNotOverlap) {
  Random random(2);
  const Quat turn{0, 0.6F, 0, 0.8F};
  std::size_t refused = 0;
  for (int round = 0; round < 3000; ++round) {
    const std::size_t count = 2 + random.below(20);
    const Triples from(random, count), to = round % 8 == 0 ? from : Triples(random, count);
    std::vector<float> arena(20 * count);
    std::iota(arena.begin(), arena.end(), 1.0F);
    std::vector<float> expected = arena;
    const bool allowed = may_share(from, to, count);
    std::vector<Vec3> turned(count);
    ASSERT_TRUE(rotate(turn, from.in(arena, count), turned));
    for (std::size_t i = 0; allowed && i < 3 * count; ++i)
      expected[to.at[i % 3] + i / 3 * to.step] = std::bit_cast<std::array<float, 3>>(turned[i / 3])[i % 3];

    const Result result = rotate(turn, from.in(arena, count), to.in(arena, count));
    ASSERT_TRUE(allowed ? ::testing::AssertionResult(!!result) : is_refusal(result, Error::overlap, "out")) << round;
    ASSERT_EQ(arena, expected) << round;
    refused += !allowed;
  }
  EXPECT_TRUE(refused > 500 && refused < 2500) << refused;
}

TEST_P(Arguments, TwoOutputsMayShareStructsButNoField) {
  std::vector<float> arena(3 * item_count);
  const auto field_at = [&](std::size_t first) { return strided<float>(&arena[first], item_count, 12); };
  EXPECT_TRUE(sincos(field_at(0), field_at(1), field_at(2)));
  EXPECT_TRUE(sincos(field_at(1), field_at(2), field_at(1)));
  EXPECT_TRUE(is_refusal(sincos(field_at(0), field_at(1), field_at(1)), Error::overlap, "cosine"));
  EXPECT_TRUE(is_refusal(sincos(field_at(0), field_at(0), field_at(0)), Error::overlap, "cosine"));
}

TEST_P(Arguments, AnOutputsComponentsMustNotOverlapEachOther) {
  const std::span<float> xs(memory.data(), 8), ys(memory.data() + 7, 8), zs(memory.data() + 16, 8);
  const Frustum frustum = Frustum::look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {1, 1, 1, 9});
  EXPECT_TRUE(is_refusal(frustum.corners(soa(xs, ys, zs)), Error::overlap, "out"));
  EXPECT_TRUE(is_refusal(frustum.corners(soa(xs, zs, zs)), Error::overlap, "out"));
}

TEST_P(Arguments, EveryLayoutAndCountGivesTheSameBitsAndTouchesNothingElse) {
  Random random(2);
  std::vector<Vec3> eyes(70);
  std::vector<Mat4> alone(70);
  for (std::size_t i = 0; i < 70; ++i) {
    eyes[i] = i % 11 == 5 ? Vec3{0, i == 5 ? NAN : 1, 0} : random.point(9);
    ASSERT_TRUE(look_at(eyes[i], {0, 0, 0}, {0, 1, 0}, alone[i], Hand::right));
  }
  const Guarded xs, ys, zs, outputs;
  for (std::size_t round = 0; round < 71 * 8; ++round) {
    const std::size_t count = round / 8, layout = round / 2 % 4;
    const Edge edge = round % 2 == 0 ? Edge::start : Edge::end;
    const auto floats_for = [&](const Guarded& guarded, std::size_t size, std::size_t pitch) {
      return guarded.at<float>(edge, count != 0 ? (count - 1) * pitch + size : 0);
    };
    const std::size_t pitch = layout == 0 ? 3 : 5, out_pitch = 16 + (count + layout) % 3;
    const std::span<float> x = layout == 3 ? floats_for(xs, 1, 1) : floats_for(xs, 3, pitch);
    const std::span<float> y = floats_for(ys, 1, 1), z = floats_for(zs, 1, 1),
                           views = floats_for(outputs, 16, out_pitch);
    for (std::size_t i = 0; i < count; ++i) {
      const Shuffled shuffled{eyes[i].y, eyes[i].z, eyes[i].x};
      if (layout < 2) std::memcpy(&x[i * pitch], &eyes[i], 12);
      if (layout == 2) std::memcpy(&x[i * pitch], &shuffled, 12);
      if (layout == 3) x[i] = eyes[i].x, y[i] = eyes[i].y, z[i] = eyes[i].z;
    }
    std::fill(views.begin(), views.end(), 7.0F);
    const In<Vec3> eye = layout == 3   ? soa(x, y, z)
                         : layout == 2 ? strided<Shuffled>(x.data(), count, 4 * pitch)
                                       : strided<Vec3>(x.data(), count, 4 * pitch);
    ASSERT_TRUE(look_at(eye, {0, 0, 0}, {0, 1, 0}, strided<Mat4>(views.data(), count, 4 * out_pitch), Hand::right));
    std::size_t wrong = 0;
    for (std::size_t f = 0; f < views.size(); ++f) {
      const float expected = f % out_pitch < 16 ? alone[f / out_pitch].m[f % out_pitch] : 7;
      wrong += std::isnan(expected) ? !std::isnan(views[f])
                                    : std::bit_cast<std::uint32_t>(views[f]) != std::bit_cast<std::uint32_t>(expected);
    }
    ASSERT_EQ(wrong, 0U) << "layout " << layout << ", count " << count;
  }
}

VANTAGE_ON_EVERY_BACKEND(Arguments);

}  // namespace
}  // namespace vantage::test
