// What the operands of a call hold. Inputs are drawn with +, -, *, / and sqrt alone, which round the same everywhere.
#pragma once

#include <cfloat>
#include <cmath>
#include <cstring>

#include "reference/math.hpp"
#include "support/random.hpp"

namespace vantage::test {

/// For an input, how it is drawn: "the one before" is the last input of the same size. For an output, how its error is
/// measured: as it is, unless said here. S is the sum of the sizes of the item's points and distances, at least 1.
enum class Domain {
  number,           ///< An output only.
  angle,            ///< Within 7, or now and then 1e4. Errors are modulo a turn.
  heading,          ///< An output: a yaw or roll, whose error is weighted by the cosine of the pitch.
  fraction,         ///< 0 to 1, both included.
  distance,         ///< 0 to 100.
  point,            ///< Within 100, on a grid on which differences are exact. Errors are over S.
  target,           ///< A point, now and then the one before.
  factors,          ///< Three numbers within 1.
  direction,        ///< Any length, and now and then zero, tiny, huge, on an axis or parallel to the one before.
  unit,             ///< A unit vector.
  normal,           ///< A unit vector perpendicular to the one before.
  front,            ///< As unit, but now and then drifted or any direction.
  up,               ///< As normal, likewise.
  quat,             ///< Unit, and now and then close to the one before or its negative.
  any_quat,         ///< Any length, and now and then zero, tiny or huge.
  rotation,         ///< An output: a quaternion of either sign.
  matrix,           ///< Sixteen numbers within 1.
  transform,        ///< A rotation, now and then a half turn, scaled or zero. Errors in the translation are over S.
  lens,             ///< Now and then infinite or bad.
  box,              ///< Likewise.
  projection,       ///< An output that needs its last row. Errors are over the element's size, at least 1.
  orthographic,     ///< The same, with no need for a last row.
  view_projection,  ///< An output. Errors are over the row's length, at least 1, and in the last column also over S.
};

using Exact = reference::Vector<double>;

inline Vec3 vec3(Exact v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

namespace drawing {

inline Exact unit_vector(Random& random) {
  const Exact v = reference::to<double>(random.point(1));
  return length(v) > 0.1 ? v / length(v) : unit_vector(random);
}

inline Exact normal_to(Exact axis, Random& random) {
  const Exact v = cross(axis, unit_vector(random));
  return length(v) > 0 ? v / length(v) : unit_vector(random);
}

inline double odd_scale(Random& random) {
  constexpr double scales[] = {0, 1e-42, 1e-30, 1e-17, 1e-8, 1e9, 1e20, 5e37};
  return scales[random.below(std::size(scales))];
}

inline Exact direction(Random& random, Exact before) {
  const Exact v = unit_vector(random);
  constexpr Exact axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  switch (random.below(24)) {
    case 0:
    case 1:
      return v * odd_scale(random);
    case 2:
      return axes[random.below(std::size(axes))];
    case 3:
      return before * (random.below(2) == 0 ? 2 : -1);
    case 4:
      return v * (1e-5 * length(before)) - before;
    default:
      return v * random.between(0.1F, 10);
  }
}

inline Exact now_and_then_spoilt(Exact axis, Random& random, Exact before) {
  const std::uint32_t choice = random.below(32);
  if (choice == 0) return direction(random, before);
  return choice == 1 ? axis + unit_vector(random) * 3e-5 : axis;
}

inline Exact vector(Domain domain, Random& random, Exact before) {
  const auto on_grid = [&] { return random.below(200 << 16) * 0x1p-16 - 100; };
  if (domain == Domain::target && random.below(16) == 0) return before;
  switch (domain) {
    case Domain::factors:
      return reference::to<double>(random.point(1));
    case Domain::direction:
      return direction(random, before);
    case Domain::unit:
      return unit_vector(random);
    case Domain::normal:
      return normal_to(before, random);
    case Domain::front:
      return now_and_then_spoilt(unit_vector(random), random, before);
    case Domain::up:
      return now_and_then_spoilt(normal_to(before, random), random, before);
    default:
      return {on_grid(), on_grid(), on_grid()};
  }
}

inline Quat quaternion(Domain domain, Random& random, const float* before) {
  reference::Quaternion<double> q{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1),
                                  random.between(-1, 1)};
  if (before != nullptr && random.below(4) == 0) {
    constexpr double distances[] = {0, 1e-6, 1e-4, 1e-2};
    q = q * distances[random.below(4)] + reference::Quaternion<double>{before[0], before[1], before[2], before[3]};
    q = q * (random.below(2) == 0 ? 1 : -1);
  }
  q = q * (domain == Domain::quat ? 1 / std::sqrt(dot(q, q)) : random.below(16) == 0 ? odd_scale(random) : 1);
  const Vec3 v = vec3(q.vector());
  return {v.x, v.y, v.z, static_cast<float>(q.w)};
}

inline Mat4 transform(Random& random) {
  Exact y = unit_vector(random);
  Exact z = normal_to(y, random);
  if (random.below(8) == 0) {
    const Exact axis = y;
    y = axis * (2 * axis.y) - Exact{0, 1, 0};
    z = axis * (2 * axis.z) - Exact{0, 0, 1};
  }
  const double scale = random.below(16) == 0 ? odd_scale(random) : 1;
  const auto exact = reference::affine(cross(y, z) * scale, y * scale, z * scale, unit_vector(random));
  Mat4 matrix;
  for (std::size_t e = 0; e < 16; ++e) matrix.m[e] = static_cast<float>(exact.m[e]);
  return matrix;
}

inline float far_beyond(float near_z, Random& random) {
  constexpr float ratios[] = {1, 1.01F, 2, 30, 1e3F, 1e5F, 1e7F, HUGE_VALF};
  return near_z * ratios[random.below(std::size(ratios))];
}

}  // namespace drawing

/// Writes one input item. `before` is the same item of the last input of this size, or null.
inline void draw(Domain domain, Random& random, const float* before, float* item) {
  const auto write = [item](const auto& value) { std::memcpy(item, &value, sizeof value); };
  switch (domain) {
    case Domain::angle:
      return write(random.below(8) == 0 ? random.between(-1e4F, 1e4F) : random.between(-7, 7));
    case Domain::fraction:
      return write(std::fmin(std::fmax(random.between(-0.05F, 1.05F), 0.0F), 1.0F));
    case Domain::distance:
      return write(random.between(0, 100));
    case Domain::quat:
    case Domain::any_quat:
      return write(drawing::quaternion(domain, random, before));
    case Domain::transform:
      return write(drawing::transform(random));
    case Domain::matrix:
      for (std::size_t e = 0; e < 16; ++e) item[e] = random.between(-1, 1);
      return;
    case Domain::lens: {
      const float near_z = random.between(0.01F, 10);
      return write(
          Lens{random.between(0.01F, 3.2F), random.between(0.2F, 4), near_z, drawing::far_beyond(near_z, random)});
    }
    case Domain::box: {
      const Vec3 a = random.point(20), b = random.point(20);
      const float near_z = random.between(-1, 10);
      return write(ViewBox{a.x, b.x, a.y, b.y, near_z, drawing::far_beyond(std::abs(near_z), random)});
    }
    default:
      return write(vec3(drawing::vector(domain, random,
                                        before != nullptr ? Exact{before[0], before[1], before[2]} : Exact{0, 1, 0})));
  }
}

}  // namespace vantage::test
