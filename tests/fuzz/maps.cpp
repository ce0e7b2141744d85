// Holds every call that maps items to items to the float64 oracle, and to itself in other layouts and company.
#include <algorithm>

#include "fuzz/input.hpp"
#include "kernels/errors.hpp"
#include "support/calls.hpp"

namespace vantage::fuzz {
namespace {

using test::Arrays;
using test::Call;
using test::Domain;
using test::Operand;

/// What the contract promises of an item's outputs, besides their independence.
enum class Promise { nothing, unit_length, accuracy };

Promise promise_for(Domain domain, float value) {
  if (!std::isfinite(value)) return Promise::nothing;
  switch (domain) {
    case Domain::angle:
      return std::abs(value) <= 1e4F ? Promise::accuracy : Promise::unit_length;
    case Domain::fraction:
      return value >= 0 && value <= 1 ? Promise::accuracy : Promise::nothing;
    case Domain::direction:
    case Domain::any_quat:
      return Promise::accuracy;
    case Domain::front:
    case Domain::up:
    case Domain::point:
    case Domain::target:
      return Promise::unit_length;
    default:
      return Promise::nothing;
  }
}

/// Writes the fuzzer's floats over some of the inputs.
std::vector<Promise> spoil(const Call& call, Arrays& arrays, std::size_t n, Input& input) {
  std::vector<Promise> promises(n, Promise::accuracy);
  for (std::size_t o = 0; o < arrays.size(); ++o) {
    const Operand& operand = call.operands[o];
    if (!operand.read || input.one_in(3)) continue;
    for (std::size_t at = 0; at < arrays[o].size(); ++at) {
      if (input.one_in(8)) continue;
      Promise& promise = promises[at / operand.floats];
      arrays[o][at] = input.real();
      promise = std::min(promise, promise_for(operand.domain, arrays[o][at]));
    }
  }
  for (std::size_t o = 1; o < arrays.size(); ++o) {
    if (call.operands[o].domain != Domain::direction) continue;
    for (std::size_t i = 0; i < n; ++i) {
      const auto vector = [&](std::size_t k) {
        return test::Exact{arrays[k][3 * i], arrays[k][3 * i + 1], arrays[k][3 * i + 2]};
      };
      const Domain before = call.operands[o - 1].domain;
      if (before != Domain::direction && before != Domain::target) continue;
      const test::Exact front = before == Domain::target ? vector(o - 1) - vector(0) : vector(o - 1);
      if (fallback_is_in_doubt(front, vector(o))) promises[i] = std::min(promises[i], Promise::unit_length);
    }
  }
  return promises;
}

Words words_of(const std::vector<float>& floats) {
  Words words(floats.size());
  std::ranges::transform(floats, words.begin(), [](float value) { return std::bit_cast<std::uint32_t>(value); });
  return words;
}

std::vector<float> floats_of(const Words& words) {
  std::vector<float> floats(words.size());
  std::ranges::transform(words, floats.begin(), [](std::uint32_t word) { return std::bit_cast<float>(word); });
  return floats;
}

bool same_bits(float a, float b) {
  return std::bit_cast<int>(a) == std::bit_cast<int>(b) || (std::isnan(a) && std::isnan(b));
}

void print_item(const Call& call, const Arrays& before, const Arrays& after, std::size_t i) {
  std::fprintf(stderr, "%s, item %zu:\n", call.name, i);
  for (std::size_t o = 0; o < before.size(); ++o) {
    const std::size_t floats = call.operands[o].floats;
    for (std::size_t c = 0; c < floats; ++c) std::fprintf(stderr, " %.9g", before[o][i * floats + c]);
    for (std::size_t c = 0; c < floats && call.operands[o].written; ++c)
      std::fprintf(stderr, c == 0 ? " -> %.9g" : " %.9g", after[o][i * floats + c]);
    std::fprintf(stderr, "\n");
  }
}

/// The farthest that an axis among the outputs is from unit length.
double length_error(const Call& call, const Arrays& after, std::size_t i) {
  double worst = 0;
  for (std::size_t o = 0; o < after.size(); ++o) {
    const Operand& operand = call.operands[o];
    const bool is_axis =
        operand.domain == Domain::unit || operand.domain == Domain::front || operand.domain == Domain::up;
    if (!operand.written || !(is_axis || operand.domain == Domain::quat)) continue;
    double square = 0;
    for (std::size_t c = 0; c < operand.floats; ++c) square += std::pow(after[o][i * operand.floats + c], 2);
    worst = std::isnan(square) ? HUGE_VAL : std::max(worst, std::abs(std::sqrt(square) - 1));
  }
  return worst;
}

void require_item(const Call& call, const test::World& world, const Arrays& before, const Arrays& after, std::size_t i,
                  Promise promise) {
  const double error = promise == Promise::accuracy      ? item_error(call, settings_of(world), before, after, i)
                       : promise == Promise::unit_length ? length_error(call, after, i)
                                                         : 0;
  const double limit = promise == Promise::accuracy ? call.bound : 1e-6;
  if (error > limit) print_item(call, before, after, i);
  VANTAGE_REQUIRE(error <= limit, "error %g\n", error);
}

/// The same items, packed, in reverse order: other lanes, other neighbours and another tail.
Arrays reversed(const Call& call, Arrays arrays) {
  for (std::size_t o = 0; o < arrays.size(); ++o) {
    const auto floats = static_cast<std::ptrdiff_t>(call.operands[o].floats);
    std::ranges::reverse(arrays[o]);
    for (auto item = arrays[o].begin(); item != arrays[o].end(); item += floats) std::reverse(item, item + floats);
  }
  return arrays;
}

}  // namespace

void fuzz_map(Input& input) {
  static const std::vector<Call> calls = test::map_calls();
  const Call& call = calls[input.below(calls.size())];
  const test::World world = test::world(input.below(test::world_count));
  const std::size_t n = input.count();
  test::Random random(input.bits());
  Arrays drawn = call.make(random, n);
  const std::vector<Promise> drawn_promises = spoil(call, drawn, n, input);

  for (const Backend each : backends()) {
    VANTAGE_REQUIRE(use_backend(each));
    std::vector<Array> arrays;
    arrays.reserve(drawn.size());
    std::vector<detail::View> views;
    Arrays before;
    std::vector<Promise> promises = drawn_promises;
    for (std::size_t o = 0; o < drawn.size(); ++o) {
      const Operand& operand = call.operands[o];
      const bool projective = operand.domain == Domain::projection || operand.domain == Domain::view_projection;
      Array& array = arrays.emplace_back(input, words_of(drawn[o]), operand.floats,
                                         !operand.written ? Use::read
                                         : projective     ? Use::write_projection
                                                          : Use::write);
      views.push_back(array.view());
      before.push_back(floats_of(array.items()));
      // A repeated item comes from another row, to which this row's other inputs bear no relation.
      if (array.view().stride == 0) std::ranges::fill(promises, Promise::nothing);
    }
    const Result result = call.run(views.data(), world, {});
    VANTAGE_REQUIRE(result && result.count == n, "%s: %s\n", call.name, result.message);

    Arrays after = reversed(call, before);
    VANTAGE_REQUIRE(call.run_packed(after, world));
    after = reversed(call, after);
    for (std::size_t o = 0; o < arrays.size(); ++o) {
      VANTAGE_REQUIRE(arrays[o].gaps_are_untouched(), "%s, operand %zu\n", call.name, o);
      const std::vector<float> placed = floats_of(arrays[o].items());
      const bool lacks_last_row = views[o].form == Form::rows_3x4 || views[o].form == Form::columns_3x4;
      for (std::size_t at = 0; at < placed.size(); ++at) {
        VANTAGE_REQUIRE(same_bits(placed[at], after[o][at]) || (lacks_last_row && at % 4 == 3),
                        "%s, operand %zu, float %zu\n", call.name, o, at);
      }
    }
    for (std::size_t i = 0; i < n; ++i) require_item(call, world, before, after, i, promises[i]);
  }
}

}  // namespace vantage::fuzz
