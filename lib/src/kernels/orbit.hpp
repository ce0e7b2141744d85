// Cameras that circle a target.
#pragma once

#include "kernels/euler.hpp"
#include "kernels/quaternion.hpp"

namespace vantage::VANTAGE_ISA {

/// `arm` runs from the target to the eye.
template <class Axes>
struct Orbiter {
  Axes axes;
  Vec3s eye, arm, up;
};

VANTAGE_INLINE Orbiter<ScaledAim> orbit_arm(const Settings& settings, const Vec3s& target, const Vec3s& eye,
                                            const Vec3s& up) {
  return {aim_along(settings, target - eye, up), eye, eye - target, unit_or_zero(up)};
}

/// Leaves only the side of the axes.
VANTAGE_INLINE Orbiter<Vec3s> orbit_axes(const Settings& settings, const Orbiter<ScaledAim>& orbiter) {
  const Frame frame = frame_of(settings, orbiter.axes);
  const Mask along_view = dot(orbiter.up, frame.up) < Float(1e-6F);
  return {frame.side, orbiter.eye, orbiter.arm, select(along_view, frame.up, orbiter.up)};
}

/// `from`, moved as far as turning moves v.
VANTAGE_INLINE Vec3s displaced(const Quats& unit, const Vec3s& v, const Vec3s& from) {
  const Vec3s axis = vector_of(unit);
  return mul_add(cross(axis, cross_add(axis, v, v * unit.w)), 2.0F, from);
}

/// A quaternion's displacement shrinks with the angle, and its rounding with it: zero angles leave the eye as it is.
VANTAGE_INLINE void swing(const Settings& settings, const Orbiter<Vec3s>& orbiter, Float yaw, Float pitch,
                          Sink<Vec3s> eye, Sink<Vec3s> up) {
  const Quats turn = product(about(broadcast(settings.up), yaw), about(orbiter.axes, pitch ^ hand_sign(settings)));
  eye.write(displaced(turn, orbiter.arm, orbiter.eye));
  // Rounding in a large turn would otherwise show in the length.
  const Vec3s turned_up = displaced(turn, orbiter.up, orbiter.up);
  up.write(neg_mul_add(turned_up, dot_add(turned_up, turned_up, -1.0F) * 0.5F, turned_up));
}

VANTAGE_INLINE Frame level_frame(const Settings& settings, Float yaw, Float pitch) {
  return euler_frame(settings, {sincos(yaw), sincos(pitch ^ hand_sign(settings)), {0.0F, 1.0F}});
}

VANTAGE_INLINE void write_orbit(const Settings& settings, const Frame& frame, const Vec3s& target, Float distance,
                                Sink<Vec3s> eye, Sink<Vec3s> front, Sink<Vec3s> up, Sink<Vec3s> right) {
  eye.write(neg_mul_add(frame.front, distance, target));
  write_basis(settings, frame, front, up, right);
}

}  // namespace vantage::VANTAGE_ISA
