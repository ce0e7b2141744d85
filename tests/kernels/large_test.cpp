// Calls on more than the caches hold, which run in short steps and read ahead.
#include <string_view>

#include "support/backend_test.hpp"
#include "support/calls.hpp"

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

// Each count is odd, and just enough for the call's inputs and outputs to pass the 24 MiB of run_from_memory.

TEST_P(LargeCall, GivesTheBitsOfASmallOne) {
  if (GetParam() == Backend::scalar) GTEST_SKIP() << "It has one loop for every count";
  expect_the_bits_of_a_small_call("matrix_from_trs", 1851);
}

TEST_P(LargeCall, ChangesEachItemInPlaceOnce) {
  if (GetParam() == Backend::scalar) GTEST_SKIP() << "It has one loop for every count";
  expect_the_bits_of_a_small_call("steer", 2671);
}

VANTAGE_ON_EVERY_BACKEND(LargeCall);

}  // namespace
}  // namespace vantage::test
