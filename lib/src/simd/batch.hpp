// The vector types of the instruction set being compiled, and the few operations on them that xsimd lacks, does slowly
// or does differently from one version or CPU to the next.
//
// Kernels use xsimd's +, -, *, comparisons, abs, select and bit operations as they are. They must not use its /, sqrt,
// fma, min, max or != on floats: those would break the promise of equal bits on every back end.
//
// Each instruction set's header supplies:
//   has_fma, and without it wide_product_difference
//   mul_add(a, b, c) = a b + c, mul_sub = a b - c, neg_mul_add = c - a b: fused if has_fma
//   divide, square_root: correctly rounded
//   lesser(a, b), greater(a, b): NaN if b is; unspecified if a is, and between zeros of either sign
//   at_most(a, limit), at_least(a, limit): the limit if a is a quiet NaN
//   bits_of(mask), lane 0 in bit 0
//   shuffle<A, B, C, D>(a, b): a[A], a[B], b[C], b[D] within each quad (four lanes); zip_low and zip_high likewise
//   set_quad<Q>(v, quad), where quad 0 is set first and spoils the rest.  load_in_every_quad(at).
//   quad_of<Q>(v).  store_low and store_high: half a quad
//   even_quads(a, b), odd_quads(a, b), with more than one quad: those of a, then those of b
//   interleave(v), with more than one quad: lane 4 q + r is v[quads r + q].  deinterleave(v), with two, undoes it
//   gather(at): lane i is the float at at(i)
//   narrow(doubles, origin): the differences, rounded to float
//   store_bytes(to, ints), append_selected(to, bits, values)
//   append_indices(to, bits, base): the lanes of `bits`, numbered from an index_base
//   parted(bits, values): the values in the lanes of `bits` in order, then the others in reverse
//   load_structures<K>, store_structures<K> where has_structures<K>: whole packed items of K floats
//   permute<Pick>(a, b), with 16 lanes: lane i is lane Pick(i) of a then b
//   store_lanes<Lanes>(to, quad) where has_masked_stores
//   shifted_by_lane(bits): lane i is bits >> i, with anything shifted in
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(VANTAGE_ISA_AVX512)
// xsimd's AVX-512 -x is 0 - x, which gives +0 for +0. This closer overload, defined in avx512.hpp, flips the sign.
namespace xsimd {
template <class T, class A>
class batch;
struct avx512dq;
namespace kernel {
template <class A>
batch<float, A> neg(const batch<float, A>& value, const avx512dq&) noexcept;
}  // namespace kernel
}  // namespace xsimd
#endif

#include <xsimd/xsimd.hpp>

#include "data/compiler.hpp"

