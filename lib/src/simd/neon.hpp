// Part of batch.hpp, which lists what is here.
#pragma once

#include <arm_neon.h>

#include "simd/one_quad.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr bool has_fma = true;

VANTAGE_INLINE Float mul_add(Float a, Float b, Float c) { return vfmaq_f32(c, a, b); }
VANTAGE_INLINE Float mul_sub(Float a, Float b, Float c) { return vfmaq_f32(vnegq_f32(c), a, b); }
VANTAGE_INLINE Float neg_mul_add(Float a, Float b, Float c) { return vfmsq_f32(c, a, b); }
VANTAGE_INLINE Float divide(Float a, Float b) { return vdivq_f32(a, b); }
VANTAGE_INLINE Float square_root(Float a) { return vsqrtq_f32(a); }
VANTAGE_INLINE Float lesser(Float a, Float b) { return vminq_f32(a, b); }
VANTAGE_INLINE Float greater(Float a, Float b) { return vmaxq_f32(a, b); }
VANTAGE_INLINE Float at_most(Float a, Float limit) { return vminnmq_f32(a, limit); }
VANTAGE_INLINE Float at_least(Float a, Float limit) { return vmaxnmq_f32(a, limit); }

VANTAGE_INLINE unsigned bits_of(Mask mask) {
  static constexpr std::uint32_t weights[4] = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}

template <int A, int B, int C, int D>
VANTAGE_INLINE Float shuffle(Float a, Float b) {
  if constexpr (A == 0 && B == 2 && C == 0 && D == 2) return vuzp1q_f32(a, b);
  if constexpr (A == 1 && B == 3 && C == 1 && D == 3) return vuzp2q_f32(a, b);
  float32x4_t value = vdupq_laneq_f32(a, A);
  value = vcopyq_laneq_f32(value, 1, a, B);
  value = vcopyq_laneq_f32(value, 2, b, C);
  return vcopyq_laneq_f32(value, 3, b, D);
}
VANTAGE_INLINE Float zip_low(Float a, Float b) { return vzip1q_f32(a, b); }
VANTAGE_INLINE Float zip_high(Float a, Float b) { return vzip2q_f32(a, b); }

VANTAGE_INLINE void store_low(void* to, Quad value) { vst1_f32(floats(to), vget_low_f32(value)); }
VANTAGE_INLINE void store_high(void* to, Quad value) { vst1_f32(floats(to), vget_high_f32(value)); }

template <class At>
VANTAGE_INLINE Float gather(At at) {
  float32x4_t value = vdupq_n_f32(read<float>(at(0)));
  value = vsetq_lane_f32(read<float>(at(1)), value, 1);
  value = vsetq_lane_f32(read<float>(at(2)), value, 2);
  return vsetq_lane_f32(read<float>(at(3)), value, 3);
}

VANTAGE_INLINE Float narrow(const void* doubles, const double* origin) {
  const auto half = [&](std::size_t first) {
    return vsubq_f64(read<float64x2_t>(static_cast<const std::byte*>(doubles) + 8 * first), vld1q_f64(origin + first));
  };
  return vcvt_high_f32_f64(vcvt_f32_f64(half(0)), half(2));
}

VANTAGE_INLINE void store_bytes(std::uint8_t* to, Int values) {
  const int16x4_t halves = vmovn_s32(values);
  const std::uint32_t bytes = vget_lane_u32(vreinterpret_u32_s8(vmovn_s16(vcombine_s16(halves, halves))), 0);
  std::memcpy(to, &bytes, sizeof bytes);
}

VANTAGE_INLINE Float parted(unsigned bits, const void* values) {
  const uint8x16_t pattern = read<uint8x16_t>(lane_table<std::uint8_t, 4, 4>.set[bits]);
  return vreinterpretq_f32_u8(vqtbl1q_u8(read<uint8x16_t>(values), pattern));
}

template <std::size_t K>
VANTAGE_INLINE Pack<K> load_structures(const void* from) {
  if constexpr (K == 3) {
    const float32x4x3_t items = vld3q_f32(floats(from));
    return {{items.val[0], items.val[1], items.val[2]}};
  } else {
    const float32x4x4_t items = vld4q_f32(floats(from));
    return {{items.val[0], items.val[1], items.val[2], items.val[3]}};
  }
}

template <std::size_t K>
VANTAGE_INLINE void store_structures(void* to, const Pack<K>& items) {
  if constexpr (K == 3) {
    const float32x4x3_t all{{items.c[0], items.c[1], items.c[2]}};
    vst3q_f32(floats(to), all);
  } else {
    const float32x4x4_t all{{items.c[0], items.c[1], items.c[2], items.c[3]}};
    vst4q_f32(floats(to), all);
  }
}

}  // namespace vantage::VANTAGE_ISA
