// Settles most transformed boxes by a loose sphere around each, which is less work than staging them.
#pragma once

#include "kernels/stage.hpp"
#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

/// Sets the very centre that transform_blocks would. The radius's lane gets Q = a^2 + b^2 + c^2, for the box's three
/// edges grown by its slack. The staged radius is at most (a + b + c) / 2, and so at most sqrt(3 Q) / 2.
VANTAGE_INLINE void enclose_loosely(const Column& column, const Affines& m, const Blocks& blocks) {
  // In every square, so that none is lost to underflow.
  constexpr float tiny = 1e-24F;
  const Vec3s local = center_of(blocks);
  const Vec3s center = m.apply(local);
  // Twice for a whole edge, and twice more since the slack takes a column's magnitude_sum for its length.
  const Vec3s size = mul_add(abs(local), 4 * margins::transform, blocks.size);
  const Vec3s stretches{dot_add(m.x, m.x, tiny), dot_add(m.y, m.y, tiny), dot_add(m.z, m.z, tiny)};
  const Vec3s sizes{mul_add(size.x, size.x, tiny), mul_add(size.y, size.y, tiny), mul_add(size.z, size.z, tiny)};
  column.set3(lane::center, center);
  column.set(lane::radius, dot_add(stretches, sizes, tiny));
}

/// sqrt(3) / 2, with room for rounding.
inline constexpr float loose_radius_scale = 0.875F;

/// `inside` gets the boxes whose centre is, which are surely kept. The roots are taken here, or the next matrices would
/// wait behind them.
template <class ShapeType>
VANTAGE_FLATTEN VANTAGE_NOINLINE void find_loosely(const Placed& placed, TileRoom& room, std::size_t count,
                                                   std::uint64_t* outside, std::uint64_t* inside) {
  const OrientedTest<ShapeType> test(placed);
  for (std::size_t first = 0; first < count; first += group_size) {
    const GroupBits bits = group_bits(first, [&](std::size_t i) {
      const Column column{room.floats + i, smallest_pitch};
      const Vec3s center = column.get3(lane::center);
      const Glance is = test.glance(
          Balls{center, mul_add(square_root(column.get(lane::radius)), loose_radius_scale, overflow_of(center))});
      return GroupBits{bits_of(is.sure.outside), sign_bits(is.center_excess), 0};
    });
    put_group(outside, first / group_size, bits.outside);
    put_group(inside, first / group_size, bits.inside);
  }
}

inline std::size_t glance_at_transformed(const Placed& placed, const Source& source, const Picks& bounds,
                                         const Picks& objects, TileRoom& room, const Sweep& job) {
  return sweep(job, whole_groups(job.count), [&](Run run, Found& found) {
    for (std::size_t done = 0; done < run.count; done += min_tile) {
      const std::size_t count = run.count - done < min_tile ? run.count - done : min_tile;
      const auto part_of = [&, first = run.first + done](const Picks& all) {
        return Picks{all.first + first, count, all.ids != nullptr ? all.ids + first : nullptr, all.uncached,
                     all.following + (all.count - first - count)};
      };
      for_each_transformed<6>(source, part_of(bounds), part_of(objects), room,
                              [](const auto&... parts) { enclose_loosely(parts...); });
      with_shape(placed.volume->shape, [&]<class ShapeType>() {
        find_loosely<ShapeType>(placed, room, count, found.outside + done / 64, found.inside + done / 64);
      });
    }
  });
}

}  // namespace vantage::VANTAGE_ISA
