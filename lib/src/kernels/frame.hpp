// From any front and up to orthonormal axes, with the fallbacks that look_at documents.
#pragma once

#include "kernels/vector.hpp"

namespace vantage::VANTAGE_ISA {

/// Two perpendicular directions, side along front x up, and their squared lengths, which are safe to take roots of.
struct Aim {
  Vec3s front, side;
  Float front_square, side_square;
};

/// The same with their inverse lengths: a stage's result.
struct ScaledAim {
  Vec3s front, side;
  Float front_scale, side_scale;
};

/// Orthonormal, with side = front x up. That is right when right-handed and left when left-handed.
struct Frame {
  Vec3s front, up, side;
};

VANTAGE_INLINE Aim aim_of(const Vec3s& front, const Vec3s& side) {
  return {front, side, dot(front, front), dot(side, side)};
}

VANTAGE_INLINE ScaledAim scaled(const Aim& aim) {
  return {aim.front, aim.side, inverse_root(aim.front_square), inverse_root(aim.side_square)};
}

/// front x +Y, or front x +Z within 30 degrees of the Y axis.
VANTAGE_INLINE Vec3s fallback_side(const Vec3s& front) {
  const Float zero = 0.0F;
  const Mask steep = front.y * front.y > dot(front, front) * 0.75F;
  return select(steep, Vec3s{front.y, -front.x, zero}, {-front.z, zero, front.x});
}

/// Right for every finite input, at three times the cost.
VANTAGE_FLATTEN VANTAGE_NOINLINE inline Aim careful_aim(const Vec3s& given_front, const Vec3s& up) {
  const Float zero = 0.0F;
  const Vec3s front = select(largest_magnitude(given_front) == zero, Vec3s{zero, zero, -1.0F}, rescaled(given_front));
  const Vec3s side = precise_cross(front, rescaled(up));
  // Below this the products that formed it had underflowed.
  return aim_of(front, rescaled(select(largest_magnitude(side) < Float(1e-30F), fallback_side(front), side)));
}

VANTAGE_INLINE Mask is_ordinary(const Aim& aim) {
  return (aim.front_square + aim.side_square < Float(1e30F)) &
         (lesser(aim.front_square, aim.side_square) > Float(1e-30F));
}

/// A copy made a component at a time. For a whole one in a rare branch, GCC stores the original before the branch.
VANTAGE_INLINE Vec3s copy_of(const Vec3s& v) { return {v.x, v.y, v.z}; }

/// `safe_front` gives the front again where computing it may have overflowed.
template <class SafeFront>
VANTAGE_INLINE ScaledAim aim(const Vec3s& front, const Vec3s& up, SafeFront safe_front) {
  Aim made = aim_of(copy_of(front), precise_cross(front, up));
  if (const Mask ordinary = is_ordinary(made); !all_of(ordinary)) [[unlikely]] {
    const Aim careful = careful_aim(safe_front(), copy_of(up));
    made = aim_of(select(ordinary, made.front, careful.front), select(ordinary, made.side, careful.side));
  }
  return scaled(made);
}

VANTAGE_INLINE ScaledAim aim_along(const Settings&, const Vec3s& front, const Vec3s& up) {
  return aim(front, up, [&] { return copy_of(front); });
}

VANTAGE_INLINE ScaledAim aim_at(const Settings&, const Vec3s& eye, const Vec3s& target, const Vec3s& up) {
  return aim(target - eye, up, [&] {
    return select(largest_magnitude(target - eye) < infinity(), target - eye, target * 0.5F - eye * 0.5F);
  });
}

VANTAGE_INLINE Frame frame_of(const ScaledAim& aim) {
  const Vec3s front = aim.front * aim.front_scale;
  const Vec3s side = aim.side * aim.side_scale;
  return {front, cross(side, front), side};
}

/// Unit and perpendicular.
struct Pose {
  Vec3s front, up;
};

/// Replaces the lanes that are not `sound`. Out of line, since a basis that the library wrote never needs it.
VANTAGE_NOINLINE inline void rebuild(Pose& pose, const Pose& given, const Mask& sound) {
  Frame frame = frame_of(scaled(careful_aim(given.front, given.up)));
  pose = {select(sound, pose.front, frame.front), select(sound, pose.up, frame.up)};
}

/// What frame_of gives, but with no root or division for axes that have only drifted: one linear step corrects those.
VANTAGE_INLINE Pose tidy(const Settings&, const Vec3s& front, const Vec3s& up) {
  const Float front_excess = dot_add(front, front, -1.0F);
  const Float up_excess = dot_add(up, up, -1.0F);
  const Float lean = dot(front, up);
  const Pose pose{neg_mul_add(front, front_excess * 0.5F, front),
                  neg_mul_add(up, up_excess * 0.5F, neg_mul_add(front, lean, up))};
  const Mask sound = magnitude_sum({front_excess, up_excess, lean}) < Float(1e-4F);
  if (all_of(sound)) [[likely]] {
    return pose;
  }
  Pose rebuilt = pose;
  rebuild(rebuilt, {front, up}, Mask(sound));
  return rebuilt;
}

VANTAGE_INLINE Frame frame_of_pose(const Pose& pose) { return {pose.front, pose.up, cross(pose.front, pose.up)}; }

VANTAGE_INLINE Frame rest_frame(const Settings& settings) {
  return {broadcast(settings.rest.front), broadcast(settings.rest.up),
          broadcast(settings.rest.right) ^ hand_sign(settings)};
}

/// From coordinates along a frame's front, up and side.
VANTAGE_INLINE Vec3s from_local(const Frame& frame, const Vec3s& v) {
  return combine(v, frame.front, frame.up, frame.side);
}

VANTAGE_INLINE Vec3s to_local(const Frame& frame, const Vec3s& v) {
  return {dot(v, frame.front), dot(v, frame.up), dot(v, frame.side)};
}

VANTAGE_INLINE void write_basis(const Settings& settings, const Frame& frame, Sink<Vec3s> front, Sink<Vec3s> up,
                                Sink<Vec3s> right) {
  front.write_if_wanted(frame.front);
  up.write_if_wanted(frame.up);
  if (right.wanted()) right.write(frame.side ^ hand_sign(settings));
}

/// The matrix that takes the rest pose to a frame.
VANTAGE_INLINE Mat4s matrix_of(const Settings& settings, const Frame& frame, const Vec3s& position) {
  if (!VANTAGE_RARELY(settings.rest.upright != Upright::y_facing_z)) {
    const Float flip = sign_of(settings.rest.front.z);
    return affine(frame.side ^ -flip, frame.up, frame.front ^ flip, position);
  }
  const auto turned = [&](float Vec3::* axis) {
    const Vec3 local{settings.rest.front.*axis, settings.rest.up.*axis, settings.rest.right.*axis * settings.hand};
    return combine(local, frame.front, frame.up, frame.side);
  };
  return affine(turned(&Vec3::x), turned(&Vec3::y), turned(&Vec3::z), position);
}

}  // namespace vantage::VANTAGE_ISA
