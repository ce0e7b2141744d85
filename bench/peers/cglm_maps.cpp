// The calls for which cglm has vector code of its own. It takes inputs as mutable arrays.
#define CGLM_ALL_UNALIGNED
// Version 0.8 aligns mat4 all the same, which the cases' arrays are not.
#define __attribute(alignment)  // NOLINT(bugprone-reserved-identifier)
#include <cglm/types.h>
#undef __attribute
#include <cglm/cglm.h>

#include "peers/map_loops.hpp"

namespace vantage::peers {
namespace {

void look_at(vec3& eye, vec3& target, vec3& up, mat4& view) { glm_lookat(eye, target, up, view); }
void multiply_quats(versor& a, versor& b, versor& out) { glm_quat_mul(a, b, out); }
void normalize(versor& q, versor& out) { glm_quat_normalize_to(q, out); }
void multiply_matrices(mat4& a, mat4& b, mat4& out) { glm_mat4_mul(a, b, out); }
void transform_points(mat4& matrix, vec3& point, vec3& out) { glm_mat4_mulv3(matrix, point, 1, out); }

void project_points(mat4& matrix, vec3& point, vec4& out) {
  vec4 whole;
  glm_vec4(point, 1, whole);
  glm_mat4_mulv(matrix, whole, out);
}

template <auto Function>
void offer(const char* call) {
  offer_packed<Function>(call, "cglm");
  const Offer strided{{call, "strided", "cglm", Loops<Function>::strided}};
}

[[gnu::constructor]] void offer_loops() {
  offer<look_at>("look_at");
  offer<multiply_quats>("multiply_quats");
  offer<normalize>("normalize");
  offer<multiply_matrices>("multiply_matrices");
  offer<transform_points>("transform_points");
  offer<project_points>("project_points");
  offer_shared<multiply_matrices, 0>("multiply_matrices", "cglm");
  offer_shared<project_points, 0>("project_points", "cglm");
}

}  // namespace
}  // namespace vantage::peers
