// Bases of cameras, ships and bones. docs/conventions.md settles the signs.
//
// A turn about an axis is the rotation that quat_from_axis_angle gives. So positive yaw turns left and positive pitch
// looks up when right-handed, and the opposite when left-handed. Angles up to 1e4 keep the stated accuracy, and larger
// ones still give unit results.
//
// Errors are the largest in any component against a float64 oracle; docs/accuracy.md has the measured ones. Except in
// move_local, a given front and up may be any finite vectors: they are made orthonormal first, as look_to does it and
// with its fallbacks.
#pragma once

#include "vantage/conventions.hpp"
#include "vantage/export.h"
#include "vantage/parallel.hpp"
#include "vantage/result.hpp"
#include "vantage/views.hpp"

namespace vantage {

/// Orthonormal axes. `right` is optional, and never read.
struct Basis {
  Out<Vec3> front, up, right = {};

  std::size_t size() const { return front.size(); }
  Basis slice(std::size_t first, std::size_t count) const {
    return {front.slice(first, count), up.slice(first, count), right.slice(first, count)};
  }
};

/// Sine and cosine, within 3e-7. NaN for an angle that is not finite.
VANTAGE_API Result sincos(In<float> angle, Out<float> sine, Out<float> cosine, ParallelFor = {});

/// Turns `rest` by yaw about up, pitch about the new right, then roll about the new front. Within 6e-7 at any pitch,
/// the poles included.
VANTAGE_API Result basis_from_euler(In<float> yaw, In<float> pitch, In<float> roll, Basis out, Axes rest,
                                    ParallelFor = {});

/// The angles from which basis_from_euler rebuilds this basis, at the poles too: exactly there yaw is 0 and roll holds
/// the whole turn. Pitch is from -pi / 2 to pi / 2 and within 6e-7; yaw and roll are from -pi to pi and within 6e-7 /
/// cos(pitch).
VANTAGE_API Result euler_from_basis(In<Vec3> front, In<Vec3> up, Out<float> yaw, Out<float> pitch, Out<float> roll,
                                    Axes rest, ParallelFor = {});

/// The yaw and pitch that look along a direction of any length, with the ranges and errors of euler_from_basis. Yaw is
/// 0 at a pole, and both are 0 for a zero direction.
VANTAGE_API Result euler_from_direction(In<Vec3> direction, Out<float> yaw, Out<float> pitch, Axes rest,
                                        ParallelFor = {});

/// Turns each basis, in place, about one of its own axes. A step is within 1e-6, and the basis stays orthonormal to
/// that after any number of them.
VANTAGE_API Result rotate_basis(Axis about, In<float> angle, Basis basis, Hand, ParallelFor = {});

/// Turns each basis, in place, by pitch about right, then yaw about up, then roll about front, all three being the axes
/// that it had before the call. About moving axes that is roll, yaw, pitch: not the order of basis_from_euler. A step
/// is within 1e-6, and the basis stays orthonormal to 1e-6 after any number of them.
VANTAGE_API Result steer(In<float> yaw, In<float> pitch, In<float> roll, Basis basis, Hand, ParallelFor = {});

/// Moves each position, in place, by x along its right, y along its up and z along its front. The axes are used as they
/// are; for orthonormal ones the result is within 3e-7 (|position| + |step|).
VANTAGE_API Result move_local(In<Vec3> front, In<Vec3> up, In<Vec3> right_up_front, Out<Vec3> position, Hand,
                              ParallelFor = {});

/// Swings each eye and its up, in place, around the target: by pitch about the camera's right, then by yaw about
/// world.up. Nothing is clamped at the poles. Up comes out unit, at the same angle to the view; one that is zero or
/// within 1e-6 of the view's line is replaced by look_at's. For coordinates up to 1e37, a step leaves up within 1e-6
/// and the eye within 1e-6 (|eye| + |target|). These errors add up, in the eye and in up's angle to the view (3e-5
/// after a million steps), which those of orbit_from_angles cannot.
VANTAGE_API Result orbit(In<Vec3> target, In<float> yaw, In<float> pitch, Out<Vec3> eye, Out<Vec3> up, Axes world,
                         ParallelFor = {});

/// The orbit camera without state: the basis of yaw and pitch, within 6e-7, and the eye `distance` behind the target,
/// within 6e-7 (|target| + distance). Every part of `basis` is optional here.
VANTAGE_API Result orbit_from_angles(In<Vec3> target, In<float> yaw, In<float> pitch, In<float> distance, Out<Vec3> eye,
                                     Basis basis, Axes rest, ParallelFor = {});

/// The matrix that takes model.front to front, model.up to up and the origin to position. It never scales. Within 6e-7.
VANTAGE_API Result matrix_from_basis(In<Vec3> position, In<Vec3> front, In<Vec3> up, Out<Mat4> local_to_world,
                                     Axes model, ParallelFor = {});

}  // namespace vantage
