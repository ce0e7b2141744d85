// From a Frustum to what the kernels test against.
#pragma once

#include <bit>
#include <cmath>
#include <type_traits>

#include "data/planes.hpp"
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

/// A volume's apex in coordinates that start at `anchor`, and a distance that covers all rounding so far.
struct Apex {
  Vec3 point;
  float margin;
};

VANTAGE_INLINE Apex apex_from(const Volume& volume, const DVec3& anchor) {
  const auto apex_at = [&](const Vec3& point, float lost) {
    const float rounding = (std::abs(point.x) + std::abs(point.y) + std::abs(point.z)) * margins::position;
    return Apex{point, (volume.margin + margins::least + lost) + rounding};
  };
  const auto bits = [](const DVec3& v) {
    return std::bit_cast<std::uint64_t>(v.x) | std::bit_cast<std::uint64_t>(v.y) | std::bit_cast<std::uint64_t>(v.z);
  };
  // All are zeros of either sign.
  if ((bits(volume.origin) | bits(anchor)) << 1 == 0) return apex_at(volume.eye, 0);
  const DVec3 world = apex_of(volume);
  return apex_at({static_cast<float>(world.x - anchor.x), static_cast<float>(world.y - anchor.y),
                  static_cast<float>(world.z - anchor.z)},
                 static_cast<float>((std::abs(world.x) + std::abs(world.y) + std::abs(world.z)) * 0x1p-51));
}

/// The volume as seen by bounds whose coordinates start at `anchor`.
VANTAGE_INLINE void place(Placed& placed, const Volume& volume, const DVec3& anchor) {
  const Apex found = apex_from(volume, anchor);
  const Vec3& apex = found.point;
  placed.volume = &volume;
  placed.apex = {apex.x, apex.y, apex.z};  // Copied whole, it would be read back wider than it was written.
  placed.margin = found.margin;
  VANTAGE_UNROLL
  for (std::size_t r = 0; r < 3; ++r) placed.offsets[r] = offset_for(volume.rows[r], apex);
  if (is_pyramid(volume.shape)) return;
  for (std::size_t r = 3; r < volume.plane_count; ++r) placed.offsets[r] = offset_for(volume.rows[r], apex);
}

inline Viewpoint viewpoint_of(const Volume& volume, const DVec3& anchor) {
  const Apex apex = apex_from(volume, anchor);
  return {apex.point, volume.front, apex.margin, volume.zoom, volume.shape == Shape::slabs};
}

}  // namespace vantage
