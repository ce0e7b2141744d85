// Between quaternions and the other ways to give a rotation.
#pragma once

#include "kernels/euler.hpp"
#include "kernels/quaternion.hpp"

namespace vantage::VANTAGE_ISA {

struct AxisAngles {
  Vec3s axis;
  Float angle;
};

VANTAGE_INLINE AxisAngles with_unit_axis(const Settings&, const Vec3s& axis, Float angle) {
  return {unit_or_zero(axis), select(largest_magnitude(axis) == Float(0.0F), Float(0.0F), angle)};
}

VANTAGE_INLINE void quat_from_axis_angle(const Settings&, const AxisAngles& turn, Sink<Quats> out) {
  out.write(about(turn.axis, sincos(turn.angle * 0.5F)));
}

VANTAGE_INLINE Turns half_turns_of(const Settings& settings, Float yaw, Float pitch, Float roll) {
  return turns_of(settings, yaw * 0.5F, pitch * 0.5F, roll * 0.5F);
}

VANTAGE_INLINE void quat_from_half_turns(const Settings& settings, const Turns& halves, Sink<Quats> out) {
  const auto& [yaw, pitch, roll] = halves;
  // Yaw times pitch, along the rest pose's front, up and side.
  const Quats q{yaw.sin * pitch.sin, yaw.sin * pitch.cos, yaw.cos * pitch.sin, yaw.cos * pitch.cos};
  const Quats rolled = mix(q, roll.cos, {q.w, q.z, -q.y, -q.x}, roll.sin);
  out.write(quat_of(from_local(rest_frame(settings), vector_of(rolled)), rolled.w));
}

/// For orthonormal columns. The diagonal tells which component is at least 1/2, and the others come from their products
/// with it, so that half turns lose nothing.
VANTAGE_INLINE Quats quat_of_columns(const Vec3s& x, const Vec3s& y, const Vec3s& z) {
  const auto sign_where = [](Mask negative) { return select(negative, Float(-0.0F), Float(0.0F)); };
  const Mask x_or_y = z.z < Float(0.0F);
  const Float split = x.x + (y.y ^ sign_where(x_or_y));
  const Mask y_or_z = split < Float(0.0F);
  const Float pivot = abs(z.z) + abs(split) + 1.0F;
  const Float a = y.z - (z.y ^ sign_where(y_or_z));
  const Float b = z.x - (x.z ^ sign_where(x_or_y) ^ sign_where(y_or_z));
  const Float c = x.y - (y.x ^ sign_where(x_or_y));
  const Quats paired = select(y_or_z, Quats{b, a, pivot, c}, Quats{a, b, c, pivot});
  const Quats q = select(x_or_y, Quats{paired.w, paired.z, paired.y, paired.x}, paired);
  return q * (divide(0.5F, square_root(pivot)) ^ sign_of(q.w));
}

/// Read as a right-handed camera's pose, whose fallbacks make a matrix of zeros the identity.
VANTAGE_INLINE Pose pose_in_matrix(const Settings& settings, const Mat4s& matrix) {
  return tidy(settings, -column(matrix, 2), column(matrix, 1));
}

VANTAGE_INLINE void quat_from_view_pose(const Settings&, const Pose& pose, Sink<Quats> out) {
  out.write(quat_of_columns(cross(pose.front, pose.up), pose.up, -pose.front));
}

VANTAGE_INLINE void quat_from_pose(const Settings& settings, const Pose& pose, Sink<Quats> out) {
  const Mat4s matrix = matrix_of(settings, frame_of_pose(pose), pose.front);
  out.write(quat_of_columns(column(matrix, 0), column(matrix, 1), column(matrix, 2)));
}

struct Mat3s {
  Vec3s x, y, z;
};

/// A quaternion of any length, and 2 over its squared length.
struct Rotations {
  Quats q;
  Float scale;
};

/// A stage of its own, which ends with the division so that little waits for it.
VANTAGE_INLINE Rotations rotation_of(const Settings& settings, const Quats& given) {
  const auto [q, square] = measured(settings, given);
  return {q, divide(2.0F, square)};
}

VANTAGE_INLINE Mat3s columns_of(const Rotations& rotation) {
  const Quats& q = rotation.q;
  const Vec3s twice = vector_of(q) * rotation.scale;
  const Vec3s spin = twice * q.w;
  const Float rest_of_x = neg_mul_add(twice.x, q.x, 1.0F);
  const Float rest_of_y = neg_mul_add(twice.y, q.y, 1.0F);
  return {{neg_mul_add(twice.z, q.z, rest_of_y), mul_add(twice.x, q.y, spin.z), mul_sub(twice.x, q.z, spin.y)},
          {mul_sub(twice.x, q.y, spin.z), neg_mul_add(twice.z, q.z, rest_of_x), mul_add(twice.y, q.z, spin.x)},
          {mul_add(twice.x, q.z, spin.y), mul_sub(twice.y, q.z, spin.x), neg_mul_add(twice.y, q.y, rest_of_x)}};
}

VANTAGE_INLINE void matrix_from_quat(const Settings&, const Rotations& q, Sink<Mat4s> out) {
  const Mat3s turn = columns_of(q);
  out.write(affine(turn.x, turn.y, turn.z, broadcast({})));
}

VANTAGE_INLINE void basis_from_quat(const Settings& settings, const Rotations& q, Sink<Vec3s> front, Sink<Vec3s> up,
                                    Sink<Vec3s> right) {
  const Mat3s turn = columns_of(q);
  const auto turned = [&](const Vec3& axis) { return combine(axis, turn.x, turn.y, turn.z); };
  Mat3s basis = VANTAGE_RARELY(settings.rest.upright != Upright::y_facing_z)
                    ? Mat3s{turned(settings.rest.front), turned(settings.rest.up), turned(settings.rest.right)}
                    : Mat3s{turn.z ^ sign_of(settings.rest.front.z), turn.y, turn.x ^ sign_of(settings.rest.right.x)};
  front.write(basis.x);
  up.write(basis.y);
  right.write_if_wanted(basis.z);
}

/// (a x b, |a| |b| + a.b), which is not unit.
VANTAGE_INLINE Quats halfway(const Vec3s& a, const Vec3s& b) {
  const Vec3s axis = precise_cross(a, b);
  const Float sum = square_root(dot(a, a) * dot(b, b)) + abs(dot(a, b));
  // At an obtuse angle the sum would cancel, so it comes from (|a| |b|)^2 - (a.b)^2 = |a x b|^2.
  return quat_of(axis, select(dot(a, b) < Float(0.0F), divide(dot(axis, axis), sum), sum));
}

/// Replaces the lanes that are not `ordinary`: tiny, huge or opposite directions.
VANTAGE_NOINLINE inline void turn_carefully(Measured<Quats>& turn, const Vec3s& from, const Vec3s& to,
                                            const Mask& ordinary) {
  const Vec3s a = rescaled(from);
  const Vec3s b = rescaled(to);
  const Quats q = halfway(a, b);
  const Mask opposite = (dot(a, b) < Float(0.0F)) & (largest_magnitude(vector_of(q)) < Float(1e-30F));
  const Measured<Quats> careful = measured({}, quat_of(select(opposite, fallback_side(a), vector_of(q)), q.w));
  turn = {select(ordinary, turn.q, careful.q), select(ordinary, turn.square, careful.square)};
}

VANTAGE_INLINE Measured<Quats> turn_between(const Settings&, const Vec3s& from, const Vec3s& to) {
  const Quats q = halfway(from, to);
  const Float axis_square = dot(vector_of(q), vector_of(q));
  const Measured<Quats> turn{q, mul_add(q.w, q.w, axis_square)};
  // With neither vector huge, a product that is not tiny has no tiny factor.
  const Mask ordinary = (dot(from, from) + dot(to, to) < Float(1e14F)) & (turn.square > Float(1e-18F));
  if (all_of(ordinary)) [[likely]] {
    return turn;
  }
  Measured<Quats> redone = turn;
  turn_carefully(redone, Vec3s(from), Vec3s(to), Mask(ordinary));
  return redone;
}

}  // namespace vantage::VANTAGE_ISA
