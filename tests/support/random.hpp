// Seeded numbers that are the same with every compiler and standard library, which <random>'s distributions are not.
#pragma once

#include <cstdint>
#include <random>

#include "vantage/types.hpp"

namespace vantage::test {

class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
  /// From 0 to count - 1.
  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(std::uint64_t{bits()} * count >> 32); }
  float between(float low, float high) { return static_cast<float>(low + (double{high} - low) * (bits() * 0x1p-32)); }
  /// In the cube from -reach to reach.
  Vec3 point(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

 private:
  std::mt19937 engine_;
};

}  // namespace vantage::test
