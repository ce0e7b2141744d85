// The volumes that bounds are culled against.
#pragma once

#include <span>

#include "vantage/conventions.hpp"
#include "vantage/export.h"
#include "vantage/parallel.hpp"
#include "vantage/result.hpp"
#include "vantage/views.hpp"

namespace vantage {

/// A convex volume, widened just enough that rounding never culls a bound that touches it. docs/contract.md says by how
/// much. It is trivially copyable; its size and contents are private. Input that describes no volume (a NaN, a bad Lens
/// or ViewBox, a singular matrix) gives a frustum that is not valid(), which culls refuse with bad_frustum.
class VANTAGE_API Frustum {
 public:
  /// Not valid until assigned.
  Frustum() = default;

  /// What the camera of vantage::look_to and vantage::perspective sees, with the same fallbacks. The tangent of half
  /// the lens's diagonal angle must be at most 1e5, and the eye's coordinates at most 1e36 in size.
  static Frustum look_to(Value<Vec3> eye, Value<Vec3> front, Value<Vec3> up, Lens);
  /// look_to, with target - eye rounded to float as the front.
  static Frustum look_at(Value<Vec3> eye, Value<Vec3> target, Value<Vec3> up, Lens);
  /// What the camera of vantage::look_to and vantage::off_center sees.
  static Frustum off_center(Value<Vec3> eye, Value<Vec3> front, Value<Vec3> up, ViewBox, Hand);
  /// What the camera of vantage::look_to and vantage::orthographic sees. Here far_z may be infinite.
  static Frustum orthographic(Value<Vec3> eye, Value<Vec3> front, Value<Vec3> up, ViewBox, Hand);

  /// What the camera whose float matrices were multiplied sees: perspective or orthographic, off-centre, oblique,
  /// reversed or infinite. Rounding blurs a matrix's far plane unless depth is reversed 0..1, so that plane is widened,
  /// and dropped when nothing is left of it. The other constructors are tighter.
  static Frustum from_matrix(Value<Mat4> view_projection, Clip);

  /// The space inside all of 0 to 12 planes. A plane with a zero normal holds everything, or nothing if its offset is
  /// negative. This frustum has no eye, so filters by distance or size need a Filter::viewpoint.
  static Frustum from_planes(std::span<const Plane>);

  /// A valid frustum that keeps no bound, not even a NaN one: for an unused slot among several views.
  static Frustum nothing();

  bool valid() const;

  /// This volume moved by `offset`, in double precision. For a large world, build the frustum around the origin, move
  /// it to the camera and cull positioned() bounds.
  Frustum translated(Value<DVec3> offset) const;

  /// This volume without one plane, as shadow casters need. Not valid for one from from_planes.
  Frustum without_near() const;
  Frustum without_far() const;

  /// Writes the 8 corners. Bit 0 of a corner's index picks the right side over the left (right-handed, for look_to and
  /// look_at; clip +X for a matrix), bit 1 the top over the bottom, and bit 2 the far plane over the near.
  /// Returns unsupported for a volume that lacks a near or a far plane.
  Result corners(Out<Vec3> out) const;

 private:
  [[maybe_unused]] alignas(8) unsigned char contents_[256] = {};
};

/// Frustum::look_to for each item. `out` must have exactly n items, as in all the batch forms.
VANTAGE_API Result frusta(In<Vec3> eye, In<Vec3> front, In<Vec3> up, In<Lens>, std::span<Frustum> out,
                          ParallelFor = {});

/// Frustum::look_at for each item.
VANTAGE_API Result frusta_look_at(In<Vec3> eye, In<Vec3> target, In<Vec3> up, In<Lens>, std::span<Frustum> out,
                                  ParallelFor = {});

/// Frustum::off_center for each item.
VANTAGE_API Result frusta_off_center(In<Vec3> eye, In<Vec3> front, In<Vec3> up, In<ViewBox>, std::span<Frustum> out,
                                     Hand, ParallelFor = {});

/// Frustum::orthographic for each item.
VANTAGE_API Result frusta_orthographic(In<Vec3> eye, In<Vec3> front, In<Vec3> up, In<ViewBox>, std::span<Frustum> out,
                                       Hand, ParallelFor = {});

/// Frustum::from_matrix for each item.
VANTAGE_API Result frusta_from_matrices(In<Mat4> view_projection, std::span<Frustum> out, Clip, ParallelFor = {});

}  // namespace vantage
