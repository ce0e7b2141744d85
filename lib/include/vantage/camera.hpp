// View and projection matrices.
//
// Errors are the largest in any element against a float64 oracle; docs/accuracy.md has the measured ones. For a
// projection they are relative to the element's size, or to 1 if that is larger.
#pragma once

#include <span>

#include "vantage/frustum.hpp"
#include "vantage/orientation.hpp"

namespace vantage {

/// The world-to-view matrix of a camera at `eye` that faces `target`: look_to, with target - eye rounded to float as
/// the front. That rounding can turn the front by 6e-8, and the other axes by 6e-8 over the sine of the angle between
/// up and the view.
VANTAGE_API Result look_at(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> view, Hand, ParallelFor = {});
VANTAGE_API Result look_at(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> view, Clip, ParallelFor = {});

/// The world-to-view matrix of a camera at `eye` that faces along `front`. Far from the origin, eye + front would lose
/// that direction. `front` and `up` may have any finite length and need not be perpendicular. The axes are orthonormal
/// and within 6e-7, and the translation within 6e-7 |eye|, by these fallbacks: with no direction the camera faces -Z;
/// with `up` zero or along the view, up is +Y, or +Z if the view is within 30 degrees of the Y axis.
VANTAGE_API Result look_to(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> view, Hand, ParallelFor = {});
VANTAGE_API Result look_to(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> view, Clip, ParallelFor = {});

/// The inverse of look_at's matrix: the same axes and fallbacks, and exactly `eye` as the translation.
VANTAGE_API Result look_at_inverse(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> camera_to_world, Hand,
                                   ParallelFor = {});

/// The inverse of look_to's matrix, likewise.
VANTAGE_API Result look_to_inverse(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> camera_to_world, Hand,
                                   ParallelFor = {});

/// A symmetric perspective projection, within 6e-7. A bad Lens gives a matrix of NaN.
VANTAGE_API Result perspective(In<Lens> lens, Out<Mat4> projection, Clip, ParallelFor = {});

/// An off-centre perspective projection, within 3e-7. A bad ViewBox gives a matrix of NaN.
VANTAGE_API Result off_center(In<ViewBox> box, Out<Mat4> projection, Clip, ParallelFor = {});

/// An orthographic projection, within 3e-7. A bad ViewBox, or an infinite one, gives a matrix of NaN.
VANTAGE_API Result orthographic(In<ViewBox> box, Out<Mat4> projection, Clip, ParallelFor = {});

/// What euler_camera writes. Each is optional.
struct CameraOutputs {
  Basis basis = {};
  Out<Mat4> view = {}, projection = {}, view_projection = {};
  std::span<Frustum> frusta = {};
};

/// basis_from_euler, look_to, perspective, multiply and frusta in one pass over memory. rest.hand must be clip.hand.
/// The matrices are within 1e-6, relative to a row's length and in the last column also to |position|. The frusta are
/// exactly those that frusta() gives for the basis. A bad Lens spoils all but the basis and the view.
VANTAGE_API Result euler_camera(In<Vec3> position, In<float> yaw, In<float> pitch, In<float> roll, In<Lens> lens,
                                const CameraOutputs& out, Axes rest, Clip, ParallelFor = {});

}  // namespace vantage
