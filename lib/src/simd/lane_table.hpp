// For instruction sets that cannot compress a vector.
#pragma once

#include <cstddef>
#include <cstdint>

namespace vantage::VANTAGE_ISA {

/// For each mask of `Lanes` bits, its set lanes in order, each as `Parts` consecutive numbers.
template <class Number, std::size_t Lanes, std::size_t Parts = 1>
struct LaneTable {
  alignas(64) Number set[1U << Lanes][Lanes * Parts] = {};
  std::uint8_t count[1U << Lanes] = {};

  constexpr LaneTable() {
    for (std::size_t bits = 0; bits < 1U << Lanes; ++bits) {
      for (std::size_t lane = 0; lane < Lanes; ++lane) {
        if ((bits >> lane & 1) == 0) continue;
        for (std::size_t part = 0; part < Parts; ++part) {
          set[bits][count[bits] * Parts + part] = static_cast<Number>(lane * Parts + part);
        }
        ++count[bits];
      }
    }
  }
};

template <class Number, std::size_t Lanes, std::size_t Parts = 1>
static constexpr LaneTable<Number, Lanes, Parts> lane_table;

}  // namespace vantage::VANTAGE_ISA
