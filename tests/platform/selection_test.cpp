// Which back ends a program finds, and that the one it gets runs.
#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <string>

#include "vantage/vantage.hpp"

namespace vantage::test {
namespace {

/// 40 spheres on the view axis, 10 apart: those from 10 to 100 are visible.
std::size_t cull_a_row() {
  Vec3 centers[40];
  for (int i = 0; i < 40; ++i) centers[i] = {0, 0, -10 * static_cast<float>(i)};
  std::uint32_t visible[40];
  const Frustum frustum = Frustum::look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {1, 1, 2, 105});
  return cull(frustum, Spheres{centers, 1.0F}, visible).count;
}

const std::size_t seen_before_main = cull_a_row();
const Backend chosen_before_main = backend();

TEST(Selection, TheChosenOneCulls) { EXPECT_EQ(seen_before_main, 10U); }

TEST(Selection, ChoosesTheExpectedOne) {
  const char* expected = std::getenv("VANTAGE_EXPECT_CHOICE");
  if (expected == nullptr) GTEST_SKIP() << "only an emulated CPU is known in advance";
  EXPECT_STREQ(name(chosen_before_main), expected);
}

#if defined(__x86_64__) && !defined(_MSC_VER) && !defined(__APPLE__)
std::string listed() {
  std::string names;
  for (const Backend each : backends()) names += (names.empty() ? "" : ",") + std::string(name(each));
  return names;
}

TEST(Selection, AgreesWithTheCompilersDetection) {
  std::string expected = VANTAGE_BUILT_BACKENDS;
  const auto drop_from = [&](const char* first) { expected = expected.substr(0, expected.find(first)); };
  if (!__builtin_cpu_supports("avx512vl")) drop_from(",avx512");
  if (!__builtin_cpu_supports("avx2")) drop_from(",avx2");
  EXPECT_EQ(listed(), expected);
}
#endif

}  // namespace
}  // namespace vantage::test
