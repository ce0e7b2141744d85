// Part of batch.hpp, which lists what is here.
#pragma once

#include <wasm_simd128.h>

#include "simd/one_quad.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr bool has_fma = false;

VANTAGE_INLINE Float mul_add(Float a, Float b, Float c) { return a * b + c; }
VANTAGE_INLINE Float mul_sub(Float a, Float b, Float c) { return a * b - c; }
VANTAGE_INLINE Float neg_mul_add(Float a, Float b, Float c) { return c - a * b; }
VANTAGE_INLINE Float divide(Float a, Float b) { return a / b; }
VANTAGE_INLINE Float square_root(Float a) { return xsimd::sqrt(a); }
// With the operands swapped, these are exactly SSE2's.
VANTAGE_INLINE Float lesser(Float a, Float b) { return wasm_f32x4_pmin(b, a); }
VANTAGE_INLINE Float greater(Float a, Float b) { return wasm_f32x4_pmax(b, a); }
VANTAGE_INLINE Float at_most(Float a, Float limit) { return wasm_f32x4_pmin(limit, a); }
VANTAGE_INLINE Float at_least(Float a, Float limit) { return wasm_f32x4_pmax(limit, a); }
VANTAGE_INLINE unsigned bits_of(Mask mask) { return wasm_i32x4_bitmask(mask); }

VANTAGE_INLINE Float demote(v128_t low, v128_t high) {
  return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high), 0, 2);
}

/// a b - c d, with exact products.
VANTAGE_INLINE Float wide_product_difference(Float a, Float b, Float c, Float d) {
  const auto product = [](v128_t p, v128_t q) {
    return wasm_f64x2_mul(wasm_f64x2_promote_low_f32x4(p), wasm_f64x2_promote_low_f32x4(q));
  };
  const auto high = [](v128_t v) { return wasm_i64x2_shuffle(v, v, 1, 1); };
  return demote(wasm_f64x2_sub(product(a, b), product(c, d)),
                wasm_f64x2_sub(product(high(a), high(b)), product(high(c), high(d))));
}

template <int A, int B, int C, int D>
VANTAGE_INLINE Float shuffle(Float a, Float b) {
  return wasm_i32x4_shuffle(v128_t(a), v128_t(b), A, B, C + 4, D + 4);
}
VANTAGE_INLINE Float zip_low(Float a, Float b) { return wasm_i32x4_shuffle(v128_t(a), v128_t(b), 0, 4, 1, 5); }
VANTAGE_INLINE Float zip_high(Float a, Float b) { return wasm_i32x4_shuffle(v128_t(a), v128_t(b), 2, 6, 3, 7); }

VANTAGE_INLINE void store_low(void* to, Quad value) { wasm_v128_store64_lane(to, value, 0); }
VANTAGE_INLINE void store_high(void* to, Quad value) { wasm_v128_store64_lane(to, value, 1); }

template <class At>
VANTAGE_INLINE Float gather(At at) {
  return wasm_f32x4_make(read<float>(at(0)), read<float>(at(1)), read<float>(at(2)), read<float>(at(3)));
}

VANTAGE_INLINE Float narrow(const void* doubles, const double* origin) {
  const auto half = [&](std::size_t first) {
    return wasm_f64x2_sub(wasm_v128_load(static_cast<const std::byte*>(doubles) + 8 * first),
                          wasm_v128_load(origin + first));
  };
  return demote(half(0), half(2));
}

VANTAGE_INLINE void store_bytes(std::uint8_t* to, Int values) {
  const v128_t halves = wasm_i16x8_narrow_i32x4(values, values);
  wasm_v128_store32_lane(to, wasm_u8x16_narrow_i16x8(halves, halves), 0);
}

VANTAGE_INLINE Float parted(unsigned bits, const void* values) {
  const v128_t pattern = wasm_v128_load(lane_table<std::uint8_t, 4, 4>.set[bits]);
  return wasm_i8x16_swizzle(wasm_v128_load(values), pattern);
}

}  // namespace vantage::VANTAGE_ISA
