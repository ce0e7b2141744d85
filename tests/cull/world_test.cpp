// World bounds of the same kind as transformed local ones, which are written without a tile.
#include <cstring>

#include "cull/answers.hpp"
#include "support/refusal.hpp"

namespace vantage::test {
namespace {

using WorldBounds = BackendTest;
using Shape = AimedBounds::Shape;

constexpr std::size_t most = 40;

/// To the first `count` of `out`, as spheres or as boxes.
Result write_world(BoundsKind kind, const Bounds& bounds, std::vector<Shape>& out, std::size_t count) {
  const Out<Vec3> first = field(out, &Shape::first).slice(0, count);
  if (kind == BoundsKind::spheres)
    return world_spheres(bounds, first, strided<float>(&out[0].second.x, count, sizeof(Shape)));
  return world_boxes(bounds, first, field(out, &Shape::second).slice(0, count));
}

bool same_bytes(const std::vector<Shape>& a, const std::vector<Shape>& b) {
  return std::memcmp(a.data(), b.data(), a.size() * sizeof(Shape)) == 0;
}

TEST_P(WorldBounds, HaveTheSameBitsAtEveryCountAndInPlace) {
  CloseCall call;
  for (const BoundsKind kind : {BoundsKind::spheres, BoundsKind::boxes, BoundsKind::centered_boxes}) {
    call.aim(Maker::look_to, {kind, Transform::sheared}, most);
    const std::vector<Shape> local = call.aimed.shapes;
    std::vector<Shape> all = local;
    ASSERT_TRUE(write_world(kind, call.aimed.bounds(), all, most));
    for (std::size_t count = 0; count <= most; ++count) {
      std::vector<Shape> expected = local, apart = local;
      std::copy_n(all.begin(), count, expected.begin());
      call.aimed.shapes = local;
      const Bounds bounds = call.aimed.bounds().slice(0, count);
      ASSERT_EQ(write_world(kind, bounds, apart, count).count, count);
      ASSERT_TRUE(same_bytes(apart, expected)) << count << " apart";
      ASSERT_EQ(write_world(kind, bounds, call.aimed.shapes, count).count, count);
      ASSERT_TRUE(same_bytes(call.aimed.shapes, expected)) << count << " in place";
    }
  }
}

TEST_P(WorldBounds, RefuseMisuseAndWriteNothing) {
  std::vector<Vec3> lows(most), highs(most), others(20);
  const std::vector<Mat4> matrices(most, scaling({1, 1, 1}, {1, 1, 1}));
  const Out<Vec3> low = lows, high = highs;
  const Bounds boxes = transformed(Boxes{low, high}, matrices);
  EXPECT_TRUE(is_refusal(world_boxes(boxes, low, high.slice(0, 9)), Error::count_mismatch, "max"));
  EXPECT_TRUE(is_refusal(world_boxes(boxes, low.slice(0, 9), high.slice(0, 9)), Error::count_mismatch, "min"));
  EXPECT_TRUE(is_refusal(world_boxes(boxes, low, strided<Vec3>(nullptr, most, 12)), Error::null_pointer, "max"));
  EXPECT_TRUE(is_refusal(world_boxes(boxes, low, low), Error::overlap, "max"));
  EXPECT_TRUE(is_refusal(world_boxes(boxes.slice(0, 20), low.slice(1, 20), others), Error::overlap, "min"));
  EXPECT_TRUE(is_refusal(world_boxes(boxes.slice(1, most), low, high), Error::bad_argument, "local_to_world"));
  EXPECT_TRUE(is_refusal(world_boxes(transformed(Boxes{low, high}, std::span(matrices).first(9)), low, high),
                         Error::count_mismatch, "local_to_world"));
  const Bounds past_its_whole = transformed(Boxes{low, high, {10, 5}}, matrices);
  EXPECT_TRUE(is_refusal(world_boxes(past_its_whole, low, high), Error::bad_argument, "bounds"));
  for (std::size_t i = 0; i < most; ++i) ASSERT_TRUE(lows[i].x == 0 && highs[i].x == 0);
}

TEST_P(WorldBounds, HoldAnObjectWhoseCentreOverflows) {
  const Mat4 huge = scaling({4e8F, 4e8F, 4e8F}, {0, 0, 0});
  std::vector<Vec3> first(1), second(1);
  std::vector<float> radius(1);
  ASSERT_TRUE(world_spheres(transformed(Spheres{Vec3{1e30F, 0, 0}, 2.5e29F}, huge), first, radius));
  EXPECT_FALSE(std::isfinite(radius[0]));
  ASSERT_TRUE(world_boxes(transformed(CenteredBoxes{Vec3{1e30F, 0, 0}, Vec3{2.5e29F, 1, 1}}, huge), first, second));
  EXPECT_LE(first[0].x, 3e38F);
  EXPECT_EQ(second[0].x, INFINITY);
}

VANTAGE_ON_EVERY_BACKEND(WorldBounds);

}  // namespace
}  // namespace vantage::test
