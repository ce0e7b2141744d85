// Interpolating between quaternions by the shorter arc.
#pragma once

#include "kernels/quaternion.hpp"

namespace vantage::VANTAGE_ISA {

struct Arc {
  Quats from, to;
  Float flip;  ///< A sign bit: set if the shorter arc ends at -to.
  Float angle_square;
};

/// A dot product of -0 is not negative.
VANTAGE_INLINE Float flip_for(Float cosine) { return sign_of(cosine + 0.0F); }

VANTAGE_INLINE Arc arc_between(const Settings&, const Quats& a, const Quats& b) {
  const Float cosine = dot(a, b);
  return {a, b, flip_for(cosine), squared_angle(greater(0.0F, Float(1.0F) - abs(cosine)))};
}

/// sin(t angle) / sin(angle) is t sinc(t angle) / sinc(angle), which needs no root and holds for equal rotations too.
VANTAGE_INLINE void slerp(const Settings&, const Arc& arc, Float t, Sink<Quats> out) {
  const Float whole = sinc_of_square(arc.angle_square);
  const auto share = [&](Float part) { return divide(part * sinc_of_square(part * part * arc.angle_square), whole); };
  const Float remaining = Float(1.0F) - t;
  Float from_share = share(remaining);
  Float to_share = share(t);
  const Mask beyond = lesser(t, remaining) < Float(0.0F);
  if (any_of(beyond)) [[unlikely]] {
    const Float angle = square_root(greater(1e-30F, arc.angle_square));
    const SinCos arc_turn = quadrant_sincos(angle);
    const SinCos turn = sincos(t * angle);
    const Float far_share = divide(turn.sin, arc_turn.sin);
    from_share = select(beyond, neg_mul_add(far_share, arc_turn.cos, turn.cos), from_share);
    to_share = select(beyond, far_share, to_share);
  }
  out.write(mix(arc.from, from_share, arc.to, to_share ^ arc.flip));
}

VANTAGE_INLINE void nlerp(const Settings& settings, const Quats& a, const Quats& b, Float t, Sink<Quats> out) {
  write_unit(settings, mix(a, Float(1.0F) - t, b, t ^ flip_for(dot(a, b))), out);
}

}  // namespace vantage::VANTAGE_ISA
