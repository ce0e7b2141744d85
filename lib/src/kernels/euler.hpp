// Between Euler angles and frames.
#pragma once

#include "kernels/frame.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE void write_sincos(const Settings&, Float angle, Sink<Float> sine, Sink<Float> cosine) {
  const SinCos turn = sincos(angle);
  sine.write(turn.sin);
  cosine.write(turn.cos);
}

/// Pitch is about a frame's side, not its right, so that no formula after this depends on the hand.
struct Turns {
  SinCos yaw, pitch, roll;
};

VANTAGE_INLINE Turns turns_of(const Settings& settings, Float yaw, Float pitch, Float roll) {
  return sincos_of_each<Turns>(reduce(yaw), reduce(pitch ^ hand_sign(settings)), reduce(roll));
}

/// In a world whose up is +Z, from a rest pose that faces (x, y, 0).
VANTAGE_INLINE Frame z_up_frame(const Turns& turns, Float x, Float y) {
  const auto& [yaw, pitch, roll] = turns;
  const Float a = neg_mul_add(yaw.sin, y, yaw.cos * x);
  const Float b = mul_add(yaw.sin, x, yaw.cos * y);
  // Before the roll, up is (-m, -n, cos pitch) and side is (b, -a, 0).
  const Float m = pitch.sin * a;
  const Float n = pitch.sin * b;
  const Float unroll = -roll.sin;
  return {{pitch.cos * a, pitch.cos * b, pitch.sin},
          {neg_mul_add(roll.cos, m, roll.sin * b), neg_mul_add(roll.cos, n, unroll * a), roll.cos * pitch.cos},
          {mul_add(roll.cos, b, roll.sin * m), neg_mul_add(roll.cos, a, roll.sin * n), unroll * pitch.cos}};
}

VANTAGE_INLINE Frame euler_frame(const Settings& settings, const Turns& turns) {
  if (settings.rest.upright == Upright::z) return z_up_frame(turns, settings.rest.front.x, settings.rest.front.y);
  const auto moved_to_world = [&](float x, float y, auto to_world) -> Frame {
    Frame frame = z_up_frame(turns, x, y);
    return {to_world(frame.front), to_world(frame.up), to_world(frame.side)};
  };
  if (settings.rest.upright != Upright::none) {
    return moved_to_world(settings.rest.front.z, settings.rest.front.x,
                          [](const Vec3s& v) { return Vec3s{v.y, v.z, v.x}; });
  }
  Frame rest = rest_frame(settings);
  return moved_to_world(0, 1, [&](const Vec3s& v) { return combine(v, rest.side, rest.front, rest.up); });
}

VANTAGE_INLINE void write_euler_basis(const Settings& settings, const Turns& turns, Sink<Vec3s> front, Sink<Vec3s> up,
                                      Sink<Vec3s> right) {
  write_basis(settings, euler_frame(settings, turns), front, up, right);
}

/// A direction in the rest frame's coordinates, about unit in length.
struct Bearing {
  Vec3s direction;
  Float level;  ///< The length of its horizontal part.

  VANTAGE_INLINE Mask at_pole() const { return level < Float(1e-15F); }
};

VANTAGE_INLINE Bearing bearing_of(const Settings& settings, const Vec3s& direction) {
  const Vec3s local = to_local(rest_frame(settings), direction);
  return {local, square_root(mul_add(local.x, local.x, local.z * local.z))};
}

VANTAGE_INLINE Bearing bearing_of_any_length(const Settings& settings, const Vec3s& direction) {
  return bearing_of(settings, rescaled(direction));
}

VANTAGE_INLINE void write_bearing(const Settings& settings, const Bearing& bearing, Sink<Float> yaw,
                                  Sink<Float> pitch) {
  const Vec3s& local = bearing.direction;
  yaw.write(select(bearing.at_pole(), Float(0.0F), arc_tangent(-local.z, local.x)));
  pitch.write(arc_tangent(local.y, bearing.level) ^ hand_sign(settings));
}

/// A pose in the rest frame's coordinates.
struct Attitude {
  Bearing bearing;
  Vec3s up;
};

VANTAGE_INLINE Attitude attitude_of(const Settings& settings, const Pose& pose) {
  return {bearing_of(settings, pose.front), to_local(rest_frame(settings), pose.up)};
}

/// Roll is measured from the axes of the yaw that was written, so it makes up for whatever that yaw is near a pole.
VANTAGE_INLINE void write_attitude(const Settings& settings, const Attitude& attitude, Sink<Float> yaw,
                                   Sink<Float> pitch, Sink<Float> roll) {
  write_bearing(settings, attitude.bearing, yaw, pitch);
  const Vec3s& up = attitude.up;
  const auto& [front, level] = attitude.bearing;
  const Mask at_pole = attitude.bearing.at_pole();
  // Before the roll, side is (-heading_z, 0, heading_x). The heading is not unit, which scales both terms alike.
  const Float heading_x = select(at_pole, Float(1.0F), front.x);
  const Float heading_z = select(at_pole, Float(0.0F), front.z);
  const Float along_side = mul_sub(up.z, heading_x, up.x * heading_z);
  const Float along_up = mul_sub(up.y * level, level, front.y * mul_add(up.x, heading_x, up.z * heading_z));
  roll.write(arc_tangent(along_side, along_up));
}

}  // namespace vantage::VANTAGE_ISA
