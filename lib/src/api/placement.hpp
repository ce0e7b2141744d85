// From a Frustum to what the kernels test against.
#pragma once

#include <cmath>
#include <type_traits>

#include "data/tile.hpp"
#include "vantage/frustum.hpp"

namespace vantage {

static_assert(sizeof(Volume) == sizeof(Frustum) && alignof(Volume) <= alignof(Frustum));
static_assert(std::is_trivially_copyable_v<Frustum> && std::is_standard_layout_v<Frustum>);

/// A Frustum's bytes are only ever written as a Volume, or copied whole.
inline const Volume& volume_of(const Frustum& frustum) { return *reinterpret_cast<const Volume*>(&frustum); }

inline DVec3 apex_of(const Volume& volume) {
  return {volume.origin.x + volume.eye.x, volume.origin.y + volume.eye.y, volume.origin.z + volume.eye.z};
}

/// The volume as seen by bounds whose coordinates start at `anchor`.
VANTAGE_INLINE Placed place(const Volume& volume, const DVec3& anchor) {
  const auto placed_at = [&](const Vec3& apex, float lost) {
    const float rounding = (std::abs(apex.x) + std::abs(apex.y) + std::abs(apex.z)) * margins::position;
    return Placed{&volume, apex, (volume.margin + margins::least + lost) + rounding};
  };
  const auto is_zero = [](const DVec3& v) { return v.x == 0 && v.y == 0 && v.z == 0; };
  if (is_zero(volume.origin) && is_zero(anchor)) return placed_at(volume.eye, 0);
  const DVec3 world = apex_of(volume);
  return placed_at({static_cast<float>(world.x - anchor.x), static_cast<float>(world.y - anchor.y),
                    static_cast<float>(world.z - anchor.z)},
                   static_cast<float>((std::abs(world.x) + std::abs(world.y) + std::abs(world.z)) * 0x1p-51));
}

inline Viewpoint viewpoint_of(const Volume& volume, const DVec3& anchor) {
  const Placed placed = place(volume, anchor);
  return {placed.apex, volume.front, placed.margin, volume.zoom, volume.shape == Shape::slabs};
}

}  // namespace vantage
