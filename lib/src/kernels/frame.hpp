// From any front and up to orthonormal axes, with the fallbacks that look_at documents.
#pragma once

#include "kernels/vector.hpp"

namespace vantage::VANTAGE_ISA {

/// Two perpendicular directions, side along front x up, and their squared lengths, which are safe to take roots of.
struct Aim {
  Vec3s front, side;
  Float front_square, side_square;
};

/// Orthonormal, with side = front x up. That is right when right-handed and left when left-handed.
struct Frame {
  Vec3s front, up, side;
};

VANTAGE_INLINE Aim aim_of(const Vec3s& front, const Vec3s& side) {
  return {front, side, dot(front, front), dot(side, side)};
}

/// Right for every finite input, at three times the cost.
VANTAGE_INLINE Aim careful_aim(const Vec3s& given_front, const Vec3s& up) {
  const Float zero = 0.0F;
  const Vec3s front = select(largest_magnitude(given_front) == zero, {zero, zero, -1.0F}, rescaled(given_front));
  const Vec3s side = precise_cross(front, rescaled(up));
  const Mask steep = front.y * front.y > dot(front, front) * 0.75F;
  const Vec3s fallback = select(steep, {front.y, -front.x, zero}, {-front.z, zero, front.x});
  // Below this the products that formed it had underflowed.
  return aim_of(front, rescaled(select(largest_magnitude(side) < Float(1e-30F), fallback, side)));
}

/// `safe_front` gives the front again where computing it may have overflowed.
template <class SafeFront>
VANTAGE_INLINE Aim aim(const Vec3s& front, const Vec3s& up, SafeFront safe_front) {
  const Aim quick = aim_of(front, precise_cross(front, up));
  const Mask ordinary = (quick.front_square + quick.side_square < Float(1e30F)) &
                        (lesser(quick.front_square, quick.side_square) > Float(1e-30F));
  if (all_of(ordinary)) [[likely]] {
    return quick;
  }
  const Aim careful = careful_aim(safe_front(), up);
  return aim_of(select(ordinary, quick.front, careful.front), select(ordinary, quick.side, careful.side));
}

VANTAGE_INLINE Aim aim_along(const Settings&, const Vec3s& front, const Vec3s& up) {
  return aim(front, up, [&] { return front; });
}

VANTAGE_INLINE Aim aim_at(const Settings&, const Vec3s& eye, const Vec3s& target, const Vec3s& up) {
  const Vec3s front = target - eye;
  return aim(front, up,
             [&] { return select(largest_magnitude(front) < infinity(), front, target * 0.5F - eye * 0.5F); });
}

VANTAGE_INLINE Frame frame_of(const Settings&, const Aim& aim) {
  const Vec3s front = aim.front * inverse_root(aim.front_square);
  const Vec3s side = aim.side * inverse_root(aim.side_square);
  return {front, cross(side, front), side};
}

}  // namespace vantage::VANTAGE_ISA
