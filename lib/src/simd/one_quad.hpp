// Part of batch.hpp: what is the same for every instruction set with four lanes.
#pragma once

#include "simd/lane_table.hpp"

namespace vantage::VANTAGE_ISA {

template <std::size_t Q>
VANTAGE_INLINE void set_quad(Float& value, Quad quad) {
  value = quad;
}
VANTAGE_INLINE Float load_in_every_quad(const void* at) { return load_vector(at); }
template <std::size_t Q>
VANTAGE_INLINE Quad quad_of(Float value) {
  return value;
}

VANTAGE_INLINE Int shifted_by_lane(std::int32_t bits) {
  const std::int32_t lanes[width] = {bits, bits >> 1, bits >> 2, bits >> 3};
  return Int::load_unaligned(lanes);
}

VANTAGE_INLINE std::size_t append_indices(std::uint32_t* to, unsigned bits, Int base) {
  store_vector(to, as_float(base + Int::load_aligned(lane_table<std::int32_t, 4>.set[bits])));
  return lane_table<std::int32_t, 4>.count[bits];
}

VANTAGE_INLINE Float parted(unsigned bits, const void* values);

VANTAGE_INLINE std::size_t append_selected(std::uint32_t* to, unsigned bits, const std::uint32_t* values) {
  store_vector(to, parted(bits, values));
  return lane_table<std::int32_t, 4>.count[bits];
}

}  // namespace vantage::VANTAGE_ISA
