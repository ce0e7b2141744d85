#include "api/settings.hpp"

#include <cmath>
#include <cstring>

namespace vantage {
namespace {

float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

Vec3 blend(const Vec3& a, float a_share, const Vec3& b, float b_share) {
  return {a.x * a_share + b.x * b_share, a.y * a_share + b.y * b_share, a.z * a_share + b.z * b_share};
}

/// For axes that are orthonormal.
constexpr RestPose pose_of(const Axes& axes) {
  const auto& [front, up, handedness] = axes;
  const float hand = handedness == Hand::right ? 1 : -1;
  Upright upright = up.x == 0 && up.y == 0 && up.z == 1 ? Upright::z : Upright::none;
  if (up.x == 0 && up.y == 1 && up.z == 0)
    upright = front.x == 0 && front.y == 0 && front.z * front.z == 1 ? Upright::y_facing_z : Upright::y;
  return {front,
          up,
          {hand * (front.y * up.z - front.z * up.y), hand * (front.z * up.x - front.x * up.z),
           hand * (front.x * up.y - front.y * up.x)},
          upright};
}

/// Sets the pose of one of these, which needs neither checks nor arithmetic.
template <const Axes&... Presets>
VANTAGE_INLINE bool take_preset(const Axes& axes, RestPose& pose) {
  const auto take = [&]<const Axes & Preset>() {
    static constexpr RestPose known = pose_of(Preset);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal floats with other bits go the long way
    return std::memcmp(&axes, &Preset, sizeof axes) == 0 && (pose = known, true);
  };
  return (take.template operator()<Presets>() || ...);
}

}  // namespace

void Conventions::add(const Axes& axes) {
  set_hand(axes.hand, "axes: its hand must be Hand::right or Hand::left");
  if (take_preset<y_up_right, y_up_left, z_up_right, z_up_left>(axes, settings.rest)) return;
  const float front_excess = dot(axes.front, axes.front) - 1;
  const float up_excess = dot(axes.up, axes.up) - 1;
  const float lean = dot(axes.front, axes.up);
  require(std::abs(front_excess) <= 2e-4F && std::abs(up_excess) <= 2e-4F && std::abs(lean) <= 1e-4F,
          "axes: front and up must be unit and perpendicular");
  Axes exact = axes;
  if (front_excess != 0 || up_excess != 0 || lean != 0) [[unlikely]] {
    // They are so nearly orthonormal that one linear step leaves only rounding.
    exact.front = blend(axes.front, 1 - front_excess / 2, axes.up, 0);
    exact.up = blend(axes.up, 1 - up_excess / 2, axes.front, -lean);
  }
  settings.rest = pose_of(exact);
}

}  // namespace vantage
