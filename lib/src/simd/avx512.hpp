// Part of batch.hpp, which lists what is here.
#pragma once

#include "simd/x86.hpp"

template <class A>
xsimd::batch<float, A> xsimd::kernel::neg(const batch<float, A>& value, const avx512dq&) noexcept {
  return _mm512_xor_ps(value, _mm512_set1_ps(-0.0F));
}

namespace vantage::VANTAGE_ISA {

inline constexpr bool has_fma = true;

VANTAGE_INLINE Float mul_add(Float a, Float b, Float c) { return _mm512_fmadd_ps(a, b, c); }
VANTAGE_INLINE Float mul_sub(Float a, Float b, Float c) { return _mm512_fmsub_ps(a, b, c); }
VANTAGE_INLINE Float neg_mul_add(Float a, Float b, Float c) { return _mm512_fnmadd_ps(a, b, c); }
VANTAGE_INLINE Float divide(Float a, Float b) { return a / b; }
VANTAGE_INLINE Float square_root(Float a) { return xsimd::sqrt(a); }
VANTAGE_INLINE Float lesser(Float a, Float b) { return _mm512_min_ps(a, b); }
VANTAGE_INLINE Float greater(Float a, Float b) { return _mm512_max_ps(a, b); }
VANTAGE_INLINE Float at_most(Float a, Float limit) { return _mm512_min_ps(a, limit); }
VANTAGE_INLINE Float at_least(Float a, Float limit) { return _mm512_max_ps(a, limit); }
VANTAGE_INLINE unsigned bits_of(Mask mask) { return std::bit_cast<__mmask16>(mask); }

template <int A, int B, int C, int D>
VANTAGE_INLINE Float shuffle(Float a, Float b) {
  return _mm512_shuffle_ps(a, b, _MM_SHUFFLE(D, C, B, A));
}
VANTAGE_INLINE Float zip_low(Float a, Float b) { return _mm512_unpacklo_ps(a, b); }
VANTAGE_INLINE Float zip_high(Float a, Float b) { return _mm512_unpackhi_ps(a, b); }

template <std::size_t Q>
VANTAGE_INLINE void set_quad(Float& value, Quad quad) {
  if constexpr (Q == 0) {
    value = _mm512_castps128_ps512(quad);
  } else {
    value = _mm512_insertf32x4(value, quad, Q);
  }
}
VANTAGE_INLINE Float load_in_every_quad(const void* at) { return _mm512_broadcast_f32x4(_mm_loadu_ps(floats(at))); }
template <std::size_t Q>
VANTAGE_INLINE Quad quad_of(Float value) {
  if constexpr (Q == 0) return _mm512_castps512_ps128(value);
  return _mm512_extractf32x4_ps(value, Q);
}

template <unsigned Lanes, class Four>
VANTAGE_INLINE void store_lanes(void* to, Four value) {
  _mm_mask_storeu_ps(to, Lanes, value);
}

VANTAGE_INLINE Float even_quads(Float a, Float b) { return _mm512_shuffle_f32x4(a, b, _MM_SHUFFLE(2, 0, 2, 0)); }
VANTAGE_INLINE Float odd_quads(Float a, Float b) { return _mm512_shuffle_f32x4(a, b, _MM_SHUFFLE(3, 1, 3, 1)); }
VANTAGE_INLINE Float interleave(Float v) {
  return _mm512_permutexvar_ps(_mm512_set_epi32(15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0), v);
}

/// Masked broadcasts: the gather instruction is slow on AMD, and on Intel with current microcode.
template <class At>
VANTAGE_INLINE Float gather(At at) {
  const auto four = [&](std::size_t first) {
    __m512 value = Float(read<float>(at(first)));
    VANTAGE_UNROLL
    for (std::size_t i = 1; i < 4; ++i) {
      value = _mm512_mask_mov_ps(value, static_cast<__mmask16>(0x1111U << i), Float(read<float>(at(first + i))));
    }
    return value;
  };
  return _mm512_mask_mov_ps(_mm512_mask_mov_ps(four(0), 0xF0F0, four(4)), 0xFF00,
                            _mm512_mask_mov_ps(four(8), 0xF0F0, four(12)));
}

VANTAGE_INLINE Float narrow(const void* doubles, const double* origin) {
  const auto half = [&](std::size_t first) {
    return _mm512_cvtpd_ps(
        _mm512_sub_pd(_mm512_loadu_pd(static_cast<const double*>(doubles) + first), _mm512_loadu_pd(origin + first)));
  };
  return _mm512_insertf32x8(_mm512_castps256_ps512(half(0)), half(8), 1);
}

VANTAGE_INLINE void store_bytes(std::uint8_t* to, Int values) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm512_cvtepi32_epi8(values));
}

