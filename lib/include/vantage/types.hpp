// The items that calls read and write. Other libraries' types stand in for them: see layout.hpp.
#pragma once

namespace vantage {

struct Vec3 {
  float x, y, z;
};

struct Vec4 {
  float x, y, z, w;
};

/// A position in a large world.
struct DVec3 {
  double x, y, z;
};

struct Quat {
  float x, y, z, w;
};

/// Translation in m[12..14], as in GLM, DirectXMath and .NET: x' = m[0] x + m[4] y + m[8] z + m[12].
struct Mat4 {
  float m[16];
};

/// A symmetric perspective lens. far_z >= FLT_MAX means infinite.
/// It is bad unless 0 < fov_y < pi, 0 < near_z < far_z, and aspect (width / height) is positive and finite.
struct Lens {
  float fov_y, aspect, near_z, far_z;
};

/// An off-centre or orthographic view volume. The sides lie on the near plane; near_z and far_z are distances in front
/// of the eye. It is bad unless the sides are finite, left != right, bottom != top and near_z < far_z. A perspective
/// also needs near_z > 0, and takes far_z >= FLT_MAX as infinite.
struct ViewBox {
  float left, right, bottom, top, near_z, far_z;
};

/// Inside where dot(normal, p) + offset >= 0. The normal may have any length.
struct Plane {
  Vec3 normal;
  float offset;
};

/// Every angle in the library is in radians.
constexpr float radians(float angle_in_degrees) {
  return static_cast<float>(static_cast<double>(angle_in_degrees) * (3.14159265358979323846 / 180));
}

constexpr float degrees(float angle_in_radians) {
  return static_cast<float>(static_cast<double>(angle_in_radians) * (180 / 3.14159265358979323846));
}

}  // namespace vantage
