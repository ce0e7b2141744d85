// Elementary functions. Each lane's result depends on that lane alone.
#pragma once

#include "simd/batch.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr float pi = 3.14159265358979F;

/// first + x (second + x (...)).
template <class... Rest>
VANTAGE_INLINE Float polynomial(Float x, float first, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return first;
  } else {
    return mul_add(polynomial(x, rest...), x, first);
  }
}

/// A NaN stays one.
VANTAGE_INLINE Float clamp(Float value, float low, float high) { return lesser(high, greater(low, value)); }

/// a b - c d to 1.5 ulp, however much cancels.
template <class F>
VANTAGE_INLINE F product_difference(F a, F b, F c, F d) {
  if constexpr (has_fma) {
    const F rounded = c * d;
    return mul_sub(a, b, rounded) + neg_mul_add(c, d, rounded);
  } else {
    return wide_product_difference(a, b, c, d);
  }
}

/// The power of two that takes a magnitude to between 2 and 4, or a subnormal one above 1e-7. 0 for infinity or NaN.
VANTAGE_INLINE Float rescaler(Float magnitude) {
  const Int exponent = xsimd::max(as_int(magnitude) & Int(0x7F800000), Int(0x00800000));
  return as_float(Int(0x7F800000) - exponent);
}

/// (sin x - x) / x^3, from the square of an x within 1.573.
VANTAGE_INLINE Float sine_tail(Float square) {
  return polynomial(square, -0.166666595F, 0.0083330639F, -0.000198094195F, 2.6053521e-06F);
}

/// For |angle| <= 1.573, with a relative error under 1.3e-7.
VANTAGE_INLINE Float quadrant_sine(Float angle) {
  const Float square = angle * angle;
  return mul_add(angle * square, sine_tail(square), angle);
}

/// sin x / x, from the square of an x within 1.573.
VANTAGE_INLINE Float sinc_of_square(Float square) { return mul_add(square, sine_tail(square), 1.0F); }

struct SinCos {
  Float sin, cos;
};

/// For an angle from 0 to pi / 2. Both keep their relative accuracy, as a tangent needs.
VANTAGE_INLINE SinCos quadrant_sincos(Float angle) {
  return {quadrant_sine(angle), quadrant_sine((Float(pi / 2) - angle) - 4.37113901e-08F)};
}

/// An angle less whole half turns, and a sign bit that is set if there was an odd number of them.
struct Reduced {
  Float angle, sign;
};

VANTAGE_INLINE Reduced reduce(Float angle) {
  // Adding this rounds to a whole number, whose parity lands in the lowest bit.
  constexpr float rounder = 0x1.8p23F;
  const Float shifted = mul_add(angle, 1 / pi, rounder);
  const Float half_turns = shifted - rounder;
  // The first part of pi has 12 bits, so that its product is exact even unfused.
  return {neg_mul_add(half_turns, -8.90891021e-06F, neg_mul_add(half_turns, 0x1.922p1F, angle)),
          as_float(as_int(shifted) << 31)};
}

VANTAGE_INLINE SinCos sincos_of(const Reduced& reduced) {
  const Float square = reduced.angle * reduced.angle;
  const Float cosine = polynomial(square, 1.0F, -0.499999315F, 0.0416639667F, -0.00138557415F, 2.31899113e-05F);
  return {quadrant_sine(reduced.angle) ^ reduced.sign, cosine ^ reduced.sign};
}

/// Huge angles reduce to anything. Clamping would take the ports that multiply, so it waits until some lane needs it.
template <class Result, class... Others>
VANTAGE_INLINE Result sincos_of_each(Reduced first, Others... reduced) {
  constexpr float limit = 1.573F;  // Its square is just over 2.4743.
  Int largest = as_int(first.angle * first.angle);
  ((largest = xsimd::max(largest, as_int(reduced.angle * reduced.angle))), ...);
  if (bits_of(largest > as_int(2.4743F)) != 0) [[unlikely]] {
    first.angle = clamp(first.angle, -limit, limit);
    ((reduced.angle = clamp(reduced.angle, -limit, limit)), ...);
  }
  return Result{sincos_of(first), sincos_of(reduced)...};
}

/// Within 2.5e-7 up to 1e4. Any larger finite angle still gives a point on the unit circle.
VANTAGE_INLINE SinCos sincos(Float angle) { return sincos_of_each<SinCos>(reduce(angle)); }

/// atan2 of finite values, within 4e-7. It is 0 where both are zero, of either sign.
VANTAGE_INLINE Float arc_tangent(Float y, Float x) {
  const Mask steep = abs(y) > abs(x);
  const Float larger = select(steep, abs(y), abs(x));
  const Float slope = divide(select(steep, abs(x), abs(y)), select(larger == Float(0.0F), Float(1.0F), larger));
  const Float square = slope * slope;
  const Float octant = mul_add(slope * square,
                               polynomial(square, -0.333316594F, 0.199627042F, -0.139765829F, 0.0979423672F,
                                          -0.0577736199F, 0.0230401568F, -0.00435541198F),
                               slope);
  const Float quadrant = select(steep, Float(pi / 2) - octant, octant);
  return select(x < Float(0.0F), Float(pi) - quadrant, quadrant) ^ sign_of(y);
}

/// The square of acos(1 - versine) for a versine from 0 to 1, within 6e-7. Unlike acos, it is smooth at zero.
VANTAGE_INLINE Float squared_angle(Float versine) {
  return versine * polynomial(versine, 2.00001669F, 0.332931995F, 0.0921080559F, 0.0165214911F, 0.0335713215F,
                              -0.0196562074F, 0.011907436F);
}

}  // namespace vantage::VANTAGE_ISA
