// The map calls in GLM: right-handed, facing -Z with +Y up, and with OpenGL's clip space. Where GLM has no such call,
// or a slow one, this is the short formula that its users write. Bases and quaternions are trusted to be unit.
#define GLM_ENABLE_EXPERIMENTAL
#define GLM_FORCE_INLINE
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtx/euler_angles.hpp>
#include <glm/gtx/quaternion.hpp>

#include "peers/map_loops.hpp"

namespace vantage::peers {
namespace {

using glm::mat3, glm::mat4, glm::quat, glm::vec3, glm::vec4;
using Number = const float&;
using Vec = const vec3&;
using Quat = const quat&;
using Mat = const mat4&;
using Lens = const vec4&;

struct ViewBox {
  float left, right, bottom, top, near_z, far_z;
};

/// Left, right, bottom, top, near and far, with unit normals that point inwards.
struct Planes {
  vec4 of[6];
};

// Orientation

void sincos(Number angle, float& sine, float& cosine) {
  sine = glm::sin(angle);
  cosine = glm::cos(angle);
}

void basis_of(const mat3& turn, vec3& front, vec3& up, vec3& right) {
  front = -turn[2];
  up = turn[1];
  right = turn[0];
}

void basis_from_euler(Number yaw, Number pitch, Number roll, vec3& front, vec3& up, vec3& right) {
  basis_of(mat3(glm::yawPitchRoll(yaw, pitch, -roll)), front, up, right);
}

void euler_from_basis(Vec front, Vec up, float& yaw, float& pitch, float& roll) {
  yaw = glm::atan(-front.x, -front.z);
  pitch = glm::asin(front.y);
  roll = glm::atan(-glm::cross(front, up).y, up.y);
}

void euler_from_direction(Vec direction, float& yaw, float& pitch) {
  yaw = glm::atan(-direction.x, -direction.z);
  pitch = glm::asin(glm::normalize(direction).y);
}

/// About right.
void rotate_basis(Number angle, vec3& front, vec3& up) {
  const float sine = glm::sin(angle), cosine = glm::cos(angle);
  const vec3 before = front;
  front = cosine * before + sine * up;
  up = cosine * up - sine * before;
}

void steer(Number yaw, Number pitch, Number roll, vec3& front, vec3& up, vec3& right) {
  const mat3 turn = mat3(glm::cross(front, up), up, -front) * mat3(glm::eulerAngleZYX(-roll, yaw, pitch));
  front = glm::normalize(-turn[2]);
  right = glm::normalize(glm::cross(front, turn[1]));
  up = glm::cross(right, front);
}

void move_local(Vec front, Vec up, Vec step, vec3& position) {
  position += glm::cross(front, up) * step.x + up * step.y + front * step.z;
}

void orbit(Vec target, Number yaw, Number pitch, vec3& eye, vec3& up) {
  const vec3 arm = eye - target;
  const quat turn = glm::angleAxis(yaw, vec3(0, 1, 0)) * glm::angleAxis(pitch, glm::normalize(glm::cross(up, arm)));
  eye = target + turn * arm;
  up = turn * up;
}

void orbit_from_angles(Vec target, Number yaw, Number pitch, Number distance, vec3& eye, vec3& front, vec3& up,
                       vec3& right) {
  basis_of(mat3(glm::eulerAngleYX(yaw, pitch)), front, up, right);
  eye = target - front * distance;
}

mat4 affine(vec3 x, vec3 y, vec3 z, vec3 position) { return {vec4(x, 0), vec4(y, 0), vec4(z, 0), vec4(position, 1)}; }

void matrix_from_basis(Vec position, Vec front, Vec up, mat4& out) {
  out = affine(glm::cross(front, up), up, -front, position);
}

// Quaternions

void quat_from_axis_angle(Vec axis, Number angle, quat& out) { out = glm::angleAxis(angle, glm::normalize(axis)); }

void quat_from_euler(Number yaw, Number pitch, Number roll, quat& out) {
  // GLM's own order is Z Y X, so its axes are renamed.
  const quat q(vec3(-roll, pitch, yaw));
  out = quat(q.w, q.y, q.z, q.x);
}

void quat_from_matrix(Mat rotation, quat& out) { out = glm::quat_cast(rotation); }
void matrix_from_quat(Quat q, mat4& out) { out = glm::mat4_cast(q); }
void quat_from_basis(Vec front, Vec up, quat& out) { out = glm::quat_cast(mat3(glm::cross(front, up), up, -front)); }
void basis_from_quat(Quat q, vec3& front, vec3& up, vec3& right) { basis_of(glm::mat3_cast(q), front, up, right); }

void quat_between(Vec from, Vec to, quat& out) {
  const quat halfway(glm::sqrt(glm::length2(from) * glm::length2(to)) + glm::dot(from, to), glm::cross(from, to));
  out = halfway * glm::inversesqrt(glm::dot(halfway, halfway));
}

void multiply_quats(Quat a, Quat b, quat& out) { out = a * b; }
void conjugate(Quat q, quat& out) { out = glm::conjugate(q); }
// glm::normalize branches on zero, which keeps a loop from being vectorised.
void normalize(Quat q, quat& out) { out = q * glm::inversesqrt(glm::dot(q, q)); }
void rotate(Quat q, Vec v, vec3& out) { out = q * v; }
void slerp(Quat a, Quat b, Number t, quat& out) { out = glm::slerp(a, b, t); }
void nlerp(Quat a, Quat b, Number t, quat& out) { normalize(a * (1 - t) + b * std::copysign(t, glm::dot(a, b)), out); }

// Matrices

void matrix_from_trs(Vec translation, Quat rotation, Vec scale, mat4& out) {
  const mat3 turn = glm::mat3_cast(rotation);
  out = affine(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z, translation);
}

void multiply_matrices(Mat a, Mat b, mat4& out) { out = a * b; }
void transform_points(Mat matrix, Vec point, vec3& out) { out = vec3(matrix * vec4(point, 1)); }
void transform_directions(Mat matrix, Vec direction, vec3& out) { out = mat3(matrix) * direction; }
void project_points(Mat matrix, Vec point, vec4& out) { out = matrix * vec4(point, 1); }

// Cameras

/// Columns right, up and back.
mat3 frame_of(vec3 front, vec3 up) {
  const vec3 ahead = glm::normalize(front), right = glm::normalize(glm::cross(ahead, up));
  return {right, glm::cross(right, ahead), -ahead};
}

mat4 view_of(const mat3& frame, vec3 eye) {
  const mat3 back = glm::transpose(frame);
  return affine(back[0], back[1], back[2], -(back * eye));
}

void look_at(Vec eye, Vec target, Vec up, mat4& view) { view = glm::lookAtRH(eye, target, up); }
void look_to(Vec eye, Vec front, Vec up, mat4& view) { view = view_of(frame_of(front, up), eye); }

void look_to_inverse(Vec eye, Vec front, Vec up, mat4& out) {
  const mat3 frame = frame_of(front, up);
  out = affine(frame[0], frame[1], frame[2], eye);
}

void look_at_inverse(Vec eye, Vec target, Vec up, mat4& out) { look_to_inverse(eye, target - eye, up, out); }
void perspective(Lens lens, mat4& out) { out = glm::perspectiveRH_NO(lens.x, lens.y, lens.z, lens.w); }
void off_center(const ViewBox& b, mat4& out) {
  out = glm::frustumRH_NO(b.left, b.right, b.bottom, b.top, b.near_z, b.far_z);
}
void orthographic(const ViewBox& b, mat4& out) {
  out = glm::orthoRH_NO(b.left, b.right, b.bottom, b.top, b.near_z, b.far_z);
}

// Frusta

template <bool Perspective>
Planes planes_of(const mat3& frame, vec3 eye, const ViewBox& box) {
  const auto plane = [&](vec3 normal, float offset) { return vec4(normal, offset - glm::dot(normal, eye)); };
  const auto side = [&](vec3 inwards, float reach) {
    if constexpr (!Perspective) return plane(inwards, reach);
    return plane((inwards * box.near_z - frame[2] * reach) * glm::inversesqrt(box.near_z * box.near_z + reach * reach),
                 0);
  };
  return {{side(frame[0], -box.left), side(-frame[0], box.right), side(frame[1], -box.bottom), side(-frame[1], box.top),
           plane(-frame[2], -box.near_z), plane(frame[2], box.far_z)}};
}

ViewBox box_of(Lens lens) {
  const float top = glm::tan(lens.x / 2) * lens.z, right = top * lens.y;
  return {-right, right, -top, top, lens.z, lens.w};
}

template <bool Perspective>
void frusta_of_box(Vec eye, Vec front, Vec up, const ViewBox& box, Planes& out) {
  out = planes_of<Perspective>(frame_of(front, up), eye, box);
}

void frusta(Vec eye, Vec front, Vec up, Lens lens, Planes& out) {
  frusta_of_box<true>(eye, front, up, box_of(lens), out);
}
void frusta_look_at(Vec eye, Vec target, Vec up, Lens lens, Planes& out) { frusta(eye, target - eye, up, lens, out); }

void frusta_from_matrices(Mat view_projection, Planes& out) {
  const mat4 rows = glm::transpose(view_projection);
  for (int side = 0; side < 6; ++side) {
    const vec4 plane = side % 2 == 0 ? rows[3] + rows[side / 2] : rows[3] - rows[side / 2];
    out.of[side] = plane * glm::inversesqrt(glm::length2(vec3(plane)));
  }
}

void euler_camera(Vec position, Number yaw, Number pitch, Number roll, Lens lens, vec3& front, vec3& up, vec3& right,
                  mat4& view, mat4& projection, mat4& view_projection, Planes& planes) {
  const mat3 frame(glm::yawPitchRoll(yaw, pitch, -roll));
  basis_of(frame, front, up, right);
  view = view_of(frame, position);
  perspective(lens, projection);
  view_projection = projection * view;
  planes = planes_of<true>(frame, position, box_of(lens));
}

// World bounds

/// By the longest column, which is wrong under shear. The cases have none.
void world_spheres(Vec center, Number radius, Mat m, vec3& out_center, float& out_radius) {
  transform_points(m, center, out_center);
  out_radius = radius * glm::sqrt(glm::max(glm::length2(vec3(m[0])),
                                           glm::max(glm::length2(vec3(m[1])), glm::length2(vec3(m[2])))));
}

void world_boxes(Vec min, Vec max, Mat m, vec3& out_min, vec3& out_max) {
  const vec3 center(m * vec4(0.5F * (min + max), 1));
  const auto magnitudes = [](vec4 v) { return vec3(std::fabs(v.x), std::fabs(v.y), std::fabs(v.z)); };
  const vec3 half = mat3(magnitudes(m[0]), magnitudes(m[1]), magnitudes(m[2])) * (0.5F * (max - min));
  out_min = center - half;
  out_max = center + half;
}

[[gnu::constructor]] void offer_loops() {
  offer_all<sincos>("sincos", "glm");
  offer_all<basis_from_euler>("basis_from_euler", "glm");
  offer_all<euler_from_basis>("euler_from_basis", "glm");
  offer_all<euler_from_direction>("euler_from_direction", "glm");
  offer_all<rotate_basis>("rotate_basis", "glm");
  offer_all<steer>("steer", "glm");
  offer_all<move_local>("move_local", "glm");
  offer_all<orbit>("orbit", "glm");
  offer_all<orbit_from_angles>("orbit_from_angles", "glm");
  offer_all<matrix_from_basis>("matrix_from_basis", "glm");
  offer_all<quat_from_axis_angle>("quat_from_axis_angle", "glm");
  offer_all<quat_from_euler>("quat_from_euler", "glm");
  offer_all<quat_from_matrix>("quat_from_matrix", "glm");
  offer_all<matrix_from_quat>("matrix_from_quat", "glm");
  offer_all<quat_from_basis>("quat_from_basis", "glm");
  offer_all<basis_from_quat>("basis_from_quat", "glm");
  offer_all<quat_between>("quat_between", "glm");
  offer_all<multiply_quats>("multiply_quats", "glm");
  offer_all<conjugate>("conjugate", "glm");
  offer_all<normalize>("normalize", "glm");
  offer_all<rotate>("rotate", "glm");
  offer_all<slerp>("slerp", "glm");
  offer_all<nlerp>("nlerp", "glm");
  offer_all<matrix_from_trs>("matrix_from_trs", "glm");
  offer_all<multiply_matrices>("multiply_matrices", "glm");
  offer_all<transform_points>("transform_points", "glm");
  offer_all<transform_directions>("transform_directions", "glm");
  offer_all<project_points>("project_points", "glm");
  offer_all<look_at>("look_at", "glm");
  offer_all<look_to>("look_to", "glm");
  offer_all<look_at_inverse>("look_at_inverse", "glm");
  offer_all<look_to_inverse>("look_to_inverse", "glm");
  offer_all<perspective>("perspective", "glm");
  offer_all<off_center>("off_center", "glm");
  offer_all<orthographic>("orthographic", "glm");
  offer_all<frusta>("frusta", "glm");
  offer_all<frusta_look_at>("frusta_look_at", "glm");
  offer_all<frusta_from_matrices>("frusta_from_matrices", "glm");
  offer_all<euler_camera>("euler_camera", "glm");
  offer_all<world_spheres>("world_spheres", "glm");
  offer_all<world_boxes>("world_boxes", "glm");
  offer_all<frusta_of_box<true>>("frusta_off_center", "glm");
  offer_all<frusta_of_box<false>>("frusta_orthographic", "glm");
  offer_shared<rotate, 0>("rotate", "glm");
  offer_shared<slerp, 2>("slerp", "glm");
  offer_shared<multiply_matrices, 0>("multiply_matrices", "glm");
  offer_shared<transform_points, 0>("transform_points", "glm");
  offer_shared<transform_directions, 0>("transform_directions", "glm");
  offer_shared<project_points, 0>("project_points", "glm");
  offer_shared<look_at, 2>("look_at", "glm");
  offer_shared<frusta, 3>("frusta", "glm");
}

}  // namespace
}  // namespace vantage::peers
