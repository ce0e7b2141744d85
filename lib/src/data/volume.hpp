// What a Frustum holds, and the margins that keep rounding from culling a visible bound.
#pragma once

#include <cstddef>
#include <cstdint>

#include "data/compiler.hpp"
#include "vantage/types.hpp"

namespace vantage {

enum class Shape : std::uint32_t {
  invalid,
  nothing,
  pyramid,  ///< A symmetric perspective. Opposite sides share their dot products.
  leaning,  ///< An off-centre one that is not far from symmetric, as a sheared pyramid.
  slabs,    ///< Orthographic: six planes in three parallel pairs.
  planes,
};

VANTAGE_INLINE constexpr bool is_pyramid(Shape shape) { return shape == Shape::pyramid || shape == Shape::leaning; }

/// A point is outside where dot(normal, p) + offset is positive.
struct Row {
  float x, y, z, offset;
};

/// The order of a camera's planes.
enum Side : std::size_t { left_side, right_side, bottom_side, top_side, near_side, far_side, side_count };

inline constexpr std::size_t max_planes = 12;

/// Rows measure distance times this, so that no dot product with finite floats can overflow.
inline constexpr float row_scale = 0.25F;

/// Rows are relative to the apex, origin + eye, and so as precise anywhere as at the origin.
///
/// A pyramid's rows 0 to 2 give view-space x, y and depth, and row 3 is {slope_x, slope_y, near, far}: it holds
/// |x| <= slope_x depth, |y| <= slope_y depth and near <= depth <= far. x and y are scaled so that the differences are
/// distances. If it is leaning they are sheared, and row 4 is {skew_x, skew_y}: the normal of the positive side is
/// then longer than row_scale by the skew, and that of the other shorter.
///
/// The other shapes have a plane in each row. A plane that is switched off lies at infinity.
struct Volume {
  Vec3 eye;
  Shape shape;
  Vec3 front;
  float zoom;  ///< A radius times this, over its distance unless orthographic, is its size on screen. 0 if no camera.
  DVec3 origin;
  float margin;  ///< A distance that covers what was already lost in a matrix.
  std::uint32_t plane_count;
  Row rows[max_planes];
};

/// Each is about half as much again as the worst case that the rounding can add up to.
namespace margins {

inline constexpr float roundoff = 0x1p-24F;
/// A pyramid's planes tilt, and its near and far planes move, by this times depth times the corner's secant.
inline constexpr float tilt = 24 * roundoff;
/// Times the distance of the apex from the origin of the bounds. Shapes without a tilt add it for the centre too.
inline constexpr float position = 16 * roundoff;
/// Times a bound's radius or extent.
inline constexpr float size = 32 * roundoff;
/// How far a row of a float view-projection matrix may be from the camera's, relative to its length.
inline constexpr float matrix = 8 * roundoff;
/// Times the terms that cancel when a local centre is transformed.
inline constexpr float transform = 8 * roundoff;
/// Covers underflow, flush-to-zero included.
inline constexpr float least = 1e-36F;

}  // namespace margins

/// Past this secant the tilt would swallow the near plane.
inline constexpr float max_secant = 1e5F;
/// Past these a leaning pyramid would keep too much on its shorter sides, so such a volume is given planes.
inline constexpr float max_skew = 0.25F, max_leaning_secant = 3;
/// Past this the apex's offsets could overflow.
inline constexpr float max_eye = 1e36F;

/// A volume as seen from the origin of some bounds.
struct Placed {
  const Volume* volume;
  Vec3 apex;
  float margin;               ///< A distance: the volume's own margin and that for the apex.
  float offsets[max_planes];  ///< The rows' own, measured from that origin. A pyramid sets only three.
};

}  // namespace vantage
