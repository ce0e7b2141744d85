// The promises that every call of support/calls.hpp keeps.
#include <optional>

#include "kernels/errors.hpp"
#include "kernels/placed.hpp"
#include "support/backend_test.hpp"
#include "support/calls.hpp"

namespace vantage::test {
namespace {

const std::vector<Call>& calls() {
  static const std::vector<Call> all = map_calls();
  return all;
}

constexpr std::size_t max_count = 70;
constexpr std::size_t sample_count = 80;
constexpr auto shape_count = static_cast<std::size_t>(Shape::count);

/// Runs a call on some of its samples in some layout, and compares that with one packed call on all of them.
class Trial {
 public:
  Trial(const Call& call, std::span<Placed> placed, std::size_t samples)
      : call_(call), placed_(placed), sample_count_(samples), samples_(call.make(random_, samples)) {}

  /// From now on operand o starts first + o step floats into a page.
  void place_operands(std::size_t first, std::size_t step) { spacing_ = {first, step}; }
  /// From now on one value serves every item of this operand, if it is only read.
  void repeat_operand(std::size_t operand) { repeated_ = operand; }

  /// Shape::count draws a shape for each operand.
  testing::AssertionResult run(Shape shape, std::size_t count, bool in_place = false) {
    const std::size_t operands = call_.operands.size();
    const std::size_t first = random_.below(sample_count_ - count);
    const Edge edge = spacing_ || random_.below(2) == 0 ? Edge::start : Edge::end;
    const Spacing spacing = spacing_.value_or(Spacing{random_.below(4) == 0 ? random_.below(16) : 0, 0});
    const std::size_t world_index = random_.below(world_count);

    Arrays arrays = samples_;
    std::vector<Placed*> homes;
    bool counted = false;
    for (std::size_t o = 0; o < operands; ++o) {
      const Operand& operand = call_.operands[o];
      Placed& placed = placed_[o];
      const Shape own = shape == Shape::count ? static_cast<Shape>(random_.below(shape_count)) : shape;
      placed.lay_out(operand, o == repeated_ ? Shape::repeated : own, count, edge, spacing.first + o * spacing.step);
      counted = counted || (!placed.repeats() && placed.view().form != Form::absent);
      homes.push_back(&placed);
      if (!operand.read) continue;
      keep_what_the_layout_holds(placed, operand.floats, first, arrays[o]);
      placed.fill(&arrays[o][first * operand.floats]);
    }
    if (in_place) share_homes(homes);

    std::vector<detail::View> views(operands);
    for (std::size_t o = 0; o < operands; ++o) views[o] = homes[o]->view();
    const Result result = call_.run(views.data(), world(world_index), {});
    const Result packed = call_.run_packed(arrays, world(world_index));
    for (std::size_t o = 0; o < operands; ++o) {
      if (call_.operands[o].written) homes[o]->expect(&arrays[o][first * call_.operands[o].floats]);
    }
    std::size_t wrong = 0;
    while (wrong < operands && placed_[wrong].is_as_expected()) ++wrong;
    if (result && packed && result.count == (counted ? count : 0) && wrong == operands)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << call_.name << ", shape " << static_cast<int>(shape) << ", " << count
                                       << " items, world " << world_index << ", operand " << wrong << " "
                                       << result.message;
  }

 private:
  struct Spacing {
    std::size_t first, step;
  };

  static void keep_what_the_layout_holds(const Placed& placed, std::size_t floats, std::size_t first,
                                         std::vector<float>& items) {
    for (std::size_t at = 0; placed.repeats() && at < items.size(); ++at)
      items[at] = items[first * floats + at % floats];
    for (std::size_t at = 3; placed.lacks_last_row() && at < items.size(); at += 4) items[at] = at % 16 == 15 ? 1 : 0;
  }

  /// Points outputs at the very same views as inputs of their size.
  void share_homes(std::vector<Placed*>& homes) {
    std::vector<bool> taken(homes.size());
    for (std::size_t out = 0; out < homes.size(); ++out) {
      const std::size_t start = random_.below(homes.size());
      for (std::size_t step = 0; step < homes.size() && !call_.operands[out].read; ++step) {
        const std::size_t in = (start + step) % homes.size();
        const Operand& input = call_.operands[in];
        if (input.written || input.floats != call_.operands[out].floats || taken[in] || homes[in]->repeats()) continue;
        homes[out] = homes[in];
        taken[in] = true;
        break;
      }
    }
  }

