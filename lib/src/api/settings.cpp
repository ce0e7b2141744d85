#include "api/settings.hpp"

#include <cmath>

namespace vantage {
namespace {

float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

Vec3 blend(const Vec3& a, float a_share, const Vec3& b, float b_share) {
  return {a.x * a_share + b.x * b_share, a.y * a_share + b.y * b_share, a.z * a_share + b.z * b_share};
}

}  // namespace

void Conventions::add(const Axes& axes) {
  set_hand(axes.hand, "axes: its hand must be Hand::right or Hand::left");
  const float front_excess = dot(axes.front, axes.front) - 1;
  const float up_excess = dot(axes.up, axes.up) - 1;
  const float lean = dot(axes.front, axes.up);
  require(std::abs(front_excess) <= 2e-4F && std::abs(up_excess) <= 2e-4F && std::abs(lean) <= 1e-4F,
          "axes: front and up must be unit and perpendicular");
  Vec3 front = axes.front, up = axes.up;
  if (front_excess != 0 || up_excess != 0 || lean != 0) [[unlikely]] {
    // They are so nearly orthonormal that one linear step leaves only rounding.
    front = blend(axes.front, 1 - front_excess / 2, axes.up, 0);
    up = blend(axes.up, 1 - up_excess / 2, axes.front, -lean);
  }
  settings.front = front;
  settings.up = up;
  if (up.x == 0 && up.y == 1 && up.z == 0)
    settings.upright = front.x == 0 && front.y == 0 && std::abs(front.z) == 1 ? Upright::y_facing_z : Upright::y;
  if (up.x == 0 && up.y == 0 && up.z == 1) settings.upright = Upright::z;
  settings.right = {settings.hand * (front.y * up.z - front.z * up.y),
                    settings.hand * (front.z * up.x - front.x * up.z),
                    settings.hand * (front.x * up.y - front.y * up.x)};
}

}  // namespace vantage
