// Quaternions.
//
// Errors are the largest in any component against a float64 oracle; docs/accuracy.md has the measured ones. Angles up
// to 1e4 keep that accuracy, and larger ones still give unit results. "Any length" is any finite one, tiny or huge.
#pragma once

#include "vantage/orientation.hpp"

namespace vantage {

/// (axis sin(angle / 2), cos(angle / 2)), for an axis of any length. Within 6e-7. A zero axis gives the identity.
VANTAGE_API Result quat_from_axis_angle(In<Vec3> axis, In<float> angle, Out<Quat> out, ParallelFor = {});

/// The rotation that takes `rest` to the basis that basis_from_euler gives. Within 6e-7; w may be negative.
VANTAGE_API Result quat_from_euler(In<float> yaw, In<float> pitch, In<float> roll, Out<Quat> out, Axes rest,
                                   ParallelFor = {});

/// The rotation in a matrix's upper 3x3, half turns included, with w >= 0. Within 6e-7. Only the Z and Y columns count,
/// made orthonormal as look_to does with -Z and Y: so scale is dropped, a mirror is taken to be along X, and zeros give
/// the identity.
VANTAGE_API Result quat_from_matrix(In<Mat4> rotation, Out<Quat> out, ParallelFor = {});

/// The rotation matrix of a quaternion of any length. Within 6e-7. Zero gives the identity.
VANTAGE_API Result matrix_from_quat(In<Quat> q, Out<Mat4> out, ParallelFor = {});

/// The rotation that takes `rest` to this basis, with w >= 0. Within 6e-7, for any front and up, by look_to's
/// fallbacks.
VANTAGE_API Result quat_from_basis(In<Vec3> front, In<Vec3> up, Out<Quat> out, Axes rest, ParallelFor = {});

/// `rest`, turned by a quaternion of any length. Within 6e-7. Zero gives `rest`.
VANTAGE_API Result basis_from_quat(In<Quat> q, Basis out, Axes rest, ParallelFor = {});

/// The shortest turn that takes one direction to another, each of any length. Within 3e-7, however nearly opposite they
/// are. Exact opposites give a half turn about from x Y, or from x Z within 30 degrees of the Y axis. A zero direction
/// gives the identity.
VANTAGE_API Result quat_between(In<Vec3> from, In<Vec3> to, Out<Quat> out, ParallelFor = {});

/// The Hamilton product: b is applied first. Within 3e-7 |a| |b|, and not normalised.
VANTAGE_API Result multiply(In<Quat> a, In<Quat> b, Out<Quat> out, ParallelFor = {});

/// (-x, -y, -z, w), exactly: the inverse of a unit quaternion.
VANTAGE_API Result conjugate(In<Quat> q, Out<Quat> out, ParallelFor = {});

/// A quaternion of any length, made unit. Within 3e-7. Zero gives the identity.
VANTAGE_API Result normalize(In<Quat> q, Out<Quat> out, ParallelFor = {});

/// v, turned by a unit quaternion. Within 6e-7 |v|. It is not normalised: its length squared scales how far v moves.
VANTAGE_API Result rotate(In<Quat> unit, In<Vec3> v, Out<Vec3> out, ParallelFor = {});

/// From a at t = 0 to b at t = 1, at constant speed by the shorter arc, which may end at -b. For unit a and b, equal
/// ones too, it is within 6e-7 and exact at the ends. Any other t goes on round the circle, with an error that grows as
/// t cubed. Nothing is normalised, so errors in the inputs' lengths pass through.
VANTAGE_API Result slerp(In<Quat> a, In<Quat> b, In<float> t, Out<Quat> out, ParallelFor = {});

/// The normalised linear blend, by the shorter arc. Within 3e-7 for unit a and b and t from 0 to 1. Other finite blends
/// are unit too, and a zero one is the identity.
VANTAGE_API Result nlerp(In<Quat> a, In<Quat> b, In<float> t, Out<Quat> out, ParallelFor = {});

}  // namespace vantage
