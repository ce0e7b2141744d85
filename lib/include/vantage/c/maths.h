/* Orientations, quaternions, matrices and cameras. Part of vantage/vantage.h.
 * Each call's comment gives the item type of each vantage_in, and after the semicolon that of each vantage_out. */
#pragma once

#include "vantage/c/types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* vec3 each. `right` is optional, and never read. */
typedef struct vantage_basis {
  vantage_out front, up, right;
} vantage_basis;

/* What vantage_euler_camera writes. Each is optional. */
typedef struct vantage_camera_outputs {
  vantage_basis basis;
  vantage_out view, projection, view_projection; /* mat4 */
  vantage_frustum* frusta;
  size_t frustum_count;
} vantage_camera_outputs;

/* Orientation: see vantage/orientation.hpp. */

/* float; float, float. */
VANTAGE_API vantage_result vantage_sincos(vantage_in angle, vantage_out sine, vantage_out cosine,
                                          const vantage_parallel_for* parallel);
/* float, float, float. */
VANTAGE_API vantage_result vantage_basis_from_euler(vantage_in yaw, vantage_in pitch, vantage_in roll,
                                                    vantage_basis out, vantage_axes rest,
                                                    const vantage_parallel_for* parallel);
/* vec3, vec3; float, float, float. */
VANTAGE_API vantage_result vantage_euler_from_basis(vantage_in front, vantage_in up, vantage_out yaw, vantage_out pitch,
                                                    vantage_out roll, vantage_axes rest,
                                                    const vantage_parallel_for* parallel);
/* vec3; float, float. */
VANTAGE_API vantage_result vantage_euler_from_direction(vantage_in direction, vantage_out yaw, vantage_out pitch,
                                                        vantage_axes rest, const vantage_parallel_for* parallel);
/* float. In place. */
VANTAGE_API vantage_result vantage_rotate_basis(vantage_axis about, vantage_in angle, vantage_basis basis,
                                                vantage_hand hand, const vantage_parallel_for* parallel);
/* float, float, float. In place. */
VANTAGE_API vantage_result vantage_steer(vantage_in yaw, vantage_in pitch, vantage_in roll, vantage_basis basis,
                                         vantage_hand hand, const vantage_parallel_for* parallel);
/* vec3, vec3, vec3; vec3, in place. */
VANTAGE_API vantage_result vantage_move_local(vantage_in front, vantage_in up, vantage_in right_up_front,
                                              vantage_out position, vantage_hand hand,
                                              const vantage_parallel_for* parallel);
/* vec3, float, float; vec3, vec3, in place. */
VANTAGE_API vantage_result vantage_orbit(vantage_in target, vantage_in yaw, vantage_in pitch, vantage_out eye,
                                         vantage_out up, vantage_axes world, const vantage_parallel_for* parallel);
/* vec3, float, float, float; vec3. */
VANTAGE_API vantage_result vantage_orbit_from_angles(vantage_in target, vantage_in yaw, vantage_in pitch,
                                                     vantage_in distance, vantage_out eye, vantage_basis basis,
                                                     vantage_axes rest, const vantage_parallel_for* parallel);
/* vec3, vec3, vec3; mat4. */
VANTAGE_API vantage_result vantage_matrix_from_basis(vantage_in position, vantage_in front, vantage_in up,
                                                     vantage_out local_to_world, vantage_axes model,
                                                     const vantage_parallel_for* parallel);

/* Quaternions: see vantage/quaternion.hpp. */

/* vec3, float; quat. */
VANTAGE_API vantage_result vantage_quat_from_axis_angle(vantage_in axis, vantage_in angle, vantage_out out,
                                                        const vantage_parallel_for* parallel);
/* float, float, float; quat. */
VANTAGE_API vantage_result vantage_quat_from_euler(vantage_in yaw, vantage_in pitch, vantage_in roll, vantage_out out,
                                                   vantage_axes rest, const vantage_parallel_for* parallel);
/* mat4; quat. */
VANTAGE_API vantage_result vantage_quat_from_matrix(vantage_in rotation, vantage_out out,
                                                    const vantage_parallel_for* parallel);
/* quat; mat4. */
VANTAGE_API vantage_result vantage_matrix_from_quat(vantage_in q, vantage_out out,
                                                    const vantage_parallel_for* parallel);
/* vec3, vec3; quat. */
VANTAGE_API vantage_result vantage_quat_from_basis(vantage_in front, vantage_in up, vantage_out out, vantage_axes rest,
                                                   const vantage_parallel_for* parallel);
/* quat. */
VANTAGE_API vantage_result vantage_basis_from_quat(vantage_in q, vantage_basis out, vantage_axes rest,
                                                   const vantage_parallel_for* parallel);
