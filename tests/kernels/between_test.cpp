// quat_between takes a quick path for ordinary lengths and angles. These cases lie on both sides of its limits.
#include "kernels/placed.hpp"
#include "reference/quaternion.hpp"
#include "support/backend_test.hpp"
#include "vantage/quaternion.hpp"

namespace vantage::test {
namespace {

using QuatBetween = BackendTest;

Vec3 scaled(Vec3 v, int exponent) {
  return {std::ldexp(v.x, exponent), std::ldexp(v.y, exponent), std::ldexp(v.z, exponent)};
}

TEST_P(QuatBetween, IsAsAccurateAtEveryPairOfLengths) {
  Random random(1);
  std::vector<Vec3> from, to;
  for (int a = -96; a <= 120; a += 6) {
    for (int b = -96; b <= 120; b += 4) {
      const Vec3 v = random.point(1);
      const Vec3 all_but_opposite{std::nextafter(-v.x, 2.0F), -v.y, -v.z};
      for (const Vec3& other : {random.point(1), v, all_but_opposite, Vec3{-v.x, -v.y, -v.z}}) {
        from.push_back(scaled(v, a));
        to.push_back(scaled(other, b));
      }
    }
  }
  std::vector<Quat> turns(from.size());
  ASSERT_TRUE(quat_between(from, to, turns));
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const auto exact =
        reference::quat_between<double>({}, reference::to<double>(from[i]), reference::to<double>(to[i]));
    const Quat& q = turns[i];
    for (const double error : {q.x - exact.x, q.y - exact.y, q.z - exact.z, q.w - exact.w})
      ASSERT_LE(std::abs(error), 3e-7) << "item " << i;
    Quat alone;
    ASSERT_TRUE(quat_between(from[i], to[i], alone));
    ASSERT_TRUE(same_bits(alone.x, q.x) && same_bits(alone.y, q.y) && same_bits(alone.z, q.z) &&
                same_bits(alone.w, q.w))
        << "item " << i;
  }
}

VANTAGE_ON_EVERY_BACKEND(QuatBetween);

}  // namespace
}  // namespace vantage::test
