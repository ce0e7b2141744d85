// A convention that would be silently wrong if guessed has no default, and its zero value is a bad_argument.
// docs/conventions.md says which to pick for each graphics API and engine.
#pragma once

#include "vantage/types.hpp"

namespace vantage {

/// Right-handed: right is front x up, and view space looks along -Z. Left-handed: up x front, and +Z.
enum class Hand { right = 1, left };

/// The range of depth in normalised device coordinates.
enum class Depth { zero_to_one = 1, minus_one_to_one };

/// What a projection maps to. reversed_z puts the near plane at depth 1; flip_y points clip-space +Y down.
struct Clip {
  Hand hand;
  Depth depth;
  bool reversed_z = false;
  bool flip_y = false;
};

inline constexpr Clip opengl{Hand::right, Depth::minus_one_to_one};
inline constexpr Clip webgpu{Hand::right, Depth::zero_to_one};
inline constexpr Clip direct3d_lh{Hand::left, Depth::zero_to_one};
inline constexpr Clip direct3d_rh{Hand::right, Depth::zero_to_one};
inline constexpr Clip vulkan{Hand::right, Depth::zero_to_one, false, true};

/// The pose at zero angles. front and up must be unit and perpendicular to within 1e-4.
struct Axes {
  Vec3 front, up;
  Hand hand;
};

inline constexpr Axes y_up_right{{0, 0, -1}, {0, 1, 0}, Hand::right};
inline constexpr Axes y_up_left{{0, 0, 1}, {0, 1, 0}, Hand::left};
inline constexpr Axes z_up_right{{0, 1, 0}, {0, 0, 1}, Hand::right};
inline constexpr Axes z_up_left{{1, 0, 0}, {0, 0, 1}, Hand::left};

/// One of a basis's own axes.
enum class Axis { right = 1, up, front };

}  // namespace vantage