namespace vantage::VANTAGE_ISA {

#if defined(VANTAGE_ISA_AVX512)
using Arch = xsimd::avx512dq;
using QuadArch = xsimd::sse2;
#elif defined(VANTAGE_ISA_AVX2)
using Arch = xsimd::avx2;
using QuadArch = xsimd::sse2;
#elif defined(VANTAGE_ISA_SSE2)
using Arch = xsimd::sse2;
using QuadArch = Arch;
#elif defined(VANTAGE_ISA_NEON)
using Arch = xsimd::neon64;
using QuadArch = Arch;
#else
using Arch = xsimd::wasm;
using QuadArch = Arch;
#endif

using Float = xsimd::batch<float, Arch>;
using Int = xsimd::batch<std::int32_t, Arch>;
using Mask = xsimd::batch_bool<float, Arch>;
using Quad = xsimd::batch<float, QuadArch>;

inline constexpr std::size_t width = Float::size;
inline constexpr std::size_t quads = width / 4;

/// The smallest page of memory, in bytes.
inline constexpr std::uintptr_t page = 4096;

/// A vector for each of K components.
template <std::size_t K>
struct Pack {
  Float c[K];
};

/// Enough registers to hold a loop's next items beside its constants.
inline constexpr bool has_spare_registers = width == 16;
inline constexpr bool has_masked_stores = width == 16;
/// One instruction packs the selected lanes.
inline constexpr bool has_compress = width == 16;
template <unsigned Lanes, class Four>
VANTAGE_INLINE void store_lanes(void* to, Four value);

#if defined(VANTAGE_ISA_NEON)
template <std::size_t K>
inline constexpr bool has_structures = K == 3 || K == 4;
#else
template <std::size_t K>
inline constexpr bool has_structures = width == 16 && (K == 3 || K == 4 || K == 6);
#endif
template <std::size_t K>
VANTAGE_INLINE Pack<K> load_structures(const void* from);
template <std::size_t K>
VANTAGE_INLINE void store_structures(void* to, const Pack<K>& items);
template <auto Pick>
VANTAGE_INLINE Float permute(Float a, Float b);

VANTAGE_INLINE Int as_int(Float value) { return std::bit_cast<Int>(value); }
VANTAGE_INLINE Float as_float(Int value) { return std::bit_cast<Float>(value); }

/// 0, 1, 2, ...
VANTAGE_INLINE Int lane_numbers() {
  static constexpr std::int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return Int::load_unaligned(numbers);
}

/// What append_indices takes to number lanes from `first`. Adding n to it adds n to every index.
VANTAGE_INLINE Int index_base(std::size_t first) {
  const Int firsts = static_cast<std::int32_t>(first);
  return has_compress ? firsts + lane_numbers() : firsts;
}

VANTAGE_INLINE const float* floats(const void* address) { return static_cast<const float*>(address); }
VANTAGE_INLINE float* floats(void* address) { return static_cast<float*>(address); }

/// Callers' arrays are of any type, so scalars go through memcpy.
template <class T>
VANTAGE_INLINE T read(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

// At any alignment. Not named store: argument-dependent lookup would prefer xsimd::store, which is aligned.
VANTAGE_INLINE Float load_vector(const void* address) {
  Float::register_type value = Float::load_unaligned(floats(address));
#if defined(__GNUC__) && !defined(__clang__) && (defined(VANTAGE_ISA_AVX512) || defined(VANTAGE_ISA_AVX2))
  // GCC would otherwise load it again for each use, and a load that crosses a cache line costs double.
  asm("" : "+v"(value));
#endif
  return value;
}
VANTAGE_INLINE void store_vector(void* address, Float value) { value.store_unaligned(floats(address)); }

/// For a run of vectors. A compiler would reorder their stores, and an Intel CPU takes a quarter longer over those that
/// cross cache lines unless they ascend.
VANTAGE_INLINE void store_in_order(void* address, Float value) {
#if defined(__GNUC__) && defined(VANTAGE_ISA_AVX512)
  *static_cast<volatile __m512_u*>(address) = value;
#elif defined(__GNUC__) && defined(VANTAGE_ISA_AVX2)
  *static_cast<volatile __m256_u*>(address) = value;
#else
  store_vector(address, value);
#endif
}

}  // namespace vantage::VANTAGE_ISA

#if defined(VANTAGE_ISA_AVX512)
#include "simd/avx512.hpp"
#elif defined(VANTAGE_ISA_AVX2)
#include "simd/avx2.hpp"
#elif defined(VANTAGE_ISA_SSE2)
#include "simd/sse2.hpp"
#elif defined(VANTAGE_ISA_NEON)
#include "simd/neon.hpp"
#else
#include "simd/wasm.hpp"
#endif

namespace vantage::VANTAGE_ISA {

inline constexpr unsigned all_lanes = (1U << width) - 1;

VANTAGE_INLINE bool any_of(Mask mask) { return bits_of(mask) != 0; }
VANTAGE_INLINE bool all_of(Mask mask) { return bits_of(mask) == all_lanes; }

VANTAGE_INLINE Float float_with_bits(std::uint32_t bits) { return as_float(Int(static_cast<std::int32_t>(bits))); }
VANTAGE_INLINE Float infinity() { return float_with_bits(0x7F800000); }
VANTAGE_INLINE Float not_a_number() { return float_with_bits(0x7FC00000); }

/// Only the sign bit: xor with it multiplies by the sign.
VANTAGE_INLINE Float sign_of(Float value) { return value & Float(-0.0F); }

/// The greater of two values whose sign bits are clear; NaN if either is.
VANTAGE_INLINE Float greater_magnitude(Float a, Float b) { return as_float(xsimd::max(as_int(a), as_int(b))); }

/// One more in the lanes of the mask.
VANTAGE_INLINE Int counted(Int count, Mask mask) {
#if defined(VANTAGE_ISA_AVX512)
  return _mm512_mask_add_epi32(count, static_cast<__mmask16>(bits_of(mask)), count, Int(1));
#else
  return count - std::bit_cast<Int>(mask);
#endif
}

VANTAGE_INLINE std::size_t count_bits(std::uint64_t word) {
#if defined(VANTAGE_ISA_SSE2)
  // With no instruction for it, the compiler would call a library function.
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<std::size_t>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
#else
  return static_cast<std::size_t>(std::popcount(word));
#endif
}

VANTAGE_INLINE unsigned bits_of(xsimd::batch_bool<std::int32_t, Arch> mask) {
  return bits_of(std::bit_cast<Mask>(mask));
}

VANTAGE_INLINE unsigned sign_bits(Float value) {
#if defined(VANTAGE_ISA_SSE2) || defined(VANTAGE_ISA_AVX2)
  return bits_of(std::bit_cast<Mask>(value));  // The instruction reads only the signs.
#else
  return bits_of(as_int(value) < Int(0));
#endif
}

}  // namespace vantage::VANTAGE_ISA
