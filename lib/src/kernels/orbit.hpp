// Cameras that circle a target.
#pragma once

#include "kernels/euler.hpp"
#include "kernels/quaternion.hpp"

namespace vantage::VANTAGE_ISA {

/// Pitch is about a frame's side, as in Turns.
struct LevelTurns {
  SinCos yaw, pitch;
};

VANTAGE_INLINE LevelTurns level_turns_of(const Settings& settings, Float yaw, Float pitch) {
  return sincos_of_each<LevelTurns>(reduce(yaw), reduce(pitch ^ hand_sign(settings)));
}

/// `arm` runs from the target to the eye.
struct Orbiter {
  ScaledAim aim;
  Vec3s eye, arm, up;
};

VANTAGE_INLINE Orbiter orbiter_of(const Settings& settings, const Vec3s& target, const Vec3s& eye, const Vec3s& up) {
  return {aim_along(settings, target - eye, up), eye, eye - target, unit_or_zero(up)};
}

struct Swing {
  Vec3s eye, arm, up, side;
  LevelTurns halves;
};

VANTAGE_INLINE Swing swing_of(const Settings& settings, const Orbiter& orbiter, Float yaw, Float pitch) {
  Frame frame = frame_of(orbiter.aim);
  const Mask along_view = dot(orbiter.up, frame.up) < Float(1e-6F);
  return {orbiter.eye, orbiter.arm, select(along_view, frame.up, orbiter.up), frame.side,
          level_turns_of(settings, yaw * 0.5F, pitch * 0.5F)};
}

/// `from`, moved as far as turning moves v.
VANTAGE_INLINE Vec3s displaced(const Quats& unit, const Vec3s& v, const Vec3s& from) {
  const Vec3s axis = vector_of(unit);
  return mul_add(cross(axis, cross_add(axis, v, v * unit.w)), 2.0F, from);
}

/// A quaternion's displacement shrinks with the angle, and its rounding with it: zero angles leave the eye as it is.
VANTAGE_INLINE void write_swung(const Settings& settings, const Swing& swing, Sink<Vec3s> eye, Sink<Vec3s> up) {
  Quats turn = product(about(broadcast(settings.rest.up), swing.halves.yaw), about(swing.side, swing.halves.pitch));
  eye.write(displaced(turn, swing.arm, swing.eye));
  // Rounding in a large turn would otherwise show in the length.
  const Vec3s turned_up = displaced(turn, swing.up, swing.up);
  up.write(neg_mul_add(turned_up, dot_add(turned_up, turned_up, -1.0F) * 0.5F, turned_up));
}

VANTAGE_INLINE void write_orbit(const Settings& settings, const LevelTurns& turns, const Vec3s& target, Float distance,
                                Sink<Vec3s> eye, Sink<Vec3s> front, Sink<Vec3s> up, Sink<Vec3s> right) {
  Frame frame = euler_frame(settings, {turns.yaw, turns.pitch, {0.0F, 1.0F}});
  eye.write(neg_mul_add(frame.front, distance, target));
  write_basis(settings, frame, front, up, right);
}

}  // namespace vantage::VANTAGE_ISA
