// What the cull tests share.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "support/aimed.hpp"
#include "support/backend_test.hpp"
#include "vantage/cull.hpp"

namespace vantage::test {

using List = std::vector<std::uint32_t>;

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

inline constexpr Lens square_lens{radians(90), 1, 2, 200};

/// Faces -Z with up +Y, so that it sees |x| and |y| up to -z.
inline Frustum camera_at(Vec3 eye = {}, Lens lens = square_lens) {
  return Frustum::look_to(eye, {0, 0, -1}, {0, 1, 0}, lens);
}

inline Mat4 scaling(Vec3 scale, Vec3 translation = {}) {
  return {{scale.x, 0, 0, 0, 0, scale.y, 0, 0, 0, 0, scale.z, 0, translation.x, translation.y, translation.z, 1}};
}

/// A '1' for each bound that is kept and a '0' for each that is culled. It runs every output form, each into exactly
/// the room that it needs before a guard page, and fails the test unless all agree.
std::string answers(const Frustum&, const Bounds&, const CullOptions& = {});

bool keeps(const Frustum&, Vec3 center, float radius = 0);

List indices(const Frustum&, const Bounds&, const CullOptions& = {});

/// The positions of the '1's, plus `first`.
List ones(const std::string& answers, std::size_t first = 0);

/// A frustum of each shape that the kernels tell apart, and bounds so close to its boundary that one differing bit of
/// arithmetic changes some answers.
struct CloseCall {
  static constexpr Maker makers[] = {Maker::look_to, Maker::orthographic, Maker::off_center};

  Frustum frustum;
  AimedBounds aimed{7};

  void aim(Maker, Recipe, std::size_t count);
};

}  // namespace vantage::test
