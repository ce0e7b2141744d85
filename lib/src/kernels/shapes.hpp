// The three shapes of volume, as the tests of bounds use them.
//
// A shape gives the worst of its planes' excesses: how far outside each the bound's nearest point lies. A NaN anywhere
// in a bound reaches every plane, and then no comparison culls it.
#pragma once

#include "data/tile.hpp"
#include "kernels/volume.hpp"

namespace vantage::VANTAGE_ISA {

/// A row measured from the origin of the bounds, for coordinates that are `scale` times the true ones.
VANTAGE_INLINE Rows placed_row(const Placed& placed, std::size_t r, float scale) {
  const Row& row = placed.volume->rows[r];
  return {{row.x, row.y, row.z}, Float(placed.offsets[r]) * scale};
}

VANTAGE_INLINE Float value_at(const Rows& row, const Vec3s& point) { return dot_add(row.normal, point, row.offset); }

VANTAGE_INLINE Float quad_of_row(const Placed& placed, std::size_t r) {
  return load_in_every_quad(&placed.volume->rows[r]);
}

/// From the first three lanes of every quad. Arithmetic on constants takes a third of the work before this step.
VANTAGE_INLINE Vec3s broadcast_xyz(Float quad) {
  return {shuffle<0, 0, 0, 0>(quad, quad), shuffle<1, 1, 1, 1>(quad, quad), shuffle<2, 2, 2, 2>(quad, quad)};
}

// Each shape has:
//   normal_count, normal(n): the normals that a bound's reach is needed along; parallel planes share one
//   quad_normal(n): the same, in the first three lanes of every quad
//   longest_normal(): at least their length, over row_scale
//   excess(point, less): the worst of less(n, value) over the planes' values at the point. For a plane
//     after the sixth, n is its normal
//   allowance(point): the excess that rounding can account for
//   margin(), with_distance(to, point, factor): its fixed part, and `to` plus factor times the rest. The sum is
//     infinite or NaN for a point that has overflowed.
// With nothing taken off, both forms of excess give the same bits.

/// What stands for a centre's excess, to be set against the radius: for the ball's nearest point and its farthest.
struct BallExcess {
  Float nearest, farthest;
};

/// Leaning or not. A branch that always goes one way costs less than a second copy of every loop.
class Pyramid {
 public:
  static constexpr std::size_t normal_count = 5;

  VANTAGE_INLINE Pyramid(const Placed& placed, float scale)
      : x_(placed_row(placed, 0, scale)),
        y_(placed_row(placed, 1, scale)),
        z_(placed_row(placed, 2, scale)),
        axes_{quad_of_row(placed, 0), quad_of_row(placed, 1), quad_of_row(placed, 2)},
        slope_x_(placed.volume->rows[3].x),
        slope_y_(placed.volume->rows[3].y),
        near_(Float(placed.volume->rows[3].z) * scale),
        far_(Float(placed.volume->rows[3].offset) * scale),
        margin_(placed.margin * (scale * row_scale)),
        skews_(placed.volume->shape == Shape::leaning ? &placed.volume->rows[4] : nullptr) {}

  VANTAGE_INLINE float longest_normal() const { return skews_ != nullptr ? 1 + max_skew : 1; }
  VANTAGE_INLINE Vec3s normal(std::size_t n) const { return broadcast_xyz(quad_normal(n)); }
  VANTAGE_INLINE Float quad_normal(std::size_t n) const {
    if (n == 4) return axes_[2];
    return neg_mul_add(axes_[2], n < 2 ? slope_x_ : slope_y_, n % 2 == 0 ? -axes_[n / 2] : axes_[n / 2]);
  }

  VANTAGE_INLINE Float excess(const Vec3s& point) const { return excess_in_view(to_view(point)); }

  /// A ball reaches further along a longer normal, which is as if it lay further across.
  VANTAGE_INLINE BallExcess ball_excess(const Vec3s& center, Float radius) const {
    const Vec3s view = to_view(center);
    if (VANTAGE_RARELY(skews_ != nullptr)) {
      const Float skew_x = skews_->x, skew_y = skews_->y;
      return {excess_in_view({neg_mul_add(radius, skew_x, view.x), neg_mul_add(radius, skew_y, view.y), view.z}),
              excess_in_view({mul_add(radius, skew_x, view.x), mul_add(radius, skew_y, view.y), view.z})};
    }
    const Float both = excess_in_view(view);
    return {both, both};
  }

  template <class Less>
  VANTAGE_INLINE Float excess(const Vec3s& point, Less less) const {
    const Float z = value_at(z_, point);
    const auto sides = [&](std::size_t n, Float across, Float slope) {
      return greater(less(n, mul_sub(slope, z, across)), less(n + 1, mul_add(slope, z, across)));
    };
    return greater(greater(sides(0, value_at(x_, point), -slope_x_), sides(2, value_at(y_, point), -slope_y_)),
                   less(std::size_t{4}, greater(near_ - z, z - far_)));
  }

  /// The tilt has paid for the point's distance already.
  VANTAGE_INLINE Float allowance(const Vec3s& /*point*/) const { return margin_; }
  VANTAGE_INLINE Float margin() const { return margin_; }
  VANTAGE_INLINE Float with_distance(Float to, const Vec3s& point, float /*factor*/ = 1) const {
    return mul_add(value_at(z_, point), 0.0F, to);
  }

