// Calls on so many items that they run in pieces, or in short steps that read ahead.
#include <string_view>

#include "support/backend_test.hpp"
#include "support/calls.hpp"
#include "support/guarded.hpp"

namespace vantage::test {
namespace {

using LargeCall = BackendTest;

/// Prime, so that a step that goes astray cannot land on equal items.
constexpr std::size_t period = 131;

Arrays repeated(const Arrays& arrays, std::size_t times) {
  Arrays all;
  for (const std::vector<float>& items : arrays) {
    std::vector<float>& copies = all.emplace_back();
    copies.reserve(times * items.size());
    for (std::size_t copy = 0; copy < times; ++copy) copies.insert(copies.end(), items.begin(), items.end());
  }
  return all;
}

void expect_the_bits_of_a_small_call(std::string_view name, std::size_t times) {
  const std::vector<Call> calls = map_calls();
  const Call& call = *std::ranges::find(calls, name, &Call::name);
  Random random(1);
  Arrays few = call.make(random, period);
  Arrays many = repeated(few, times);
  ASSERT_TRUE(call.run_packed(few, world(0)));
  ASSERT_EQ(call.run_packed(many, world(0)).count, times * period);
  for (std::size_t o = 0; o < few.size(); ++o) {
    for (std::size_t copy = 0; copy < times; ++copy) {
      ASSERT_EQ(std::memcmp(&many[o][copy * few[o].size()], few[o].data(), 4 * few[o].size()), 0)
          << name << ", operand " << o << ", from item " << copy * period;
    }
  }
}

// Each count is odd, and just enough for the call's inputs and outputs to pass the 24 MiB of run_many.

TEST_P(LargeCall, GivesTheBitsOfASmallOne) {
  if (GetParam() == Backend::scalar) GTEST_SKIP() << "It has one loop for every count";
  expect_the_bits_of_a_small_call("matrix_from_trs", 1851);
}

TEST_P(LargeCall, ChangesEachItemInPlaceOnce) {
  if (GetParam() == Backend::scalar) GTEST_SKIP() << "It has one loop for every count";
  expect_the_bits_of_a_small_call("steer", 2671);
}

// Arrays that start alike in their pages are brought to alignment, and staggered ones are walked backwards. In place, a
// piece that strayed into another would turn some vectors twice.
TEST_P(LargeCall, KeepsEachPieceOfSoaArraysToItself) {
  constexpr std::size_t count = 16403, whole_pages = 17408;
  auto last_first = [](std::size_t pieces, Task task) {
    EXPECT_GT(pieces, 1U);
    while (pieces-- != 0) task(pieces);
  };
  for (const std::size_t pitch : {whole_pages, whole_pages + 4}) {
    const Guarded memory(4 * (7 * pitch + 1));
    const std::span<float> all = memory.at<float>(Edge::start, 7 * pitch + 1).subspan(1);
    const auto lane = [&](std::size_t c) { return all.subspan(c * pitch, count); };
    // A third of a turn about (1, 1, 1), which takes x to y exactly.
    std::ranges::fill(all.first(4 * pitch), 0.5F);
    std::ranges::fill(lane(4), 1.0F);
    const Out<Vec3> v = soa(lane(4), lane(5), lane(6));
    ASSERT_TRUE(rotate(soa(lane(0), lane(1), lane(2), lane(3)), v, v, last_first));
    EXPECT_EQ(std::ranges::count(lane(5), 1.0F), std::ptrdiff_t{count}) << pitch;
    EXPECT_EQ(std::ranges::count(all.subspan(4 * pitch), 0.0F), static_cast<std::ptrdiff_t>(3 * pitch - count));
  }
}

VANTAGE_ON_EVERY_BACKEND(LargeCall);

}  // namespace
}  // namespace vantage::test