  const Call& call_;
  std::span<Placed> placed_;
  std::optional<Spacing> spacing_;
  std::optional<std::size_t> repeated_;
  std::size_t sample_count_;
  Random random_{2};
  Arrays samples_;
};

Trial trial_of(const Call& call, std::size_t samples = sample_count) {
  static Placed placed[11];
  return {call, placed, samples};
}

bool same_items(const std::vector<float>& a, const std::vector<float>& b, std::size_t floats, std::size_t item) {
  return std::equal(&a[item * floats], &a[item * floats] + floats, &b[item * floats], same_bits);
}

using EveryCall = BackendTest;

TEST_P(EveryCall, IsWithinItsStatedError) {
  for (const Call& call : calls()) EXPECT_LE(largest_error(call, 200), call.bound) << call.name;
}

TEST_P(EveryCall, GivesTheSameBitsAtEveryCountAndTouchesNothingElse) {
  for (const Call& call : calls()) {
    Trial trial = trial_of(call);
    for (std::size_t count = 0; count <= max_count; ++count) {
      ASSERT_TRUE(trial.run(Shape::packed, count));
      ASSERT_TRUE(trial.run(static_cast<Shape>(1 + count % (shape_count - 1)), count));
    }
  }
}

TEST_P(EveryCall, GivesTheSameBitsInEveryLayout) {
  for (const Call& call : calls()) {
    Trial trial = trial_of(call);
    for (std::size_t shape = 0; shape < shape_count; ++shape) {
      for (const std::size_t count : {1U, 16U, 19U}) ASSERT_TRUE(trial.run(static_cast<Shape>(shape), count));
    }
    for (std::size_t count = 0; count < 40; ++count) ASSERT_TRUE(trial.run(Shape::count, count));
  }
}

TEST_P(EveryCall, GivesTheSameBitsWithOneValueAmongArrays) {
  for (const Call& call : calls()) {
    Trial trial = trial_of(call);
    for (std::size_t o = 0; o < call.operands.size() && !call.operands[o].written; ++o) {
      trial.repeat_operand(o);
      for (const Shape shape : {Shape::packed, Shape::soa, Shape::stride_20}) {
        ASSERT_TRUE(trial.run(shape, 35));
        ASSERT_TRUE(trial.run(shape, 35, true));
      }
    }
  }
}

TEST_P(EveryCall, WritesOverItsInputs) {
  for (const Call& call : calls()) {
    Trial trial = trial_of(call);
    for (std::size_t shape = 0; shape <= shape_count; ++shape)
      ASSERT_TRUE(trial.run(static_cast<Shape>(shape), 35, true));
    ASSERT_TRUE(trial.run(Shape::packed, max_count, true));
  }
}

// Long SoA arrays are first brought to alignment if they all start alike, and are walked backwards if each starts just
// after the one before.
TEST_P(EveryCall, GivesTheSameBitsWhereverLongArraysStart) {
  std::size_t turn = 0;
  for (const Call& call : calls()) {
    Trial trial = trial_of(call, many_items + 32);
    for (const bool in_place : {false, true}) {
      trial.place_operands(1 + turn++ % 15, 0);
      ASSERT_TRUE(trial.run(Shape::soa, many_items + turn % 19, in_place));
      trial.place_operands(0, 4);
      ASSERT_TRUE(trial.run(Shape::soa, many_items + turn % 19, in_place));
    }
  }
}

// Components in an unusual order are copied, some hundreds of items at a time.
TEST_P(EveryCall, GivesTheSameBitsForLongScatteredArrays) {
  std::size_t turn = 0;
  for (const Call& call : calls()) {
    Trial trial = trial_of(call, 800);
    for (const bool in_place : {false, true}) ASSERT_TRUE(trial.run(Shape::scattered, 769 + turn++ % 19, in_place));
  }
}

TEST_P(EveryCall, IgnoresWhatNeighboursHold) {
  Random random(3);
  for (const Call& call : calls()) {
    for (const float poison : {NAN, -HUGE_VALF, FLT_MAX, 0.0F, 5.0F}) {
      Arrays clean = call.make(random, sample_count);
      Arrays poisoned = clean;
      for (std::size_t o = 0; o < clean.size(); ++o) {
        const std::size_t floats = call.operands[o].floats;
        for (std::size_t i = 0; i < sample_count; i += 3) std::fill_n(&poisoned[o][i * floats], floats, poison);
      }
      const World somewhere = world(random.below(world_count));
      ASSERT_TRUE(call.run_packed(clean, somewhere) && call.run_packed(poisoned, somewhere));
      for (std::size_t o = 0; o < clean.size(); ++o) {
        for (std::size_t i = 0; i < sample_count; ++i) {
          ASSERT_TRUE(i % 3 == 0 || same_items(clean[o], poisoned[o], call.operands[o].floats, i))
              << call.name << " beside " << poison;
        }
      }
    }
  }
}

TEST_P(EveryCall, GivesTheSameBitsInPieces) {
  Random random(4);
  for (const Call& call : calls()) {
    Arrays whole = call.make(random, 131);
    for (std::vector<float>& items : whole) {
      const std::vector<float> tile = items;
      for (int copy = 0; copy < 126; ++copy) items.insert(items.end(), tile.begin(), tile.end());
    }
    Arrays pieced = whole;
    std::size_t pieces = 0;
    auto backwards = [&](std::size_t count, Task task) {
      for (pieces = count; count > 0; --count) task(count - 1);
    };
    ASSERT_TRUE(call.run_packed(whole, world(0)) && call.run_packed(pieced, world(0), backwards));
    EXPECT_GT(pieces, 1U) << call.name;
    for (std::size_t o = 0; o < whole.size(); ++o) {
      EXPECT_TRUE(std::memcmp(whole[o].data(), pieced[o].data(), 4 * whole[o].size()) == 0 ||
                  same_items(whole[o], pieced[o], whole[o].size(), 0))
          << call.name;
    }
  }
}

TEST_P(EveryCall, RefusesAnOperandOfAnotherLengthAndWritesNothing) {
  Random random(5);
  for (const Call& call : calls()) {
    for (std::size_t o = 0; o < call.operands.size(); ++o) {
      Arrays arrays = call.make(random, 9);
      arrays[o].resize(8 * call.operands[o].floats);
      const Arrays before = arrays;
      EXPECT_EQ(call.run_packed(arrays, world(0)).error, Error::count_mismatch) << call.name << ", operand " << o;
      EXPECT_TRUE(arrays == before) << call.name;
    }
  }
}

VANTAGE_ON_EVERY_BACKEND(EveryCall);

}  // namespace
}  // namespace vantage::test
