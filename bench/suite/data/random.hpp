// Seeded data that is quick to make by the million, and the same with every standard library.
#pragma once

#include <cstdint>

#include "reference/math.hpp"

namespace vantage::bench {

using Vector = reference::Vector<double>;

inline Vec3 rounded(Vector v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }
inline Vector exact(Vec3 v) { return reference::to<double>(v); }

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// The upper half of a linear congruential generator.
  std::uint32_t bits() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state_ >> 32);
  }
  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(std::uint64_t{bits()} * count >> 32); }
  double between(double low, double high) { return low + (high - low) * (bits() * 0x1p-32); }
  Vector in_cube(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }
  Vector in_unit_ball() {
    for (;;) {
      if (const Vector v = in_cube(-1, 1); dot(v, v) <= 1) return v;
    }
  }
  Vector direction() { return unit(in_unit_ball()); }
  Vector perpendicular_to(Vector v) { return unit(cross(v, direction())); }

  /// A rotation, after a scale along each axis from 1 / stretch to stretch, and then a translation.
  Mat4 transform(double stretch, Vector translation) {
    const Vector x = direction(), y = perpendicular_to(x), scale = in_cube(1 / stretch, stretch);
    const Vec3 a = rounded(x * scale.x), b = rounded(y * scale.y), c = rounded(cross(x, y) * scale.z);
    const Vec3 t = rounded(translation);
    return {{a.x, a.y, a.z, 0, b.x, b.y, b.z, 0, c.x, c.y, c.z, 0, t.x, t.y, t.z, 1}};
  }

 private:
  static Vector unit(Vector v) { return v / length(v); }

  std::uint64_t state_;
};

}  // namespace vantage::bench
