// Between a bit for each item and a byte for each.
#pragma once

#include "simd/batch.hpp"

namespace vantage::VANTAGE_ISA {

/// A bit for each lane of four vectors that is zero. Narrowing them to bytes first saves three trips out of the
/// vectors.
VANTAGE_INLINE std::uint64_t bits_of_zeros(Int a, Int b, Int c, Int d) {
#if defined(VANTAGE_ISA_AVX2)
  const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
  return static_cast<std::uint32_t>(
      _mm256_movemask_epi8(_mm256_cmpeq_epi8(as_int(deinterleave(as_float(bytes))), Int(0))));
#elif defined(VANTAGE_ISA_SSE2)
  const __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d));
  return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, Int(0))));
#else
  const auto zeros = [](Int value) { return std::uint64_t{bits_of(value == Int(0))}; };
  return zeros(a) | zeros(b) << width | zeros(c) << 2 * width | zeros(d) << 3 * width;
#endif
}

/// Byte i of 64 is bit i of `a` plus bit i of `b`.
VANTAGE_INLINE void store_bit_sums(void* to, std::uint64_t a, std::uint64_t b) {
#if defined(VANTAGE_ISA_AVX512)
  const __m512i ones = _mm512_set1_epi8(1), first = _mm512_maskz_mov_epi8(a, ones);
  _mm512_storeu_si512(to, _mm512_mask_add_epi8(first, b, first, ones));
#elif defined(VANTAGE_ISA_AVX2)
  const __m256i places = _mm256_set1_epi64x(static_cast<std::int64_t>(0x8040201008040201));
  const auto wholes = [](std::uint64_t word) { return _mm256_set1_epi64x(static_cast<std::int64_t>(word)); };
  VANTAGE_UNROLL
  for (std::int64_t half = 0; half < 2; ++half) {
    constexpr std::int64_t each = 0x0101010101010101;
    const __m256i bytes =
        _mm256_setr_epi64x(each * 4 * half, each * (4 * half + 1), each * (4 * half + 2), each * (4 * half + 3));
    const auto spread = [&](std::uint64_t word) {
      return _mm256_min_epu8(_mm256_and_si256(_mm256_shuffle_epi8(wholes(word), bytes), places), _mm256_set1_epi8(1));
    };
    _mm256_storeu_si256(static_cast<__m256i*>(to) + half, _mm256_add_epi8(spread(a), spread(b)));
  }
#else
  static_assert(std::endian::native == std::endian::little);
  struct Table {
    std::uint64_t spread[256];
  };
  static constexpr Table table = [] {
    Table made{};
    for (std::size_t bits = 0; bits < 256; ++bits) {
      for (unsigned bit = 0; bit < 8; ++bit) made.spread[bits] |= std::uint64_t{bits >> bit & 1} << 8 * bit;
    }
    return made;
  }();
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < 64; i += 8) {
    const std::uint64_t sums = table.spread[a >> i & 0xFF] + table.spread[b >> i & 0xFF];
    std::memcpy(static_cast<std::byte*>(to) + i, &sums, sizeof sums);
  }
#endif
}

}  // namespace vantage::VANTAGE_ISA
