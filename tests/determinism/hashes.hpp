// Running hashes of outputs, one for each part of the library.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "vantage/result.hpp"

namespace vantage::test {

struct Hash {
  std::uint64_t value = 0xCBF29CE484222325;

  void add(std::uint64_t word) {
    value = (value ^ word) * 0x9E3779B97F4A7C15;
    value ^= value >> 32;
  }
  /// CPUs differ in which NaN they make.
  void add_float(float number) { add(std::isnan(number) ? 0x7FC00000 : std::bit_cast<std::uint32_t>(number)); }
  /// Ends the program if the call failed, since its outputs would then prove nothing.
  std::size_t add_result(const Result& result) {
    if (!result) std::printf("A call failed: %s\n", result.message), std::exit(1);
    add(result.count);
    return result.count;
  }
};

using Hashes = std::map<std::string, Hash>;

/// Frusta are private, so they are hashed through their corners and what they cull.
void hash_culls(Hashes&);

}  // namespace vantage::test
