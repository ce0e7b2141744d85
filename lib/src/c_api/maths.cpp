#include "vantage/c/maths.h"

#include "c_api/convert.hpp"

using namespace vantage;
using c_api::call;

// These pick one of the overloads.
template <class T>
using Product = Result (*)(In<T>, In<T>, Out<T>, ParallelFor);
using Aim = Result (*)(In<Vec3>, In<Vec3>, In<Vec3>, Out<Mat4>, Hand, ParallelFor);

vantage_result vantage_sincos(vantage_in angle, vantage_out sine, vantage_out cosine,
                              const vantage_parallel_for* parallel) {
  return call(sincos, angle, sine, cosine, parallel);
}

vantage_result vantage_basis_from_euler(vantage_in yaw, vantage_in pitch, vantage_in roll, vantage_basis out,
                                        vantage_axes rest, const vantage_parallel_for* parallel) {
  return call(basis_from_euler, yaw, pitch, roll, out, rest, parallel);
}

vantage_result vantage_euler_from_basis(vantage_in front, vantage_in up, vantage_out yaw, vantage_out pitch,
                                        vantage_out roll, vantage_axes rest, const vantage_parallel_for* parallel) {
  return call(euler_from_basis, front, up, yaw, pitch, roll, rest, parallel);
}

vantage_result vantage_euler_from_direction(vantage_in direction, vantage_out yaw, vantage_out pitch, vantage_axes rest,
                                            const vantage_parallel_for* parallel) {
  return call(euler_from_direction, direction, yaw, pitch, rest, parallel);
}

vantage_result vantage_rotate_basis(vantage_axis about, vantage_in angle, vantage_basis basis, vantage_hand hand,
                                    const vantage_parallel_for* parallel) {
  return call(rotate_basis, about, angle, basis, hand, parallel);
}

vantage_result vantage_steer(vantage_in yaw, vantage_in pitch, vantage_in roll, vantage_basis basis, vantage_hand hand,
                             const vantage_parallel_for* parallel) {
  return call(steer, yaw, pitch, roll, basis, hand, parallel);
}

vantage_result vantage_move_local(vantage_in front, vantage_in up, vantage_in right_up_front, vantage_out position,
                                  vantage_hand hand, const vantage_parallel_for* parallel) {
  return call(move_local, front, up, right_up_front, position, hand, parallel);
}

vantage_result vantage_orbit(vantage_in target, vantage_in yaw, vantage_in pitch, vantage_out eye, vantage_out up,
                             vantage_axes world, const vantage_parallel_for* parallel) {
  return call(orbit, target, yaw, pitch, eye, up, world, parallel);
}

vantage_result vantage_orbit_from_angles(vantage_in target, vantage_in yaw, vantage_in pitch, vantage_in distance,
                                         vantage_out eye, vantage_basis basis, vantage_axes rest,
                                         const vantage_parallel_for* parallel) {
  return call(orbit_from_angles, target, yaw, pitch, distance, eye, basis, rest, parallel);
}

vantage_result vantage_matrix_from_basis(vantage_in position, vantage_in front, vantage_in up,
                                         vantage_out local_to_world, vantage_axes model,
                                         const vantage_parallel_for* parallel) {
  return call(matrix_from_basis, position, front, up, local_to_world, model, parallel);
}

vantage_result vantage_quat_from_axis_angle(vantage_in axis, vantage_in angle, vantage_out out,
                                            const vantage_parallel_for* parallel) {
  return call(quat_from_axis_angle, axis, angle, out, parallel);
}

vantage_result vantage_quat_from_euler(vantage_in yaw, vantage_in pitch, vantage_in roll, vantage_out out,
                                       vantage_axes rest, const vantage_parallel_for* parallel) {
  return call(quat_from_euler, yaw, pitch, roll, out, rest, parallel);
}

vantage_result vantage_quat_from_matrix(vantage_in rotation, vantage_out out, const vantage_parallel_for* parallel) {
  return call(quat_from_matrix, rotation, out, parallel);
}

vantage_result vantage_matrix_from_quat(vantage_in q, vantage_out out, const vantage_parallel_for* parallel) {
  return call(matrix_from_quat, q, out, parallel);
}

vantage_result vantage_quat_from_basis(vantage_in front, vantage_in up, vantage_out out, vantage_axes rest,
                                       const vantage_parallel_for* parallel) {
  return call(quat_from_basis, front, up, out, rest, parallel);
}

vantage_result vantage_basis_from_quat(vantage_in q, vantage_basis out, vantage_axes rest,
                                       const vantage_parallel_for* parallel) {
  return call(basis_from_quat, q, out, rest, parallel);
}