/* vec3, vec3; quat. */
VANTAGE_API vantage_result vantage_quat_between(vantage_in from, vantage_in to, vantage_out out,
                                                const vantage_parallel_for* parallel);
/* quat, quat; quat. b is applied first. */
VANTAGE_API vantage_result vantage_multiply_quats(vantage_in a, vantage_in b, vantage_out out,
                                                  const vantage_parallel_for* parallel);
/* quat; quat. */
VANTAGE_API vantage_result vantage_conjugate(vantage_in q, vantage_out out, const vantage_parallel_for* parallel);
/* quat; quat. */
VANTAGE_API vantage_result vantage_normalize(vantage_in q, vantage_out out, const vantage_parallel_for* parallel);
/* quat, vec3; vec3. */
VANTAGE_API vantage_result vantage_rotate(vantage_in unit, vantage_in v, vantage_out out,
                                          const vantage_parallel_for* parallel);
/* quat, quat, float; quat. */
VANTAGE_API vantage_result vantage_slerp(vantage_in a, vantage_in b, vantage_in t, vantage_out out,
                                         const vantage_parallel_for* parallel);
/* quat, quat, float; quat. */
VANTAGE_API vantage_result vantage_nlerp(vantage_in a, vantage_in b, vantage_in t, vantage_out out,
                                         const vantage_parallel_for* parallel);

/* Matrices: see vantage/matrix.hpp. */

/* vec3, quat, vec3; mat4. */
VANTAGE_API vantage_result vantage_matrix_from_trs(vantage_in translation, vantage_in rotation, vantage_in scale,
                                                   vantage_out out, const vantage_parallel_for* parallel);
/* mat4, mat4; mat4. b is applied first. */
VANTAGE_API vantage_result vantage_multiply_matrices(vantage_in a, vantage_in b, vantage_out out,
                                                     const vantage_parallel_for* parallel);
/* mat4, vec3; vec3. */
VANTAGE_API vantage_result vantage_transform_points(vantage_in matrix, vantage_in point, vantage_out out,
                                                    const vantage_parallel_for* parallel);
/* mat4, vec3; vec3. */
VANTAGE_API vantage_result vantage_transform_directions(vantage_in matrix, vantage_in direction, vantage_out out,
                                                        const vantage_parallel_for* parallel);
/* mat4, vec3; vec4. */
VANTAGE_API vantage_result vantage_project_points(vantage_in view_projection, vantage_in point, vantage_out clip,
                                                  const vantage_parallel_for* parallel);

/* Cameras: see vantage/camera.hpp. */

/* vec3, vec3, vec3; mat4. */
VANTAGE_API vantage_result vantage_look_at(vantage_in eye, vantage_in target, vantage_in up, vantage_out view,
                                           vantage_hand hand, const vantage_parallel_for* parallel);
/* vec3, vec3, vec3; mat4. */
VANTAGE_API vantage_result vantage_look_to(vantage_in eye, vantage_in front, vantage_in up, vantage_out view,
                                           vantage_hand hand, const vantage_parallel_for* parallel);
/* vec3, vec3, vec3; mat4. */
VANTAGE_API vantage_result vantage_look_at_inverse(vantage_in eye, vantage_in target, vantage_in up,
                                                   vantage_out camera_to_world, vantage_hand hand,
                                                   const vantage_parallel_for* parallel);
/* vec3, vec3, vec3; mat4. */
VANTAGE_API vantage_result vantage_look_to_inverse(vantage_in eye, vantage_in front, vantage_in up,
                                                   vantage_out camera_to_world, vantage_hand hand,
                                                   const vantage_parallel_for* parallel);
/* lens; mat4. */
VANTAGE_API vantage_result vantage_perspective(vantage_in lens, vantage_out projection, vantage_clip clip,
                                               const vantage_parallel_for* parallel);
/* view_box; mat4. */
VANTAGE_API vantage_result vantage_off_center(vantage_in box, vantage_out projection, vantage_clip clip,
                                              const vantage_parallel_for* parallel);
/* view_box; mat4. */
VANTAGE_API vantage_result vantage_orthographic(vantage_in box, vantage_out projection, vantage_clip clip,
                                                const vantage_parallel_for* parallel);
/* vec3, float, float, float, lens. */
VANTAGE_API vantage_result vantage_euler_camera(vantage_in position, vantage_in yaw, vantage_in pitch, vantage_in roll,
                                                vantage_in lens, vantage_camera_outputs out, vantage_axes rest,
                                                vantage_clip clip, const vantage_parallel_for* parallel);

#ifdef __cplusplus
}
#endif
