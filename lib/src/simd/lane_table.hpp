// For instruction sets that cannot compress a vector.
#pragma once

#include <cstddef>
#include <cstdint>

namespace vantage::VANTAGE_ISA {

/// For each mask of `Lanes` bits, its set lanes in order and then the others in reverse, each as `Parts` consecutive
/// numbers.
template <class Number, std::size_t Lanes, std::size_t Parts = 1>
struct LaneTable {
  alignas(64) Number set[1U << Lanes][Lanes * Parts] = {};
  std::uint8_t count[1U << Lanes] = {};

  constexpr LaneTable() {
    for (std::size_t bits = 0; bits < 1U << Lanes; ++bits) {
      for (std::size_t lane = 0; lane < Lanes; ++lane) {
        const std::size_t place = (bits >> lane & 1) != 0 ? count[bits]++ : Lanes - 1 - (lane - count[bits]);
        for (std::size_t part = 0; part < Parts; ++part)
          set[bits][place * Parts + part] = static_cast<Number>(lane * Parts + part);
      }
    }
  }
};

template <class Number, std::size_t Lanes, std::size_t Parts = 1>
static constexpr LaneTable<Number, Lanes, Parts> lane_table;

}  // namespace vantage::VANTAGE_ISA