/// xsimd 8 shifts a lane at a time.
VANTAGE_INLINE Int shifted_by_lane(std::int32_t bits) { return _mm512_srlv_epi32(Int(bits), lane_numbers()); }

/// Compresses in a register: the form that stores is microcoded on Zen 4. Merging into the source avoids the false
/// dependency that the zeroing form has there.
VANTAGE_INLINE std::size_t append_lanes(std::uint32_t* to, unsigned bits, Int values) {
  store_vector(to, as_float(_mm512_mask_compress_epi32(values, static_cast<__mmask16>(bits), values)));
  return static_cast<std::size_t>(_mm_popcnt_u64(bits));
}

VANTAGE_INLINE std::size_t append_indices(std::uint32_t* to, unsigned bits, Int base) {
  return append_lanes(to, bits, base);
}

VANTAGE_INLINE std::size_t append_selected(std::uint32_t* to, unsigned bits, const std::uint32_t* values) {
  return append_lanes(to, bits, as_int(load_vector(values)));
}

VANTAGE_INLINE Float parted(unsigned bits, const void* values) {
  const auto chosen = static_cast<__mmask16>(bits);
  const Int lanes = lane_numbers();
  const Int others = _mm512_mask_compress_epi32(lanes, static_cast<__mmask16>(~bits), lanes);
  const Int order = _mm512_mask_compress_epi32(_mm512_permutexvar_epi32(Int(15) - lanes, others), chosen, lanes);
  return _mm512_permutexvar_ps(order, load_vector(values));
}

template <auto Pick>
VANTAGE_INLINE Float permute(Float a, Float b) {
  struct Pattern {
    alignas(64) std::int32_t lanes[16];
  };
  static constexpr Pattern pattern = [] {
    Pattern made{};
    for (int i = 0; i < 16; ++i) made.lanes[i] = Pick(i);
    return made;
  }();
  return _mm512_permutex2var_ps(a, Int::load_aligned(pattern.lanes), b);
}

/// Component C of 16 packed triples.
template <int C>
VANTAGE_INLINE Float component_of_triples(Float a, Float b, Float c) {
  const Float early = permute<[](int i) { return (3 * i + C) % 32; }>(a, b);
  return permute<[](int i) { return 3 * i + C < 32 ? i : 3 * i + C - 16; }>(early, c);
}

/// Vector V of 16 packed triples.
template <int V>
VANTAGE_INLINE Float vector_of_triples(const Pack<3>& items) {
  const Float xy = permute<[](int i) { return (16 * V + i) / 3 + (16 * V + i) % 3 % 2 * 16; }>(items.c[0], items.c[1]);
  return permute<[](int i) { return (16 * V + i) % 3 == 2 ? 16 + (16 * V + i) / 3 : i; }>(xy, items.c[2]);
}

