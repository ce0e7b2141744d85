// Measures a call against its oracle, in the ways that Domain describes.
#pragma once

#include "support/call.hpp"

namespace vantage::test {

/// Infinite if just one of the two is NaN.
inline double output_error(const Operand& operand, const float* got, const double* wanted, double size, double pitch) {
  double error = 0;
  double error_if_negated = 0;
  for (std::size_t c = 0; c < operand.floats; ++c) {
    if (std::isnan(got[c]) != std::isnan(wanted[c])) return HUGE_VAL;
    if (std::isnan(got[c])) continue;
    double difference = got[c] - wanted[c];
    const double column_size = c >= 12 ? size : 1;
    switch (operand.domain) {
      case Domain::angle:
        difference = std::remainder(difference, 2 * reference::pi);
        break;
      case Domain::heading:
        difference = std::remainder(difference, 2 * reference::pi) * std::cos(pitch);
        break;
      case Domain::point:
      case Domain::target:
        difference /= size;
        break;
      case Domain::transform:
        difference /= column_size;
        break;
      case Domain::projection:
      case Domain::orthographic:
        difference /= std::max(1.0, std::abs(wanted[c]));
        break;
      case Domain::view_projection:
        difference /= std::max({1.0, std::hypot(wanted[c % 4], wanted[c % 4 + 4], wanted[c % 4 + 8])}) * column_size;
        break;
      default:
        break;
    }
    error = std::max(error, std::abs(difference));
    error_if_negated = std::max(error_if_negated, std::abs(got[c] + wanted[c]));
  }
  return operand.domain == Domain::rotation ? std::min(error, error_if_negated) : error;
}

inline double item_error(const Call& call, const Settings& settings, const Arrays& before, const Arrays& after,
                         std::size_t item) {
  double in[64];
  double out[64] = {};
  double* next = in;
  for (const std::size_t o : call.oracle_inputs) {
    next = std::copy_n(&before[o][item * call.operands[o].floats], call.operands[o].floats, next);
  }
  call.oracle(settings, in, out);

  double size = 0;
  for (std::size_t o = 0; o < call.operands.size(); ++o) {
    const Operand& operand = call.operands[o];
    const float* v = &before[o][item * operand.floats];
    if (operand.domain == Domain::distance) size += *v;
    if (operand.domain == Domain::point || operand.domain == Domain::target) size += length(Exact{v[0], v[1], v[2]});
  }
  double error = 0;
  const double* wanted = out;
  for (std::size_t o = 0; o < call.operands.size(); ++o) {
    const Operand& operand = call.operands[o];
    if (!operand.written) continue;
    error =
        std::max(error, output_error(operand, &after[o][item * operand.floats], wanted, std::max(size, 1.0), out[1]));
    wanted += operand.floats;
  }
  return error;
}

/// On the back end in use, over `count` items in each world. Infinite if the call fails.
inline double largest_error(const Call& call, std::size_t count) {
  Random random(1);
  double largest = 0;
  for (std::size_t w = 0; w < world_count; ++w) {
    const Arrays before = call.make(random, count);
    Arrays after = before;
    if (call.run_packed(after, world(w)).count != count) return HUGE_VAL;
    const Settings settings = settings_of(world(w));
    for (std::size_t i = 0; i < count; ++i) largest = std::max(largest, item_error(call, settings, before, after, i));
  }
  return largest;
}

}  // namespace vantage::test
