// Cheaper tests settle most boxes, and never differently from the full one. answers() sets a cull of one view, which
// glances at transformed boxes, against those of several, which do not.
#include <array>
#include <cmath>

#include "cull/answers.hpp"

namespace vantage::test {
namespace {

using Glance = BackendTest;

// A box with one edge or none reaches as far as a glance allows for, so only rounding tells it from the full test. A
// glance stands only if no box near it in the array is in doubt.
TEST_P(Glance, AtABoxAgreesWithTheFullTest) {
  constexpr std::size_t aimed = 3000, spacing = 17;
  CloseCall call;
  for (const Maker maker : CloseCall::makers) {
    call.aim(maker, {BoundsKind::boxes}, aimed);
    const float far_away = keeps(call.frustum, {1e20F, 0, 0}) ? -1e20F : 1e20F;
    const auto answers_among = [&](float filler_size) {
      std::vector<float> lanes[6];
      for (std::size_t c = 0; c < 6; ++c)
        lanes[c].assign(aimed * spacing, c == 0 ? far_away : c == 3 ? filler_size : 0);
      for (std::size_t i = 0; i < aimed; ++i) {
        const auto corners = std::bit_cast<std::array<float, 6>>(call.aimed.shapes[i]);
        for (std::size_t c = 0; c < 3; ++c) {
          // Every other one touches from the inside.
          const float half = i % 4 != c ? 0 : (corners[3 + c] - corners[c]) * (i % 8 < 4 ? 0.5F : -0.5F);
          lanes[c][i * spacing] = corners[c] + half;
          lanes[3 + c][i * spacing] = half;
        }
      }
      const CenteredBoxes boxes{soa(lanes[0], lanes[1], lanes[2]), soa(lanes[3], lanes[4], lanes[5])};
      std::vector<std::uint64_t> bits(aimed * spacing / 64 + 1);
      std::vector<Containment> states(aimed * spacing);
      EXPECT_TRUE(cull_bits(call.frustum, boxes, bits) && classify(call.frustum, boxes, states));
      std::vector<std::pair<bool, Containment>> found;
      for (std::size_t i = 0; i < states.size(); i += spacing)
        found.emplace_back(bits[i / 64] >> i % 64 & 1, states[i]);
      return found;
    };
    const auto in_full = answers_among(infinity);
    for (const Containment state : {Containment::outside, Containment::crossing})
      EXPECT_GT(std::ranges::count(in_full, std::pair(state != Containment::outside, state)), 20);
    EXPECT_TRUE(answers_among(0) == in_full) << name(maker);
  }
}

// The loose sphere is tightest when all three edges are equal and lie along a plane's normal.
TEST_P(Glance, AtANeedleKeepsItUntilItsTipLeaves) {
  constexpr std::size_t count = 200;
  for (const float world : {1e-25F, 1e-11F, 1.0F, 1e15F}) {
    for (const float scale : {1e-22F, 1e-3F, 1e21F}) {
      const float half = world / scale, reach = 3 * world;
      if (!std::isnormal(half) || half > 1e30F) continue;
      std::vector<Mat4> matrices;
      for (std::size_t i = 0; i < count; ++i) {
        const float beyond = reach * static_cast<float>(i + 1) / 100;
        matrices.push_back({{0, 0, scale, 0, 0, 0, scale, 0, 0, 0, scale, 0, 0, 0, -200 * world - beyond, 1}});
      }
      const std::string kept = answers(camera_at({}, {radians(90), 1, 2 * world, 200 * world}),
                                       transformed(CenteredBoxes{{0, 0, 0}, {half, half, half}}, matrices));
      EXPECT_EQ(kept.substr(0, 99), std::string(99, '1')) << world << " scaled by " << scale;
      if (world != 1 || scale != 1e-3F) continue;
      EXPECT_EQ(kept.substr(101), std::string(99, '0'));
    }
  }
}

// Its slack is all the size that such a point has.
TEST_P(Glance, AllowsForALocalCentreThatCancels) {
  constexpr float local = 1e5F;
  std::vector<Mat4> matrices;
  for (int step = 0; step < 256; ++step) {
    const float beyond = static_cast<float>(step) / 256;
    matrices.push_back({{1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, -3 * local, -3 * local, -3 * local - 200 - beyond, 1}});
  }
  const std::string kept = answers(camera_at(), transformed(CenteredBoxes{{local, local, local}, {0, 0, 0}}, matrices));
  EXPECT_TRUE(kept.front() == '1' && kept.back() == '0') << kept;
}

TEST_P(Glance, AtAnyFloatsAgreesWithTheFullTest) {
  constexpr float odd[] = {0, 1e-42F, 1e-30F, 1e-19F, 1e19F, 1e30F, 2e38F, infinity, not_a_number};
  Random random(3);
  std::size_t rarity = 0;
  const auto any = [&](float usual) {
    return random.below(rarity) != 0 ? random.between(-usual, usual)
                                     : std::copysign(odd[random.below(9)], random.between(-1, 1));
  };
  std::vector<Vec3> first(6000), second(6000);
  std::vector<Mat4> matrices(6000);
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    // Few are in doubt at first, so that the glances go on through the tiles where many are.
    rarity = i < 3000 ? 1000 : 12;
    first[i] = {any(1), any(1), any(1)};
    second[i] = {any(1), any(1), any(1)};
    for (std::size_t e = 0; e < 16; ++e) matrices[i].m[e] = any(e < 12 ? 2.0F : 50.0F);
  }
  constexpr Plane wall{{1, 0, 0}, 0};
  for (const Frustum& frustum :
       {camera_at(), Frustum::from_planes({&wall, 1}),
        Frustum::orthographic({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {-30, 30, -30, 30, 1, 40}, Hand::right)}) {
    EXPECT_GT(std::ranges::count(answers(frustum, transformed(Boxes{first, second}, matrices)), '0'), 300);
    EXPECT_GT(std::ranges::count(answers(frustum, transformed(CenteredBoxes{first, second}, matrices)), '0'), 300);
  }
}

// Nearly all are in doubt, which is more than are staged at a time, and after the first tile ends the glances.
TEST_P(Glance, LeavesAnyNumberInDoubtUnderEveryWrapper) {
  constexpr std::uint32_t count = 2500;
  Random random(4);
  List ids(count), list(count), layers(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    ids[i] = random.below(50) != 0 ? i : count;
    list[i] = random.below(count + count / 50);
    layers[i] = i / 64 % 7 == 3 ? 0 : random.below(3);
  }
  CloseCall call;
  for (const Maker maker : all_makers) {
    call.aim(maker, {BoundsKind::boxes, Transform::sheared}, count);
    const std::string all = answers(call.frustum, call.aimed.bounds());
    ASSERT_GT(std::ranges::count(all, '0'), 100) << name(maker);
    using Shape = AimedBounds::Shape;
    const Boxes shapes{field(call.aimed.shapes, &Shape::first), field(call.aimed.shapes, &Shape::second)};
    const Bounds instances = transformed(indexed(shapes, ids), call.aimed.matrices);
    const auto passes = [&](std::uint32_t i) { return (layers[i] & 1) != 0 && (ids[i] == count || all[i] == '1'); };
    std::string in_order, as_listed;
    for (std::uint32_t i = 0; i < count; ++i) {
      in_order += passes(i) ? '1' : '0';
      as_listed += list[i] >= count || passes(list[i]) ? '1' : '0';
    }
    const CullOptions options{.layers = layers, .filter = {.layer_mask = 1}};
    EXPECT_EQ(answers(call.frustum, instances, options), in_order) << name(maker);
    EXPECT_EQ(answers(call.frustum, instances.slice(101, 2000), options), in_order.substr(101, 2000)) << name(maker);
    EXPECT_EQ(answers(call.frustum, subset(instances, list), options), as_listed) << name(maker);
  }
}

VANTAGE_ON_EVERY_BACKEND(Glance);

}  // namespace
}  // namespace vantage::test
