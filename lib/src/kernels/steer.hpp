// Turning and moving a basis along its own axes.
#pragma once

#include "kernels/euler.hpp"

namespace vantage::VANTAGE_ISA {

/// `from`, turned towards a perpendicular axis.
VANTAGE_INLINE Vec3s towards(const Vec3s& from, const Vec3s& to, Float sine, Float cosine) {
  return mul_add(from, cosine, to * sine);
}

VANTAGE_INLINE void write_pose(const Settings& settings, const Pose& pose, Sink<Vec3s> front, Sink<Vec3s> up,
                               Sink<Vec3s> right) {
  write_basis(settings, frame_of_pose(pose), front, up, right);
}

struct PoseAndTurn {
  Pose pose;
  SinCos turn;
};

VANTAGE_INLINE PoseAndTurn pose_and_turn(const Settings& settings, const Vec3s& front, const Vec3s& up, Float angle) {
  return {tidy(settings, front, up), sincos(angle)};
}

VANTAGE_INLINE void rotate_basis(const Settings& settings, const PoseAndTurn& given, Sink<Vec3s> front, Sink<Vec3s> up,
                                 Sink<Vec3s> right) {
  const Pose& pose = given.pose;
  const auto [sine, cosine] = given.turn;
  Pose turned = pose;
  if (settings.axis == Axis::right) {
    const Float rise = sine ^ hand_sign(settings);
    turned = {towards(pose.front, pose.up, rise, cosine), towards(pose.up, pose.front, -rise, cosine)};
  } else if (settings.axis == Axis::up) {
    turned.front = towards(pose.front, cross(pose.up, pose.front), sine, cosine);
  } else {
    turned.up = towards(pose.up, cross(pose.front, pose.up), sine, cosine);
  }
  write_pose(settings, turned, front, up, right);
}

/// The axes are corrected before they turn, so a step's rounding never outlives the next step.
VANTAGE_INLINE Pose steered(const Settings& settings, const Turns& turns, const Vec3s& front, const Vec3s& up) {
  const auto& [yaw, pitch, roll] = turns;
  Frame frame = frame_of_pose(tidy(settings, front, up));
  const Vec3s rolled_up = towards(frame.up, frame.side, roll.sin, roll.cos);
  const Vec3s rolled_side = neg_mul_add(frame.up, roll.sin, frame.side * roll.cos);
  const Vec3s yawed_front = neg_mul_add(rolled_side, yaw.sin, frame.front * yaw.cos);
  return {towards(yawed_front, rolled_up, pitch.sin, pitch.cos),
          neg_mul_add(yawed_front, pitch.sin, rolled_up * pitch.cos)};
}

/// The step is summed first, so that a far position is rounded once.
VANTAGE_INLINE void move_local(const Settings& settings, const Vec3s& front, const Vec3s& up, const Vec3s& step,
                               const Vec3s& position, Sink<Vec3s> moved_position) {
  moved_position.write(position +
                       combine(Vec3s{step.x ^ hand_sign(settings), step.y, step.z}, cross(front, up), up, front));
}

VANTAGE_INLINE void matrix_from_pose(const Settings& settings, const Pose& pose, const Vec3s& position,
                                     Sink<Mat4s> local_to_world) {
  local_to_world.write(matrix_of(settings, frame_of_pose(pose), position));
}

}  // namespace vantage::VANTAGE_ISA
