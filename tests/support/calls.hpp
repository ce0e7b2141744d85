// Every call that maps items to items. A line here gives a call all the tests of tests/kernels/table_test.cpp.
#pragma once

#include "reference/matrix.hpp"
#include "support/call.hpp"
#include "vantage/matrix.hpp"
#include "vantage/quaternion.hpp"

namespace vantage::test {

inline std::vector<Call> map_calls() {
  using enum Domain;
  namespace ref = reference;
  // Overloads have to be picked by their type.
  using Look = Result (*)(In<Vec3>, In<Vec3>, In<Vec3>, Out<Mat4>, Hand, ParallelFor);
  using QuatProduct = Result (*)(In<Quat>, In<Quat>, Out<Quat>, ParallelFor);
  using MatrixProduct = Result (*)(In<Mat4>, In<Mat4>, Out<Mat4>, ParallelFor);
  using Sincos = Result (*)(In<float>, Out<float>, Out<float>, ParallelFor);

  // clang-format off
  return {
    call<Sincos{vantage::sincos}, ref::sincos<double>>("sincos", {angle, number, number}, 3e-7),
    call<basis_from_euler, ref::basis_from_euler<double>>("basis_from_euler", {angle, angle, angle, unit, unit, unit}, 6e-7),
    call<euler_from_basis, ref::euler_from_basis<double>>("euler_from_basis", {front, up, heading, angle, heading}, 6e-7),
    call<euler_from_direction, ref::euler_from_direction<double>>("euler_from_direction", {direction, heading, angle}, 6e-7),
    call<rotate_basis, ref::rotate_basis<double>>("rotate_basis", {angle, front, up, unit}, 1e-6, {1, 2, 0}),
    call<steer, ref::steer<double>>("steer", {angle, angle, angle, front, up, unit}, 1e-6, {0, 1, 2, 3, 4}),
    call<move_local, ref::move_local<double>>("move_local", {unit, normal, point, point}, 3e-7, {0, 1, 2, 3}),
    call<orbit, ref::orbit<double>>("orbit", {point, angle, angle, target, direction}, 1e-6, {0, 3, 4, 1, 2}),
    call<orbit_from_angles, ref::orbit_from_angles<double>>("orbit_from_angles", {point, angle, angle, distance, point, unit, unit, unit}, 6e-7, {1, 2, 0, 3}),
    call<matrix_from_basis, ref::matrix_from_basis<double>>("matrix_from_basis", {point, front, up, transform}, 6e-7, {1, 2, 0}),

    call<Look{look_at}, ref::look_at<double>>("look_at", {point, target, direction, transform}, 6e-7, {0, 1, 2, 0}),
    call<Look{look_to}, ref::look_to<double>>("look_to", {point, direction, direction, transform}, 6e-7, {1, 2, 0}),
    call<look_at_inverse, ref::look_at_inverse<double>>("look_at_inverse", {point, target, direction, transform}, 6e-7, {0, 1, 2, 0}),
    call<look_to_inverse, ref::look_to_inverse<double>>("look_to_inverse", {point, direction, direction, transform}, 6e-7, {1, 2, 0}),
    call<perspective, ref::perspective<double>>("perspective", {lens, projection}, 6e-7),
    call<off_center, ref::off_center<double>>("off_center", {box, projection}, 3e-7),
    call<vantage::orthographic, ref::orthographic<double>>("orthographic", {box, orthographic}, 3e-7),
    call<euler_camera, ref::euler_camera<double>>("euler_camera", {point, angle, angle, angle, lens, unit, unit, unit, transform, projection, view_projection}, 1e-6, {1, 2, 3, 0, 4}),

    call<quat_from_axis_angle, ref::quat_from_axis_angle<double>>("quat_from_axis_angle", {direction, angle, quat}, 6e-7),
    call<quat_from_euler, ref::quat_from_euler<double>>("quat_from_euler", {angle, angle, angle, quat}, 6e-7),
    call<quat_from_matrix, ref::quat_from_matrix<double>>("quat_from_matrix", {transform, rotation}, 6e-7),
    call<matrix_from_quat, ref::matrix_from_quat<double>>("matrix_from_quat", {any_quat, transform}, 6e-7),
    call<quat_from_basis, ref::quat_from_basis<double>>("quat_from_basis", {front, up, rotation}, 6e-7),
    call<basis_from_quat, ref::basis_from_quat<double>>("basis_from_quat", {any_quat, unit, unit, unit}, 6e-7),
    call<quat_between, ref::quat_between<double>>("quat_between", {direction, direction, quat}, 3e-7),
    call<QuatProduct{multiply}, ref::multiply_quats<double>>("multiply_quats", {quat, quat, quat}, 3e-7),
    call<conjugate, ref::conjugate<double>>("conjugate", {any_quat, quat}, 0),
    call<normalize, ref::normalize<double>>("normalize", {any_quat, quat}, 3e-7),
    call<rotate, ref::rotate<double>>("rotate", {quat, point, point}, 6e-7),
    call<slerp, ref::slerp<double>>("slerp", {quat, quat, fraction, quat}, 6e-7, {0, 1, 2, 0, 1}),
    call<nlerp, ref::nlerp<double>>("nlerp", {quat, quat, fraction, quat}, 3e-7),

    call<matrix_from_trs, ref::matrix_from_trs<double>>("matrix_from_trs", {point, any_quat, factors, transform}, 6e-7, {1, 0, 2}),
    call<MatrixProduct{multiply}, ref::multiply_matrices<double>>("multiply_matrices", {matrix, matrix, matrix}, 6e-7),
    call<transform_points, ref::transform_points<double>>("transform_points", {matrix, point, point}, 6e-7),
    call<transform_directions, ref::transform_directions<double>>("transform_directions", {matrix, point, point}, 6e-7),
    call<project_points, ref::project_points<double>>("project_points", {matrix, point, point}, 6e-7),
  };
  // clang-format on
}

}  // namespace vantage::test
