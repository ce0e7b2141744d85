// Interpolating between quaternions by the shorter arc.
#pragma once

#include "kernels/quaternion.hpp"

namespace vantage::VANTAGE_ISA {

/// A sign bit, set if the shorter arc ends at -b. A dot product of -0 is not negative.
VANTAGE_INLINE Float flip_for(Float cosine) { return sign_of(cosine + 0.0F); }

struct Arc {
  Float flip, angle_square;
};

template <class Q>
VANTAGE_INLINE Arc arc_between(const Settings&, const Q& a, const Q& b) {
  const Float cosine = dot(a, b);
  return {flip_for(cosine), squared_angle(greater(0.0F, Float(1.0F) - abs(cosine)))};
}

struct Shares {
  Float a, b;
};

/// sin(t angle) / sin(angle) is t sinc(t angle) / sinc(angle), which needs no root and holds for equal rotations too.
VANTAGE_INLINE Shares shares_on_arc(const Settings&, const Arc& arc, Float t) {
  const Float whole = sinc_of_square(arc.angle_square);
  const auto share = [&](Float part) { return divide(part * sinc_of_square(part * part * arc.angle_square), whole); };
  const Float remaining = Float(1.0F) - t;
  Shares shares{share(remaining), share(t)};
  const Mask beyond = lesser(t, remaining) < Float(0.0F);
  if (any_of(beyond)) [[unlikely]] {
    const Float angle = square_root(greater(1e-30F, arc.angle_square));
    const SinCos arc_turn = quadrant_sincos(angle);
    const SinCos turn = sincos(t * angle);
    const Float b_share = divide(turn.sin, arc_turn.sin);
    shares = {select(beyond, neg_mul_add(b_share, arc_turn.cos, turn.cos), shares.a),
              select(beyond, b_share, shares.b)};
  }
  return {shares.a, shares.b ^ arc.flip};
}

template <class Q>
VANTAGE_INLINE void write_mix(const Settings&, const Shares& shares, const Q& a, const Q& b, Sink<Q> out) {
  out.write(mix(a, shares.a, b, shares.b));
}

template <class Q>
VANTAGE_INLINE Q on_chord(const Settings&, const Q& a, const Q& b, Float t) {
  return mix(a, Float(1.0F) - t, b, t ^ flip_for(dot(a, b)));
}

template <class Q>
using Slerp = Map<arc_between<Q>, shares_on_arc, write_mix<Q>>;
template <class Q>
using Nlerp = Map<on_chord<Q>, normalize<Q>>;
template <class Q>
using Normalize = Map<normalize<Q>>;

}  // namespace vantage::VANTAGE_ISA
