// View and projection matrices.
#pragma once

#include <span>

#include "vantage/frustum.hpp"
#include "vantage/orientation.hpp"

namespace vantage {

/// The world-to-view matrix of a camera at `eye` that faces `target`. `up` may have any length and need not be
/// perpendicular to the view. The axes are orthonormal and within 1e-6 of exact for any finite input, by these
/// fallbacks: with no direction the camera faces -Z; with `up` zero or along the view, up is +Y, or +Z if the view is
/// within 30 degrees of the Y axis.
VANTAGE_API Result look_at(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> view, Hand, ParallelFor = {});
VANTAGE_API Result look_at(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> view, Clip, ParallelFor = {});

/// As look_at, from a direction of any length. Far from the origin, eye + front would lose that direction.
VANTAGE_API Result look_to(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> view, Hand, ParallelFor = {});
VANTAGE_API Result look_to(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> view, Clip, ParallelFor = {});

/// The inverse of look_at's matrix.
VANTAGE_API Result look_at_inverse(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> camera_to_world, Hand,
                                   ParallelFor = {});

/// The inverse of look_to's matrix.
VANTAGE_API Result look_to_inverse(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> camera_to_world, Hand,
                                   ParallelFor = {});

/// A symmetric perspective projection. A bad Lens gives a matrix of NaN.
VANTAGE_API Result perspective(In<Lens> lens, Out<Mat4> projection, Clip, ParallelFor = {});

/// An off-centre perspective projection. A bad ViewBox gives a matrix of NaN.
VANTAGE_API Result off_center(In<ViewBox> box, Out<Mat4> projection, Clip, ParallelFor = {});

/// An orthographic projection. A bad ViewBox, or an infinite one, gives a matrix of NaN.
VANTAGE_API Result orthographic(In<ViewBox> box, Out<Mat4> projection, Clip, ParallelFor = {});

/// What euler_camera writes. Each is optional.
struct CameraOutputs {
  Basis basis = {};
  Out<Mat4> view = {}, projection = {}, view_projection = {};
  std::span<Frustum> frusta = {};
};

/// basis_from_euler, look_to, perspective, multiply and frusta in one pass over memory. rest.hand must be clip.hand.
VANTAGE_API Result euler_camera(In<Vec3> position, In<float> yaw, In<float> pitch, In<float> roll, In<Lens> lens,
                                const CameraOutputs& out, Axes rest, Clip, ParallelFor = {});

}  // namespace vantage
