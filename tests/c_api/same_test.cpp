// Each C call passes every argument on, to the right place: it gives the bits of its C++ call.
#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "support/random.hpp"
#include "vantage/vantage.h"
#include "vantage/vantage.hpp"

namespace vantage::test {
namespace {

constexpr std::size_t n = 19;

template <class T>
struct As {};

/// The arrays of one call. Each ascends, so that its items are good lenses and view boxes too, and no two are alike.
struct Memory {
  static constexpr std::size_t stride = 64;
  std::vector<std::array<float, 16 * n>> arrays{16};
  std::vector<Frustum> frusta{n};

  Memory() {
    Random random(1);
    for (auto& array : arrays) {
      for (std::size_t i = 0; i < array.size(); ++i) array[i] = 0.3F * (float(i % 16) + random.between(0.1F, 1));
    }
  }

  // The argument at place `at`, for each type of parameter.
  vantage_in get(std::size_t at, As<vantage_in>) { return vantage_read(arrays[at].data(), n, stride); }
  vantage_out get(std::size_t at, As<vantage_out> = {}) { return vantage_write(arrays[at].data(), n, stride); }
  template <class T>
  In<T> get(std::size_t at, As<In<T>>) {
    return get(at, As<Out<T>>{});
  }
  template <class T>
  Out<T> get(std::size_t at, As<Out<T>> = {}) {
    return strided<T>(arrays[at].data(), n, stride);
  }
  vantage_basis get(std::size_t, As<vantage_basis>) { return {get(10), get(11), get(12)}; }
  Basis get(std::size_t, As<Basis>) { return {get<Vec3>(10), get<Vec3>(11), get<Vec3>(12)}; }
  vantage_camera_outputs get(std::size_t, As<vantage_camera_outputs>) {
    return {
        get(0, As<vantage_basis>{}), get(13), get(14), get(15), reinterpret_cast<vantage_frustum*>(frusta.data()), n};
  }
  CameraOutputs get(std::size_t, As<CameraOutputs>) {
    return {get(0, As<Basis>{}), get<Mat4>(13), get<Mat4>(14), get<Mat4>(15), frusta};
  }
  vantage_frustum* get(std::size_t, As<vantage_frustum*>) { return reinterpret_cast<vantage_frustum*>(frusta.data()); }
  std::size_t get(std::size_t, As<std::size_t>) { return n; }
  std::span<Frustum> get(std::size_t, As<std::span<Frustum>>) { return frusta; }
  static vantage_clip get(std::size_t, As<vantage_clip>) {
    return {VANTAGE_HAND_LEFT, VANTAGE_DEPTH_ZERO_TO_ONE, true, false};
  }
  static Clip get(std::size_t, As<Clip>) { return {Hand::left, Depth::zero_to_one, true, false}; }
  static vantage_axes get(std::size_t, As<vantage_axes>) { return vantage_z_up_left; }
  static Axes get(std::size_t, As<Axes>) { return z_up_left; }
  static std::int32_t get(std::size_t at, As<std::int32_t>) {
    return at == 0 ? int{VANTAGE_AXIS_FRONT} : int{VANTAGE_HAND_LEFT};
  }
  static Axis get(std::size_t, As<Axis>) { return Axis::front; }
  static Hand get(std::size_t, As<Hand>) { return Hand::left; }
  static const vantage_parallel_for* get(std::size_t, As<const vantage_parallel_for*>) { return nullptr; }
  static ParallelFor get(std::size_t, As<ParallelFor>) { return {}; }

  template <class Returned, class... Parameters>
  Returned run(Returned (*function)(Parameters...)) {
    return [&]<std::size_t... At>(std::index_sequence<At...>) {
      return function(get(At, As<std::remove_cvref_t<Parameters>>{})...);
    }(std::index_sequence_for<Parameters...>{});
  }

