// The bounding volumes of objects, as views of the caller's memory.
#pragma once

#include <new>
#include <span>

#include "vantage/export.h"
#include "vantage/parallel.hpp"
#include "vantage/result.hpp"
#include "vantage/views.hpp"

namespace vantage {

/// Where a slice lies in the bounds that it was cut from, so that culling it gives indices into the whole.
struct SlicePlace {
  std::size_t first = 0;
  std::size_t whole = 0;  ///< The size of the whole, or 0 for bounds that are no slice.
};

namespace detail {

/// The size of the first view that does not repeat, or the larger if both do and neither is empty.
inline std::size_t common_size(const View& a, const View& b) {
  if (a.stride != 0 || b.stride != 0) return a.stride != 0 ? a.count : b.count;
  return a.count == 0 || b.count == 0 ? 0 : a.count > b.count ? a.count : b.count;
}

inline SlicePlace place_of(SlicePlace parent, std::size_t parent_size, std::size_t first) {
  return {parent.first + first, parent.whole != 0 ? parent.whole : parent_size};
}

}  // namespace detail

/// A negative radius counts by its magnitude.
struct Spheres {
  In<Vec3> center;
  In<float> radius;
  SlicePlace place = {};

  std::size_t size() const { return detail::common_size(center.view(), radius.view()); }
  Spheres slice(std::size_t first, std::size_t count) const {
    return {center.slice(first, count), radius.slice(first, count), detail::place_of(place, size(), first)};
  }
};

/// Axis-aligned boxes. They may be flat or infinite, and min > max counts as swapped.
struct Boxes {
  In<Vec3> min, max;
  SlicePlace place = {};

  std::size_t size() const { return detail::common_size(min.view(), max.view()); }
  Boxes slice(std::size_t first, std::size_t count) const {
    return {min.slice(first, count), max.slice(first, count), detail::place_of(place, size(), first)};
  }
};

/// Axis-aligned boxes. A negative half extent counts by its magnitude.
struct CenteredBoxes {
  In<Vec3> center, half_extent;
  SlicePlace place = {};

  std::size_t size() const { return detail::common_size(center.view(), half_extent.view()); }
  CenteredBoxes slice(std::size_t first, std::size_t count) const {
    return {center.slice(first, count), half_extent.slice(first, count), detail::place_of(place, size(), first)};
  }
};

/// Spheres kept as four floats: x, y, z and the radius.
VANTAGE_VIEW_INLINE Spheres packed_spheres(const In<Vec4>& spheres) {
  const Vec4& one = spheres.value();
  if (spheres.view().form == detail::Form::value) return {{one.x, one.y, one.z}, one.w};
  return {In<Vec3>(detail::components(spheres.view(), 0)), In<float>(detail::components(spheres.view(), 3))};
}

namespace detail {

enum class BoundsKind : std::uint32_t { spheres, boxes, centered_boxes };

/// The steps that wrap bounds, as bits in the one order in which they may be applied.
enum BoundsStep : std::uint32_t { indexed = 1, transformed = 2, positioned = 4, subset = 8, out_of_order = 16 };

/// Storage that costs nothing until its step is applied.
template <class T>
union Unset {
  T set;

  Unset() {}
  Unset(const Unset&) = delete;
  Unset& operator=(const Unset&) = default;
  void emplace(const T& value) { ::new (&set) T(value); }
};

struct BoundsParts {
  BoundsKind kind;
  std::uint32_t steps = 0;
  SlicePlace place;
  In<Vec3> first;          ///< center or min
  Unset<In<Vec3>> second;  ///< max or half_extent
  Unset<In<float>> radius;
  Unset<In<std::uint32_t>> ids, list;
  Unset<In<Mat4>> local_to_world;
  Unset<In<DVec3>> position;

  BoundsParts(BoundsKind bounds_kind, SlicePlace slice_place, const In<Vec3>& first_view)
      : kind(bounds_kind), place(slice_place), first(first_view) {}

  bool has(BoundsStep step) const { return (steps & step) != 0; }
};

}  // namespace detail

/// Any kind of bounds. It keeps its own copy of the views and values that it was made from, not of their arrays.
///
/// indexed(), transformed(), positioned() and subset() wrap bounds: each at most once, and in that order.
/// A call that is given any other nesting returns bad_argument.
class VANTAGE_API Bounds {
 public:
  VANTAGE_VIEW_INLINE Bounds(const Spheres& spheres)
      : parts_(detail::BoundsKind::spheres, spheres.place, spheres.center) {
    parts_.radius.emplace(spheres.radius);
  }
  VANTAGE_VIEW_INLINE Bounds(const Boxes& boxes) : parts_(detail::BoundsKind::boxes, boxes.place, boxes.min) {
    parts_.second.emplace(boxes.max);
  }
  VANTAGE_VIEW_INLINE Bounds(const CenteredBoxes& boxes)
      : parts_(detail::BoundsKind::centered_boxes, boxes.place, boxes.center) {
    parts_.second.emplace(boxes.half_extent);
  }
  Bounds(const Bounds&) noexcept;
  Bounds& operator=(const Bounds&) = default;

  std::size_t size() const;
  Bounds slice(std::size_t first, std::size_t count) const;
  /// For the library alone.
  const detail::BoundsParts& parts() const { return parts_; }
  detail::BoundsParts& parts() { return parts_; }

 private:
  detail::BoundsParts parts_;
};

/// Object i has the bounds shared[ids[i]], so that instances share their mesh's. An id past the end reads nothing and
/// counts as a NaN bound, which is kept.
VANTAGE_API Bounds indexed(const Bounds& shared, In<std::uint32_t> ids);

/// Local bounds under an affine matrix each, 4x4 (its last row is not used) or 3x4, with any mirror, shear or scale.
/// A box is tested as an oriented box. A sphere is tested as a sphere that holds its image: the smallest one when the
/// matrix's columns are perpendicular, and at most 1.17 times that otherwise.
VANTAGE_API Bounds transformed(const Bounds& local, In<Mat4> local_to_world);

/// Bounds that are offsets from a position in double precision: one for each object, or one value as a common origin.
/// They are culled relative to the frustum's eye, so as tightly anywhere as at the origin. See Frustum::translated.
VANTAGE_API Bounds positioned(const Bounds& offsets, In<DVec3> position);

/// The objects in `list` alone, such as an earlier cull's result (before first_index). cull writes the entries that are
/// visible, in the list's order, and may write them over the list; the other forms give one answer for each entry.
/// An entry that names no object reads nothing and is kept.
VANTAGE_API Bounds subset(const Bounds& all, In<std::uint32_t> list);

/// Writes a world-space sphere that holds each bound, rounded outwards. Here and in world_boxes, how far it is rounded
/// can depend on which wrappers the bounds have.
VANTAGE_API Result world_spheres(const Bounds&, Out<Vec3> center, Out<float> radius, ParallelFor = {});

/// Writes a world-space axis-aligned box that holds each bound, rounded outwards.
VANTAGE_API Result world_boxes(const Bounds&, Out<Vec3> min, Out<Vec3> max, ParallelFor = {});

}  // namespace vantage