 private:
  VANTAGE_INLINE Vec3s to_view(const Vec3s& point) const {
    return {value_at(x_, point), value_at(y_, point), value_at(z_, point)};
  }

  /// For a point, the nearer of two opposite sides is the one on its own side.
  VANTAGE_INLINE Float excess_in_view(const Vec3s& view) const {
    const Float beyond_x = neg_mul_add(slope_x_, view.z, abs(view.x));
    const Float beyond_y = neg_mul_add(slope_y_, view.z, abs(view.y));
    const Float beyond_z = greater(near_ - view.z, view.z - far_);
    return greater(greater(beyond_x, beyond_y), beyond_z);
  }

  Rows x_, y_, z_;
  Float axes_[3];
  Float slope_x_, slope_y_, near_, far_, margin_;
  const Row* skews_;
};

/// A volume that may be unbounded in any direction has no depth to tilt by, so each point pays for its own distance.
class Untilted {
 public:
  VANTAGE_INLINE Untilted(const Placed& placed, float scale) : margin_(placed.margin * (scale * row_scale)) {}

  static constexpr float longest_normal() { return 1; }
  VANTAGE_INLINE Float allowance(const Vec3s& point) const { return with_distance(margin_, point); }
  VANTAGE_INLINE Float margin() const { return margin_; }
  VANTAGE_INLINE Float with_distance(Float to, const Vec3s& point, float factor = 1) const {
    return mul_add(magnitude_sum(point), margins::position * row_scale * factor, to);
  }

 private:
  Float margin_;
};

inline constexpr auto unreduced = [](const auto&, Float value) { return value; };

class Slabs : public Untilted {
 public:
  static constexpr std::size_t normal_count = 3;

  VANTAGE_INLINE Slabs(const Placed& placed, float scale) : Untilted(placed, scale) {
    VANTAGE_UNROLL
    for (std::size_t n = 0; n < 3; ++n) {
      low_[n] = placed_row(placed, 2 * n, scale).offset;
      high_[n] = placed_row(placed, 2 * n + 1, scale);
      quads_[n] = quad_of_row(placed, 2 * n + 1);
    }
  }

  VANTAGE_INLINE Vec3s normal(std::size_t n) const { return high_[n].normal; }
  VANTAGE_INLINE Float quad_normal(std::size_t n) const { return quads_[n]; }

  template <class Less = decltype(unreduced)>
  VANTAGE_INLINE Float excess(const Vec3s& point, Less less = unreduced) const {
    const auto pair = [&](std::size_t n) {
      const Float along = dot(high_[n].normal, point);
      return less(n, greater(low_[n] - along, along + high_[n].offset));
    };
    return greater(greater(pair(0), pair(1)), pair(2));
  }

 private:
  Float low_[3], quads_[3];
  Rows high_[3];
};

class Planes : public Untilted {
 public:
  static constexpr std::size_t normal_count = side_count;

  /// A volume always has at least six rows: those it does not need are switched off.
  VANTAGE_INLINE Planes(const Placed& placed, float scale)
      : Untilted(placed, scale), placed_(placed), scale_(scale), count_(placed.volume->plane_count) {
    VANTAGE_UNROLL
    for (std::size_t n = 0; n < side_count; ++n) rows_[n] = placed_row(placed, n, scale);
  }

  VANTAGE_INLINE Vec3s normal(std::size_t n) const { return rows_[n].normal; }
  VANTAGE_INLINE Float quad_normal(std::size_t n) const { return quad_of_row(placed_, n); }
  static VANTAGE_INLINE Vec3s normal(const Vec3s& further) { return further; }

  /// Calls use(n) for the planes after the sixth.
  template <class Use>
  VANTAGE_INLINE void for_each_further(Use use) const {
    if (VANTAGE_RARELY(count_ > side_count)) {
      std::size_t n = side_count;
      do {
        use(n);
      } while (++n < count_);
    }
  }

  template <class Less = decltype(unreduced)>
  VANTAGE_INLINE Float excess(const Vec3s& point, Less less = unreduced) const {
    const auto plane = [&](std::size_t n) { return less(n, value_at(rows_[n], point)); };
    Float most =
        greater(greater(greater(plane(0), plane(1)), greater(plane(2), plane(3))), greater(plane(4), plane(5)));
    for_each_further([&](std::size_t n) {
      const Rows row = placed_row(placed_, n, scale_);
      most = greater(most, less(row.normal, value_at(row, point)));
    });
    return most;
  }

 private:
  const Placed& placed_;
  float scale_;
  std::size_t count_;
  Rows rows_[side_count];
};

/// Calls use.template operator()<ShapeType>() for a pyramid, slabs or planes.
template <class Use>
VANTAGE_INLINE auto with_shape(Shape shape, Use use) {
  if (is_pyramid(shape)) return use.template operator()<Pyramid>();
  if (shape == Shape::slabs) return use.template operator()<Slabs>();
  return use.template operator()<Planes>();
}

}  // namespace vantage::VANTAGE_ISA