  bool operator==(const Memory& other) const {
    return std::memcmp(arrays.data(), other.arrays.data(), arrays.size() * sizeof arrays[0]) == 0 &&
           std::memcmp(frusta.data(), other.frusta.data(), n * sizeof(Frustum)) == 0;
  }
};

void compare(const char* name, const vantage_result& c, const Memory& of_c, const Result& cpp, const Memory& of_cpp) {
  EXPECT_TRUE(c.error == VANTAGE_OK && c.count == n) << name << ": " << c.message;
  EXPECT_TRUE(cpp) << name << ": " << cpp.message;
  EXPECT_TRUE(of_c == of_cpp) << name;
  EXPECT_FALSE(of_c == Memory()) << name << " wrote nothing";
}

template <class C, class Cpp>
void same(const char* name, C c, Cpp cpp) {
  Memory of_c, of_cpp;
  compare(name, of_c.run(c), of_c, of_cpp.run(cpp), of_cpp);
}

#define SAME(name) same(#name, vantage_##name, vantage::name)

TEST(CApi, OrientationsAreTheSame) {
  SAME(sincos), SAME(basis_from_euler), SAME(euler_from_basis), SAME(euler_from_direction), SAME(rotate_basis);
  SAME(steer), SAME(move_local), SAME(orbit), SAME(orbit_from_angles), SAME(matrix_from_basis);
}

template <class T>
using Product = Result (*)(In<T>, In<T>, Out<T>, ParallelFor);

TEST(CApi, QuaternionsAndMatricesAreTheSame) {
  SAME(quat_from_axis_angle), SAME(quat_from_euler), SAME(quat_from_matrix), SAME(matrix_from_quat);
  SAME(quat_from_basis), SAME(basis_from_quat), SAME(quat_between), SAME(conjugate), SAME(normalize), SAME(rotate);
  SAME(slerp), SAME(nlerp), SAME(matrix_from_trs), SAME(transform_points), SAME(transform_directions);
  SAME(project_points);
  same("multiply_quats", vantage_multiply_quats, Product<Quat>{multiply});
  same("multiply_matrices", vantage_multiply_matrices, Product<Mat4>{multiply});
}

TEST(CApi, CamerasAndFrustaAreTheSame) {
  using Aim = Result (*)(In<Vec3>, In<Vec3>, In<Vec3>, Out<Mat4>, Hand, ParallelFor);
  same("look_at", vantage_look_at, Aim{look_at});
  same("look_to", vantage_look_to, Aim{look_to});
  same("look_at_inverse", vantage_look_at_inverse, Aim{look_at_inverse});
  same("look_to_inverse", vantage_look_to_inverse, Aim{look_to_inverse});
  SAME(perspective), SAME(off_center), SAME(orthographic), SAME(euler_camera);
  SAME(frusta), SAME(frusta_look_at), SAME(frusta_off_center), SAME(frusta_orthographic), SAME(frusta_from_matrices);
}

TEST(CApi, ConstantsAreTheSame) {
  const std::pair<vantage_clip, Clip> clips[] = {{vantage_opengl, opengl},
                                                 {vantage_webgpu, webgpu},
                                                 {vantage_direct3d_lh, direct3d_lh},
                                                 {vantage_direct3d_rh, direct3d_rh},
                                                 {vantage_vulkan, vulkan}};
  for (const auto& [c, cpp] : clips) {
    EXPECT_TRUE(Hand{c.hand} == cpp.hand && Depth{c.depth} == cpp.depth && c.reversed_z == cpp.reversed_z &&
                c.flip_y == cpp.flip_y);
  }
  const std::pair<vantage_axes, Axes> axes[] = {{vantage_y_up_right, y_up_right},
                                                {vantage_y_up_left, y_up_left},
                                                {vantage_z_up_right, z_up_right},
                                                {vantage_z_up_left, z_up_left}};
  using Bytes = std::array<char, sizeof(Axes)>;
  for (const auto& [c, cpp] : axes) EXPECT_TRUE(std::bit_cast<Bytes>(c) == std::bit_cast<Bytes>(cpp));
  static_assert(VANTAGE_ERROR_OUT_OF_MEMORY == int(Error::out_of_memory) &&
                VANTAGE_BACKEND_WASM == int(Backend::wasm) && VANTAGE_INSIDE == int(Containment::inside) &&
                VANTAGE_AXIS_UP == int(Axis::up));
}

TEST(CApi, ListsAndSwitchesBackEnds) {
  std::size_t count = 0;
  const vantage_backend_id* ids = vantage_backends(&count);
  ASSERT_EQ(count, backends().size());
  for (std::size_t i = 0; i < count; ++i) {
    ASSERT_EQ(vantage_use_backend(ids[i]).error, VANTAGE_OK);
    EXPECT_TRUE(backend() == backends()[i] && vantage_backend() == ids[i]);
    EXPECT_STREQ(vantage_backend_name(ids[i]), name(backend()));
  }
  EXPECT_EQ(vantage_use_backend(99).error, VANTAGE_ERROR_UNSUPPORTED);
}

}  // namespace
}  // namespace vantage::test
