// Part of batch.hpp, which lists what is here.
#pragma once

#include "simd/one_quad.hpp"
#include "simd/x86.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr bool has_fma = false;

VANTAGE_INLINE Float mul_add(Float a, Float b, Float c) { return a * b + c; }
VANTAGE_INLINE Float mul_sub(Float a, Float b, Float c) { return a * b - c; }
VANTAGE_INLINE Float neg_mul_add(Float a, Float b, Float c) { return c - a * b; }
VANTAGE_INLINE Float divide(Float a, Float b) { return a / b; }
VANTAGE_INLINE Float square_root(Float a) { return xsimd::sqrt(a); }
VANTAGE_INLINE Float lesser(Float a, Float b) { return _mm_min_ps(a, b); }
VANTAGE_INLINE Float greater(Float a, Float b) { return _mm_max_ps(a, b); }
VANTAGE_INLINE Float at_most(Float a, Float limit) { return _mm_min_ps(a, limit); }
VANTAGE_INLINE Float at_least(Float a, Float limit) { return _mm_max_ps(a, limit); }
VANTAGE_INLINE unsigned bits_of(Mask mask) { return static_cast<unsigned>(_mm_movemask_ps(mask)); }

/// a b - c d, with exact products.
VANTAGE_INLINE Float wide_product_difference(Float a, Float b, Float c, Float d) {
  const auto low_half = [](__m128 p, __m128 q, __m128 r, __m128 s) {
    return _mm_cvtpd_ps(
        _mm_sub_pd(_mm_mul_pd(_mm_cvtps_pd(p), _mm_cvtps_pd(q)), _mm_mul_pd(_mm_cvtps_pd(r), _mm_cvtps_pd(s))));
  };
  const auto high = [](__m128 v) { return _mm_movehl_ps(v, v); };
  return _mm_movelh_ps(low_half(a, b, c, d), low_half(high(a), high(b), high(c), high(d)));
}

template <int A, int B, int C, int D>
VANTAGE_INLINE Float shuffle(Float a, Float b) {
  return _mm_shuffle_ps(a, b, _MM_SHUFFLE(D, C, B, A));
}
VANTAGE_INLINE Float zip_low(Float a, Float b) { return _mm_unpacklo_ps(a, b); }
VANTAGE_INLINE Float zip_high(Float a, Float b) { return _mm_unpackhi_ps(a, b); }

template <class At>
VANTAGE_INLINE Float gather(At at) {
  return _mm_setr_ps(read<float>(at(0)), read<float>(at(1)), read<float>(at(2)), read<float>(at(3)));
}

VANTAGE_INLINE Float narrow(const void* doubles, const double* origin) {
  const auto* from = static_cast<const double*>(doubles);
  return _mm_movelh_ps(_mm_cvtpd_ps(_mm_sub_pd(_mm_loadu_pd(from), _mm_loadu_pd(origin))),
                       _mm_cvtpd_ps(_mm_sub_pd(_mm_loadu_pd(from + 2), _mm_loadu_pd(origin + 2))));
}

VANTAGE_INLINE void store_bytes(std::uint8_t* to, Int values) {
  const __m128i halves = _mm_packs_epi32(values, values);
  const int bytes = _mm_cvtsi128_si32(_mm_packus_epi16(halves, halves));
  std::memcpy(to, &bytes, sizeof bytes);
}

/// SSE2 has no shuffle with a run-time pattern.
VANTAGE_INLINE Float parted(unsigned bits, const void* values) {
  return gather([&](std::size_t i) { return floats(values) + lane_table<std::uint8_t, 4>.set[bits][i]; });
}

}  // namespace vantage::VANTAGE_ISA
