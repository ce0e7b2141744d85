#if defined(VANTAGE_TEST_GLM)

// GLM's default keeps w last in some versions and first in others. This is the order that differs from Quat's.
#define GLM_FORCE_QUAT_DATA_WXYZ
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "core/reading.hpp"
#include "support/aimed.hpp"

namespace vantage::test {
namespace {

using Glm = BackendTest;

static_assert(offsetof(glm::quat, w) == 0);
static_assert(converts<std::vector<glm::vec3>, Out<Vec3>> && converts<std::vector<glm::dvec3>, In<DVec3>>);
static_assert(converts<std::vector<glm::quat>, Out<Quat>> && temporary_converts<glm::mat4, Value<Mat4>>);
static_assert(!converts<std::vector<glm::dvec3>, In<Vec3>> && !converts<glm::dvec3, In<Vec3>>);
static_assert(!converts<std::vector<glm::ivec3>, In<Vec3>> && !converts<glm::ivec3, Value<Vec3>>);
static_assert(!converts<std::vector<glm::quat>, In<Vec3>> && !converts<glm::quat, In<Vec3>>);
static_assert(!converts<glm::vec4, In<Vec3>> && !converts<glm::vec2, In<Vec3>> && !converts<glm::vec3, In<Quat>>);
static_assert(!converts<glm::dquat, In<Quat>> && !converts<glm::dmat4, In<Mat4>>);
static_assert(!converts<glm::mat3, In<Mat4>> && !converts<glm::mat3x4, In<Mat4>> && !converts<glm::mat2, In<Vec4>>);

TEST_P(Glm, VectorsAndQuaternions) {
  const std::vector<glm::vec3> points(19, {1, 2, 3});
  EXPECT_EQ(last_vector(points, 19), (Three{1, 2, 3}));
  EXPECT_EQ(last_vector(points[0] * 2.0F, 19), (Three{2, 4, 6}));
  std::vector<glm::vec4> fours(19, {1, 2, 3, 4});
  EXPECT_EQ(last_vector(xyz(fours), 19), (Three{1, 2, 3}));
  EXPECT_EQ(last_four(fours, 19), (Four{1, 2, 3, 4}));
  glm::quat q;
  q.x = 1, q.y = 2, q.z = 3, q.w = 4;
  const std::vector<glm::quat> quaternions(19, q);
  EXPECT_EQ(last_four(In<Quat>(quaternions), 19), (Four{1, 2, 3, 4}));
  EXPECT_EQ(last_four(In<Quat>(q)), (Four{1, 2, 3, 4}));
}

TEST_P(Glm, Matrices) {
  const auto element = [](auto& matrix, int row, int column) -> float& { return matrix[column][row]; };
  check_matrix_type<glm::mat4>(4, element);
  check_matrix_type<glm::mat4x3>(3, element);
}

TEST_P(Glm, TheFirstExample) {
  struct Object {
    glm::vec3 center;
    float radius;
    void* mesh;
  };
  std::vector<Object> objects = {{{0, 0, 0}, 1, nullptr}, {{0, 0, 20}, 1, nullptr}, {{3, 0, 0}, 1, nullptr}};
  std::vector<std::uint32_t> visible(objects.size());
  const glm::mat4 projection = glm::perspective(1.0F, 1.5F, 0.1F, 100.0F);
  const glm::mat4 view = glm::lookAt(glm::vec3(0, 0, 10), glm::vec3(0), glm::vec3(0, 1, 0));

  auto frustum = Frustum::from_matrix(projection * view, opengl);
  Spheres spheres{field(objects, &Object::center), field(objects, &Object::radius)};
  Result seen = cull(frustum, spheres, visible);
  visible.resize(seen.count);
  EXPECT_EQ(visible, (std::vector<std::uint32_t>{0, 2}));
}

TEST_P(Glm, ItsOwnMatricesLoseNothingThatTheirCameraSees) {
  Random random(1);
  AimedBounds aimed(2);
  using Make = glm::mat4 (*)(float, float, float, float);
  const Make projections[] = {glm::perspectiveRH_ZO, glm::perspectiveLH_ZO, glm::perspectiveRH_NO,
                              glm::perspectiveLH_NO};
  for (std::uint32_t round = 0; round < 200; ++round) {
    // The target of glm::lookAt is where this sort of camera gets its front.
    Camera camera = random_camera(Maker::look_at, {}, random);
    camera.up = rounded(cross(exact(camera.target) - exact(camera.eye), direction(random)));
    camera.lens.far_z = std::min(camera.lens.far_z, 1e9F);
    camera = completed(camera);
    const auto vec3 = [](Vec3 v) { return glm::vec3(v.x, v.y, v.z); };
    const auto [fov_y, aspect, near_z, far_z] = camera.lens;
    const glm::vec3 eye = vec3(camera.eye), target = vec3(camera.target), up = vec3(camera.up);
    const glm::mat4 view = round % 2 == 0 ? glm::lookAtRH(eye, target, up) : glm::lookAtLH(eye, target, up);
    const glm::mat4 matrix = projections[round % 4](fov_y, aspect, near_z, far_z) * view;
    aimed.aim(camera, Recipe::number(round % 3), 64);
    std::uint64_t bits[1];
    ASSERT_EQ(cull_bits(Frustum::from_matrix(matrix, clip_number(round % 4)), aimed.bounds(), bits).count, 64U)
        << round;
  }
}

VANTAGE_ON_EVERY_BACKEND(Glm);

}  // namespace
}  // namespace vantage::test

#endif
