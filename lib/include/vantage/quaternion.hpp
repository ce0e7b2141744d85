// Quaternions.
#pragma once

#include "vantage/orientation.hpp"

namespace vantage {

/// (axis sin(angle / 2), cos(angle / 2)), for an axis of any length.
VANTAGE_API Result quat_from_axis_angle(In<Vec3> axis, In<float> angle, Out<Quat> out, ParallelFor = {});

/// The rotation that takes `rest` to the basis that basis_from_euler gives.
VANTAGE_API Result quat_from_euler(In<float> yaw, In<float> pitch, In<float> roll, Out<Quat> out, Axes rest,
                                   ParallelFor = {});

/// The rotation in a matrix's upper 3x3, half turns included.
VANTAGE_API Result quat_from_matrix(In<Mat4> rotation, Out<Quat> out, ParallelFor = {});

/// The rotation matrix of a quaternion.
VANTAGE_API Result matrix_from_quat(In<Quat> q, Out<Mat4> out, ParallelFor = {});

/// The rotation that takes `rest` to this basis.
VANTAGE_API Result quat_from_basis(In<Vec3> front, In<Vec3> up, Out<Quat> out, Axes rest, ParallelFor = {});

/// `rest`, turned by q.
VANTAGE_API Result basis_from_quat(In<Quat> q, Basis out, Axes rest, ParallelFor = {});

/// The shortest turn that takes one direction to another, each of any length.
VANTAGE_API Result quat_between(In<Vec3> from, In<Vec3> to, Out<Quat> out, ParallelFor = {});

/// The Hamilton product: b is applied first.
VANTAGE_API Result multiply(In<Quat> a, In<Quat> b, Out<Quat> out, ParallelFor = {});

/// (-x, -y, -z, w): the inverse of a unit quaternion.
VANTAGE_API Result conjugate(In<Quat> q, Out<Quat> out, ParallelFor = {});

/// q at unit length.
VANTAGE_API Result normalize(In<Quat> q, Out<Quat> out, ParallelFor = {});

/// v, turned by a unit quaternion.
VANTAGE_API Result rotate(In<Quat> unit, In<Vec3> v, Out<Vec3> out, ParallelFor = {});

/// From a at t = 0 to b at t = 1, at constant speed by the shorter arc.
VANTAGE_API Result slerp(In<Quat> a, In<Quat> b, In<float> t, Out<Quat> out, ParallelFor = {});

/// The normalised linear blend, by the shorter arc.
VANTAGE_API Result nlerp(In<Quat> a, In<Quat> b, In<float> t, Out<Quat> out, ParallelFor = {});

}  // namespace vantage
