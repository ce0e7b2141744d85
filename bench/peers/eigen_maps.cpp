// The calls for which Eigen has vector code of its own.
#define EIGEN_MAX_STATIC_ALIGN_BYTES 0  // The cases' arrays are aligned as floats are.
#include <Eigen/Geometry>

#include "peers/map_loops.hpp"

namespace vantage::peers {
namespace {

using Eigen::Matrix4f, Eigen::Quaternionf, Eigen::Vector3f;

void multiply_quats(const Quaternionf& a, const Quaternionf& b, Quaternionf& out) { out = a * b; }
void rotate(const Quaternionf& q, const Vector3f& v, Vector3f& out) { out = q * v; }
void slerp(const Quaternionf& a, const Quaternionf& b, const float& t, Quaternionf& out) { out = a.slerp(t, b); }
void multiply_matrices(const Matrix4f& a, const Matrix4f& b, Matrix4f& out) { out.noalias() = a * b; }

[[gnu::constructor]] void offer_loops() {
  offer_packed<multiply_quats>("multiply_quats", "eigen");
  offer_packed<rotate>("rotate", "eigen");
  offer_packed<slerp>("slerp", "eigen");
  offer_packed<multiply_matrices>("multiply_matrices", "eigen");
}

}  // namespace
}  // namespace vantage::peers