/// Components 2 P and 2 P + 1 of 16 packed items of six. Of three vectors, each lane of doubles has that pair in one.
template <int P>
VANTAGE_INLINE Pack<2> pair_of_sixes(const Pack<6>& vectors) {
  const auto blended = [&](std::size_t first) {
    constexpr auto lanes_from = [](int v) { return static_cast<__mmask16>(0x30C3U << (P + v) % 3 * 2); };
    return _mm512_mask_blend_ps(lanes_from(2),
                                _mm512_mask_blend_ps(lanes_from(1), vectors.c[first], vectors.c[first + 1]),
                                vectors.c[first + 2]);
  };
  const Float low = blended(0);
  const Float high = blended(3);
  return {{permute<[](int i) { return i / 8 * 16 + (6 * i + 2 * P) % 16; }>(low, high),
           permute<[](int i) { return i / 8 * 16 + (6 * i + 2 * P + 1) % 16; }>(low, high)}};
}

template <std::size_t K>
VANTAGE_INLINE Pack<K> load_structures(const void* from) {
  const Float a = load_vector(floats(from));
  const Float b = load_vector(floats(from) + 16);
  const Float c = load_vector(floats(from) + 32);
  if constexpr (K == 3) {
    return {{component_of_triples<0>(a, b, c), component_of_triples<1>(a, b, c), component_of_triples<2>(a, b, c)}};
  } else if constexpr (K == 6) {
    const Pack<6> vectors{
        {a, b, c, load_vector(floats(from) + 48), load_vector(floats(from) + 64), load_vector(floats(from) + 80)}};
    const Pack<2> pairs[] = {pair_of_sixes<0>(vectors), pair_of_sixes<1>(vectors), pair_of_sixes<2>(vectors)};
    return {{pairs[0].c[0], pairs[0].c[1], pairs[1].c[0], pairs[1].c[1], pairs[2].c[0], pairs[2].c[1]}};
  } else {
    const Float d = load_vector(floats(from) + 48);
    // Shuffles within quads have twice the ports, so the order is put right in the second step alone.
    constexpr auto firsts = [](int i) { return i / 8 * 16 + i % 4 * 4 + i / 4 % 2; };
    constexpr auto seconds = [](int i) { return i / 8 * 16 + i % 4 * 4 + i / 4 % 2 + 2; };
    const Float xy_low = zip_low(a, b);
    const Float zw_low = zip_high(a, b);
    const Float xy_high = zip_low(c, d);
    const Float zw_high = zip_high(c, d);
    return {{permute<firsts>(xy_low, xy_high), permute<seconds>(xy_low, xy_high), permute<firsts>(zw_low, zw_high),
             permute<seconds>(zw_low, zw_high)}};
  }
}

template <std::size_t K>
VANTAGE_INLINE void store_structures(void* to, const Pack<K>& items) {
  if constexpr (K == 3) {
    store_in_order(floats(to), vector_of_triples<0>(items));
    store_in_order(floats(to) + 16, vector_of_triples<1>(items));
    store_in_order(floats(to) + 32, vector_of_triples<2>(items));
  } else {
    constexpr auto low = [](int i) { return i / 4 + i % 2 * 16 + i / 2 % 2 * 4; };
    constexpr auto high = [](int i) { return i / 4 + i % 2 * 16 + i / 2 % 2 * 4 + 8; };
    const Float xy_low = permute<low>(items.c[0], items.c[1]);
    const Float zw_low = permute<low>(items.c[2], items.c[3]);
    const Float xy_high = permute<high>(items.c[0], items.c[1]);
    const Float zw_high = permute<high>(items.c[2], items.c[3]);
    store_in_order(floats(to), shuffle<0, 1, 0, 1>(xy_low, zw_low));
    store_in_order(floats(to) + 16, shuffle<2, 3, 2, 3>(xy_low, zw_low));
    store_in_order(floats(to) + 32, shuffle<0, 1, 0, 1>(xy_high, zw_high));
    store_in_order(floats(to) + 48, shuffle<2, 3, 2, 3>(xy_high, zw_high));
  }
}

}  // namespace vantage::VANTAGE_ISA