vantage_result vantage_quat_between(vantage_in from, vantage_in to, vantage_out out,
                                    const vantage_parallel_for* parallel) {
  return call(quat_between, from, to, out, parallel);
}

vantage_result vantage_multiply_quats(vantage_in a, vantage_in b, vantage_out out,
                                      const vantage_parallel_for* parallel) {
  return call(Product<Quat>{multiply}, a, b, out, parallel);
}

vantage_result vantage_conjugate(vantage_in q, vantage_out out, const vantage_parallel_for* parallel) {
  return call(conjugate, q, out, parallel);
}

vantage_result vantage_normalize(vantage_in q, vantage_out out, const vantage_parallel_for* parallel) {
  return call(normalize, q, out, parallel);
}

vantage_result vantage_rotate(vantage_in unit, vantage_in v, vantage_out out, const vantage_parallel_for* parallel) {
  return call(rotate, unit, v, out, parallel);
}

vantage_result vantage_slerp(vantage_in a, vantage_in b, vantage_in t, vantage_out out,
                             const vantage_parallel_for* parallel) {
  return call(slerp, a, b, t, out, parallel);
}

vantage_result vantage_nlerp(vantage_in a, vantage_in b, vantage_in t, vantage_out out,
                             const vantage_parallel_for* parallel) {
  return call(nlerp, a, b, t, out, parallel);
}

vantage_result vantage_matrix_from_trs(vantage_in translation, vantage_in rotation, vantage_in scale, vantage_out out,
                                       const vantage_parallel_for* parallel) {
  return call(matrix_from_trs, translation, rotation, scale, out, parallel);
}

vantage_result vantage_multiply_matrices(vantage_in a, vantage_in b, vantage_out out,
                                         const vantage_parallel_for* parallel) {
  return call(Product<Mat4>{multiply}, a, b, out, parallel);
}

vantage_result vantage_transform_points(vantage_in matrix, vantage_in point, vantage_out out,
                                        const vantage_parallel_for* parallel) {
  return call(transform_points, matrix, point, out, parallel);
}

vantage_result vantage_transform_directions(vantage_in matrix, vantage_in direction, vantage_out out,
                                            const vantage_parallel_for* parallel) {
  return call(transform_directions, matrix, direction, out, parallel);
}

vantage_result vantage_project_points(vantage_in view_projection, vantage_in point, vantage_out clip,
                                      const vantage_parallel_for* parallel) {
  return call(project_points, view_projection, point, clip, parallel);
}

vantage_result vantage_look_at(vantage_in eye, vantage_in target, vantage_in up, vantage_out view, vantage_hand hand,
                               const vantage_parallel_for* parallel) {
  return call(Aim{look_at}, eye, target, up, view, hand, parallel);
}

vantage_result vantage_look_to(vantage_in eye, vantage_in front, vantage_in up, vantage_out view, vantage_hand hand,
                               const vantage_parallel_for* parallel) {
  return call(Aim{look_to}, eye, front, up, view, hand, parallel);
}

vantage_result vantage_look_at_inverse(vantage_in eye, vantage_in target, vantage_in up, vantage_out camera_to_world,
                                       vantage_hand hand, const vantage_parallel_for* parallel) {
  return call(Aim{look_at_inverse}, eye, target, up, camera_to_world, hand, parallel);
}

vantage_result vantage_look_to_inverse(vantage_in eye, vantage_in front, vantage_in up, vantage_out camera_to_world,
                                       vantage_hand hand, const vantage_parallel_for* parallel) {
  return call(Aim{look_to_inverse}, eye, front, up, camera_to_world, hand, parallel);
}

vantage_result vantage_perspective(vantage_in lens, vantage_out projection, vantage_clip clip,
                                   const vantage_parallel_for* parallel) {
  return call(perspective, lens, projection, clip, parallel);
}

vantage_result vantage_off_center(vantage_in box, vantage_out projection, vantage_clip clip,
                                  const vantage_parallel_for* parallel) {
  return call(off_center, box, projection, clip, parallel);
}

vantage_result vantage_orthographic(vantage_in box, vantage_out projection, vantage_clip clip,
                                    const vantage_parallel_for* parallel) {
  return call(orthographic, box, projection, clip, parallel);
}

vantage_result vantage_euler_camera(vantage_in position, vantage_in yaw, vantage_in pitch, vantage_in roll,
                                    vantage_in lens, vantage_camera_outputs out, vantage_axes rest, vantage_clip clip,
                                    const vantage_parallel_for* parallel) {
  return call(euler_camera, position, yaw, pitch, roll, lens, out, rest, clip, parallel);
}
