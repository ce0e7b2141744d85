#include "suite/data/map_calls.hpp"

#include "suite/data/oracles.hpp"
#include "suite/data/parameters.hpp"
#include "vantage/c/maths.h"
#include "vantage/vantage.hpp"

namespace vantage::bench {
namespace {

constexpr Hand hand = Hand::right;
constexpr Axes rest = y_up_right;

Basis basis(Views a, std::size_t first) { return {a.vec(first), a.vec(first + 1), a.vec(first + 2)}; }

vantage_in c_in(Views a, std::size_t i) {
  const peers::Arguments& all = a.arrays.for_peers();
  return vantage_read(all.arrays[i].at[0], all.count, all.arrays[i].stride);
}

vantage_out c_out(Views a, std::size_t i) {
  const peers::Arguments& all = a.arrays.for_peers();
  return vantage_write(all.arrays[i].at[0], all.count, all.arrays[i].stride);
}

Result from_c(vantage_result result) { return {static_cast<Error>(result.error), result.count, result.message}; }

}  // namespace

const std::vector<MapCall>& map_calls() {
  using namespace parameters;
  using oracles::of;
  static const std::vector<MapCall> calls{
      {"sincos",
       {angle, out_number, out_number},
       [](Views a) { return sincos(a.num(0), a.num(1), a.num(2)); },
       of<oracles::sincos<double>, 0>},
      {"basis_from_euler",
       {angle, angle, angle, out_vector, out_vector, out_vector},
       [](Views a) { return basis_from_euler(a.num(0), a.num(1), a.num(2), basis(a, 3), rest); },
       of<oracles::basis_from_euler<double>, 0, 1, 2>},
      {"euler_from_basis",
       {front, up, out_angle, out_angle, out_angle},
       [](Views a) { return euler_from_basis(a.vec(0), a.vec(1), a.num(2), a.num(3), a.num(4), rest); },
       of<oracles::euler_from_basis<double>, 0, 1>},
      {"euler_from_direction",
       {direction, out_angle, out_angle},
       [](Views a) { return euler_from_direction(a.vec(0), a.num(1), a.num(2), rest); },
       of<oracles::euler_from_direction<double>, 0>},
      {"rotate_basis",
       {angle, in_place(front), in_place(up)},
       [](Views a) { return rotate_basis(Axis::right, a.num(0), {a.vec(1), a.vec(2)}, hand); },
       of<oracles::rotate_basis<double>, 1, 2, 0>},
      {"steer",
       {angle, angle, angle, in_place(front), in_place(up), out_vector},
       [](Views a) { return steer(a.num(0), a.num(1), a.num(2), basis(a, 3), hand); },
       of<oracles::steer<double>, 0, 1, 2, 3, 4>},
      {"move_local",
       {front, up, direction, in_place(point)},
       [](Views a) { return move_local(a.vec(0), a.vec(1), a.vec(2), a.vec(3), hand); },
       of<oracles::move_local<double>, 0, 1, 2, 3>},
      {"orbit",
       {point, angle, angle, in_place(point), in_place(front)},
       [](Views a) { return orbit(a.vec(0), a.num(1), a.num(2), a.vec(3), a.vec(4), rest); },
       of<oracles::orbit<double>, 0, 3, 4, 1, 2>},
      {"orbit_from_angles",
       {point, angle, angle, distance, out_vector, out_vector, out_vector, out_vector},
       [](Views a) { return orbit_from_angles(a.vec(0), a.num(1), a.num(2), a.num(3), a.vec(4), basis(a, 5), rest); },
       of<oracles::orbit_from_angles<double>, 1, 2, 0, 3>},
      {"matrix_from_basis",
       {point, front, up, out_matrix},
       [](Views a) { return matrix_from_basis(a.vec(0), a.vec(1), a.vec(2), a.mat(3), rest); },
       of<oracles::matrix_from_basis<double>, 1, 2, 0>},
      {"quat_from_axis_angle",
       {direction, angle, out_four},
       [](Views a) { return quat_from_axis_angle(a.vec(0), a.num(1), a.quat(2)); },
       of<oracles::quat_from_axis_angle<double>, 0, 1>},
      {"quat_from_euler",
       {angle, angle, angle, out_rotation},
       [](Views a) { return quat_from_euler(a.num(0), a.num(1), a.num(2), a.quat(3), rest); },
       of<oracles::quat_from_euler<double>, 0, 1, 2>},
      {"quat_from_matrix",
       {rotation, out_rotation},
       [](Views a) { return quat_from_matrix(a.mat(0), a.quat(1)); },
       of<oracles::quat_from_matrix<double>, 0>},
      {"matrix_from_quat",
       {quat, out_matrix},
       [](Views a) { return matrix_from_quat(a.quat(0), a.mat(1)); },
       of<oracles::matrix_from_quat<double>, 0>},
      {"quat_from_basis",
       {front, up, out_rotation},
       [](Views a) { return quat_from_basis(a.vec(0), a.vec(1), a.quat(2), rest); },
       of<oracles::quat_from_basis<double>, 0, 1>},
      {"basis_from_quat",
       {quat, out_vector, out_vector, out_vector},
       [](Views a) { return basis_from_quat(a.quat(0), basis(a, 1), rest); },
       of<oracles::basis_from_quat<double>, 0>},
      {"quat_between",
       {direction, direction, out_rotation},
       [](Views a) { return quat_between(a.vec(0), a.vec(1), a.quat(2)); },
       of<oracles::quat_between<double>, 0, 1>},
      {"multiply_quats",
       {quat, quat, out_four},
       [](Views a) { return multiply(a.quat(0), a.quat(1), a.quat(2)); },
       of<oracles::multiply_quats<double>, 0, 1>},
      {"conjugate",
       {quat, out_four},
       [](Views a) { return conjugate(a.quat(0), a.quat(1)); },
       of<oracles::conjugate<double>, 0>},
      {"normalize",
       {any_quat, out_four},
       [](Views a) { return normalize(a.quat(0), a.quat(1)); },
       of<oracles::normalize<double>, 0>},
      {"rotate",
       {quat, point, out_vector},
       [](Views a) { return rotate(a.quat(0), a.vec(1), a.vec(2)); },
       of<oracles::rotate<double>, 0, 1>},
      {"slerp",
       {quat, quat, share, out_rotation},
       [](Views a) { return slerp(a.quat(0), a.quat(1), a.num(2), a.quat(3)); },
       of<oracles::slerp<double>, 0, 1, 2, 0, 1>},
      {"nlerp",
       {quat, quat, share, out_rotation},
       [](Views a) { return nlerp(a.quat(0), a.quat(1), a.num(2), a.quat(3)); },
       of<oracles::nlerp<double>, 0, 1, 2>},
      {"matrix_from_trs",
       {point, quat, scale, out_matrix},
       [](Views a) { return matrix_from_trs(a.vec(0), a.quat(1), a.vec(2), a.mat(3)); },
       of<oracles::matrix_from_trs<double>, 1, 0, 2>},
      {"multiply_matrices",
       {view_projection, transform, out_matrix},
       [](Views a) { return multiply(a.mat(0), a.mat(1), a.mat(2)); },
       of<oracles::multiply_matrices<double>, 0, 1>},
      {"transform_points",
       {transform, point, out_vector},
       [](Views a) { return transform_points(a.mat(0), a.vec(1), a.vec(2)); },
       of<oracles::transform_points<double>, 0, 1>},
      {"transform_directions",
       {transform, direction, out_vector},
       [](Views a) { return transform_directions(a.mat(0), a.vec(1), a.vec(2)); },
       of<oracles::transform_directions<double>, 0, 1>},
      {"project_points",
       {view_projection, point, out_four},
       [](Views a) { return project_points(a.mat(0), a.vec(1), a.four(2)); },
       of<oracles::project_points<double>, 0, 1>},
      {"look_at",
       {point, point, direction, out_matrix},
       [](Views a) { return look_at(a.vec(0), a.vec(1), a.vec(2), a.mat(3), hand); },
       of<oracles::look_at<double>, 0, 1, 2, 0>},
      {"look_to",
       {point, direction, direction, out_matrix},
       [](Views a) { return look_to(a.vec(0), a.vec(1), a.vec(2), a.mat(3), hand); },
       of<oracles::look_to<double>, 1, 2, 0>},
      {"look_at_inverse",
       {point, point, direction, out_matrix},
       [](Views a) { return look_at_inverse(a.vec(0), a.vec(1), a.vec(2), a.mat(3), hand); },
       of<oracles::look_at_inverse<double>, 0, 1, 2, 0>},
      {"look_to_inverse",
       {point, direction, direction, out_matrix},
       [](Views a) { return look_to_inverse(a.vec(0), a.vec(1), a.vec(2), a.mat(3), hand); },
       of<oracles::look_to_inverse<double>, 1, 2, 0>},
      {"perspective",
       {lens, out_matrix},
       [](Views a) { return perspective(a.lens(0), a.mat(1), opengl); },
       of<oracles::perspective<double>, 0>},
      {"off_center",
       {view_box, out_matrix},
       [](Views a) { return off_center(a.box(0), a.mat(1), opengl); },
       of<oracles::off_center<double>, 0>},
      {"orthographic",
       {view_box, out_matrix},
       [](Views a) { return orthographic(a.box(0), a.mat(1), opengl); },
       of<oracles::orthographic<double>, 0>},
      {"frusta",
       {point, front, up, lens, out_frustum},
       [](Views a) { return frusta(a.vec(0), a.vec(1), a.vec(2), a.lens(3), a.frusta(4)); },
       of<oracles::lens_corners, 0, 1, 2, 3>},
      {"frusta_look_at",
       {point, point, direction, lens, out_frustum},
       [](Views a) { return frusta_look_at(a.vec(0), a.vec(1), a.vec(2), a.lens(3), a.frusta(4)); },
       of<oracles::look_at_corners, 0, 1, 2, 3>},
      {"frusta_off_center",
       {point, front, up, view_box, out_frustum},
       [](Views a) { return frusta_off_center(a.vec(0), a.vec(1), a.vec(2), a.box(3), a.frusta(4), hand); },
       of<oracles::box_corners<true>, 0, 1, 2, 3>},
      {"frusta_orthographic",
       {point, front, up, view_box, out_frustum},
       [](Views a) { return frusta_orthographic(a.vec(0), a.vec(1), a.vec(2), a.box(3), a.frusta(4), hand); },
       of<oracles::box_corners<false>, 0, 1, 2, 3>},
      {"frusta_from_matrices",
       {view_projection, out_frustum},
       [](Views a) { return frusta_from_matrices(a.mat(0), a.frusta(1), opengl); },
       of<oracles::matrix_corners, 0>},
      {"euler_camera",
       {point, angle, angle, angle, lens, out_vector, out_vector, out_vector, out_matrix, out_matrix, out_matrix,
        out_frustum},
       [](Views a) {
         return euler_camera(a.vec(0), a.num(1), a.num(2), a.num(3), a.lens(4),
                             {basis(a, 5), a.mat(8), a.mat(9), a.mat(10), a.frusta(11)}, rest, opengl);
       },
       of<oracles::whole_camera, 0, 1, 2, 3, 4>},
      {"world_spheres",
       {direction, distance, transform, out_vector, out_number},
       [](Views a) { return world_spheres(transformed(Spheres{a.vec(0), a.num(1)}, a.mat(2)), a.vec(3), a.num(4)); },
       of<oracles::sphere_around, 0, 1, 2>},
      {"world_boxes",
       {direction, corner, transform, out_vector, out_vector},
       [](Views a) { return world_boxes(transformed(Boxes{a.vec(0), a.vec(1)}, a.mat(2)), a.vec(3), a.vec(4)); },
       of<oracles::box_around, 0, 1, 2>},
  };
  return calls;
}

Result look_at_through_c(Views a) {
  return from_c(vantage_look_at(c_in(a, 0), c_in(a, 1), c_in(a, 2), c_out(a, 3), VANTAGE_HAND_RIGHT, nullptr));
}

Result rotate_through_c(Views a) { return from_c(vantage_rotate(c_in(a, 0), c_in(a, 1), c_out(a, 2), nullptr)); }

Result euler_camera_by_separate_calls(Views a) {
  require(basis_from_euler(a.num(1), a.num(2), a.num(3), basis(a, 5), rest));
  require(look_to(a.vec(0), a.vec(5), a.vec(6), a.mat(8), hand));
  require(perspective(a.lens(4), a.mat(9), opengl));
  require(multiply(a.mat(9), a.mat(8), a.mat(10)));
  return frusta(a.vec(0), a.vec(5), a.vec(6), a.lens(4), a.frusta(11));
}

}  // namespace vantage::bench
