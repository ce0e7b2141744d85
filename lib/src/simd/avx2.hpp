// Part of batch.hpp, which lists what is here.
#pragma once

#include "simd/lane_table.hpp"
#include "simd/x86.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr bool has_fma = true;

VANTAGE_INLINE Float mul_add(Float a, Float b, Float c) { return _mm256_fmadd_ps(a, b, c); }
VANTAGE_INLINE Float mul_sub(Float a, Float b, Float c) { return _mm256_fmsub_ps(a, b, c); }
VANTAGE_INLINE Float neg_mul_add(Float a, Float b, Float c) { return _mm256_fnmadd_ps(a, b, c); }
VANTAGE_INLINE Float divide(Float a, Float b) { return a / b; }
VANTAGE_INLINE Float square_root(Float a) { return xsimd::sqrt(a); }
VANTAGE_INLINE Float lesser(Float a, Float b) { return _mm256_min_ps(a, b); }
VANTAGE_INLINE Float greater(Float a, Float b) { return _mm256_max_ps(a, b); }
VANTAGE_INLINE Float at_most(Float a, Float limit) { return _mm256_min_ps(a, limit); }
VANTAGE_INLINE Float at_least(Float a, Float limit) { return _mm256_max_ps(a, limit); }
VANTAGE_INLINE unsigned bits_of(Mask mask) { return static_cast<unsigned>(_mm256_movemask_ps(mask)); }

template <int A, int B, int C, int D>
VANTAGE_INLINE Float shuffle(Float a, Float b) {
  if constexpr (A == 0 && B == 1 && C == 2 && D == 3) return _mm256_blend_ps(a, b, 0xCC);
  return _mm256_shuffle_ps(a, b, _MM_SHUFFLE(D, C, B, A));
}
VANTAGE_INLINE Float zip_low(Float a, Float b) { return _mm256_unpacklo_ps(a, b); }
VANTAGE_INLINE Float zip_high(Float a, Float b) { return _mm256_unpackhi_ps(a, b); }

template <std::size_t Q>
VANTAGE_INLINE void set_quad(Float& value, Quad quad) {
  if constexpr (Q == 0) {
    value = _mm256_castps128_ps256(quad);
  } else {
    value = _mm256_insertf128_ps(value, quad, 1);
  }
}
VANTAGE_INLINE Float load_in_every_quad(const void* at) { return _mm256_broadcast_ps(static_cast<const __m128*>(at)); }
template <std::size_t Q>
VANTAGE_INLINE Quad quad_of(Float value) {
  if constexpr (Q == 0) return _mm256_castps256_ps128(value);
  return _mm256_extractf128_ps(value, 1);
}

VANTAGE_INLINE Float even_quads(Float a, Float b) { return _mm256_insertf128_ps(a, _mm256_castps256_ps128(b), 1); }
VANTAGE_INLINE Float odd_quads(Float a, Float b) { return _mm256_permute2f128_ps(a, b, 0x31); }
VANTAGE_INLINE Float interleave(Float v) {
  return _mm256_permutevar8x32_ps(v, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
}
VANTAGE_INLINE Float deinterleave(Float v) {
  return _mm256_permutevar8x32_ps(v, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

/// Broadcasts cost only a load and blends run on any port: faster than the gather instruction on most CPUs.
template <class At>
VANTAGE_INLINE Float gather(At at) {
  const auto pair = [&](std::size_t i) {
    return _mm256_blend_ps(Float(read<float>(at(i))), Float(read<float>(at(i + 1))), 0xAA);
  };
  return _mm256_blend_ps(_mm256_blend_ps(pair(0), pair(2), 0xCC), _mm256_blend_ps(pair(4), pair(6), 0xCC), 0xF0);
}

VANTAGE_INLINE Float narrow(const void* doubles, const double* origin) {
  const auto half = [&](std::size_t q) {
    return _mm256_cvtpd_ps(
        _mm256_sub_pd(_mm256_loadu_pd(static_cast<const double*>(doubles) + 4 * q), _mm256_loadu_pd(origin + 4 * q)));
  };
  return _mm256_set_m128(half(1), half(0));
}

VANTAGE_INLINE void store_bytes(std::uint8_t* to, Int values) {
  const __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128(values), _mm256_extracti128_si256(values, 1));
  _mm_storeu_si64(to, _mm_packus_epi16(halves, halves));
}

VANTAGE_INLINE Int shifted_by_lane(std::int32_t bits) { return Int(bits) >> lane_numbers(); }

VANTAGE_INLINE Int set_lanes(unsigned bits) { return Int::load_aligned(lane_table<std::int32_t, 8>.set[bits]); }

VANTAGE_INLINE std::size_t append_indices(std::uint32_t* to, unsigned bits, Int base) {
  store_vector(to, as_float(base + set_lanes(bits)));
  return static_cast<std::size_t>(_mm_popcnt_u64(bits));
}

VANTAGE_INLINE Float parted(unsigned bits, const void* values) {
  return _mm256_permutevar8x32_ps(load_vector(values), set_lanes(bits));
}

VANTAGE_INLINE std::size_t append_selected(std::uint32_t* to, unsigned bits, const std::uint32_t* values) {
  store_vector(to, parted(bits, values));
  return static_cast<std::size_t>(_mm_popcnt_u64(bits));
}

}  // namespace vantage::VANTAGE_ISA
