// Brings any bounds into a tile, in world space.
#pragma once

#include "kernels/source.hpp"

namespace vantage::VANTAGE_ISA {

/// One vector of a room's lanes.
struct Column {
  float* first;
  std::size_t pitch;

  VANTAGE_INLINE Float get(std::size_t l) const { return load_vector(first + l * pitch); }
  VANTAGE_INLINE Vec3s get3(std::size_t l) const { return {get(l), get(l + 1), get(l + 2)}; }
  VANTAGE_INLINE void set(std::size_t l, Float value) const { store_vector(first + l * pitch, value); }
  VANTAGE_INLINE void set3(std::size_t l, const Vec3s& value) const {
    set(l, value.x);
    set(l + 1, value.y);
    set(l + 2, value.z);
  }
};

template <class Use>
VANTAGE_INLINE void for_each_column(TileRoom& room, std::size_t pitch, std::size_t count, Use use) {
  for (std::size_t i = 0; i < count; i += width) use(Column{room.floats + i, pitch});
}

struct Affines {
  Vec3s x, y, z, translation;

  Affines() = default;
  VANTAGE_INLINE explicit Affines(const Pack<16>& m)
      : x{m.c[0], m.c[1], m.c[2]},
        y{m.c[4], m.c[5], m.c[6]},
        z{m.c[8], m.c[9], m.c[10]},
        translation{m.c[12], m.c[13], m.c[14]} {}

  /// The translation comes last, so that only the result's own rounding scales with it.
  VANTAGE_INLINE Vec3s apply(const Vec3s& p) const { return mul_add(z, p.z, mul_add(y, p.y, x * p.x)) + translation; }
};

/// The components of the bounds as they were given, in a lane each.
VANTAGE_NOINLINE inline void fetch_bounds(const Source& source, const Picks& bounds, float* lanes, std::size_t pitch) {
  const bool spheres = source.kind == BoundsKind::spheres;
  read_listed_ahead(source.first, bounds);
  if (source.joined) return (spheres ? fetch<4> : fetch<6>)(source.first, bounds, lanes, pitch);
  read_listed_ahead(source.second, bounds);
  fetch<3>(source.first, bounds, lanes, pitch);
  (spheres ? fetch<1> : fetch<3>)(source.second, bounds, lanes + 3 * pitch, pitch);
}

/// Bounds of K components as they were given. Whole vectors of a packed array are read where they lie, in the loop that
/// uses them. Any others are fetched into the room first.
template <std::size_t K>
class GivenBounds {
 public:
  /// Whatever is in the room.
  GivenBounds() = default;
  VANTAGE_INLINE GivenBounds(const Source& source, const Picks& bounds, TileRoom& room, std::size_t pitch)
      : ahead_(ahead_within(512 / K, bounds.following) * 4 * K) {
    if (source.joined && source.first.access == Access::packed && bounds.ids == nullptr && bounds.count % width == 0) {
      packed_ = source.first.at[0] + bounds.first * 4 * K;
    } else {
      fetch_bounds(source, bounds, room.floats, pitch);
    }
  }

  /// Those from i, which have this column.
  VANTAGE_INLINE Pack<K> operator()(std::size_t i, const Column& column) const {
    Pack<K> given;
    if (packed_ != nullptr) {
      read_ahead(packed_ + i * 4 * K, width * 4 * K, ahead_);
      given = load_packed<K>(packed_ + i * 4 * K);
    } else {
      VANTAGE_UNROLL
      for (std::size_t c = 0; c < K; ++c) given.c[c] = column.get(c);
    }
    return given;
  }

 private:
  const std::byte* packed_ = nullptr;
  std::size_t ahead_ = 0;
};

/// Boxes that are not transformed.
VANTAGE_INLINE void stage_blocks(const Source& source, const Picks& bounds, TileRoom& room) {
  const auto stage_all = [&, pitch = room.pitch, count = bounds.count](auto blocks_at) {
    for (std::size_t i = 0; i < count; i += width) {
      const Column column{room.floats + i, pitch};
      const Blocks blocks = blocks_at(i);
      column.set3(lane::sum, blocks.sum);
      column.set3(lane::size, blocks.size);
    }
  };
  if (is_regular(source) && bounds.ids == nullptr && bounds.count % width == 0)
    return with_regular_loader_of<6>(source, bounds.first, stage_all);
  fetch_bounds(source, bounds, room.floats, room.pitch);
  stage_all([&, pitch = room.pitch, kind = source.kind](std::size_t i) {
    const Column given{room.floats + i, pitch};
    return blocks_of(kind, given.get3(0), given.get3(3));
  });
}

/// Calls use(column, matrix, local bounds of K components). Loading in the loop that uses them lets the arithmetic hide
/// the wait for memory, which also delivers two arrays abreast faster than in turn.
template <std::size_t K, class Use>
VANTAGE_FLATTEN VANTAGE_NOINLINE void for_each_transformed(const Source& source, const Picks& bounds,
                                                           const Picks& objects, TileRoom& room, Use use) {
  const GivenBounds<K> local(source, bounds, room, smallest_pitch);
  const auto step = [&, kind = source.kind](std::size_t i, const Pack<16>& matrix) {
    const Column column{room.floats + i, smallest_pitch};
    use(column, Affines(matrix), solids_of(kind, local(i, column)));
  };
  if (source.matrix.access == Access::repeated) {
    // In a loop of its own, all that depends on the matrix alone is done once.
    Pack<16> matrix = load_stream<16>(source.matrix, Access::repeated, 0);
    for (std::size_t i = 0, count = objects.count; i < count; i += width) step(i, matrix);
    return;
  }
  read_listed_ahead(source.matrix, objects);
  for_each_picked<16>(source.matrix, objects, step);
}

/// Spheres that have been moved, but whose radius has yet to be stretched.
struct MovedBalls {
  Vec3s center;
  Float radius, stretch_square;
};

VANTAGE_INLINE MovedBalls moved_by(const Affines& m, const Balls& local) {
  // The largest row sum of M^T M bounds the square of the largest stretch, and equals it if the columns are
  // perpendicular.
  const Float xy = abs(dot(m.x, m.y));
  const Float xz = abs(dot(m.x, m.z));
  const Float yz = abs(dot(m.y, m.z));
  const auto row_sum = [](const Vec3s& axis, Float others) { return abs(dot_add(axis, axis, others)); };
  return {m.apply(local.center),
          mul_add(magnitude_sum(local.center), margins::transform, abs(local.radius) * (1 + margins::transform)),
          greater_magnitude(greater_magnitude(row_sum(m.x, xy + xz), row_sum(m.y, xy + yz)), row_sum(m.z, xz + yz))};
}

VANTAGE_INLINE Balls stretched(const MovedBalls& balls) {
  const Float stretch = square_root(balls.stretch_square + margins::least);
  return {balls.center, mul_add(balls.radius, stretch, overflow_of(balls.center))};
}

/// The roots have a loop of their own, or the next matrices would wait behind them.
VANTAGE_INLINE void transform_balls(const Source& source, const Picks& bounds, const Picks& objects, TileRoom& room) {
  static constexpr std::size_t stretch_lane = lane::radius + 1;
  for_each_transformed<4>(source, bounds, objects, room,
                          [](const Column& column, const Affines& m, const Balls& local) {
                            MovedBalls moved = moved_by(m, local);
                            column.set3(lane::center, moved.center);
                            column.set(lane::radius, moved.radius);
                            column.set(stretch_lane, moved.stretch_square);
                          });
  for_each_column(room, smallest_pitch, objects.count, [](const Column& column) {
    column.set(lane::radius,
               stretched({column.get3(lane::center), column.get(lane::radius), column.get(stretch_lane)}).radius);
  });
}

VANTAGE_INLINE void transform_blocks(const Column& column, const Affines& m, const Blocks& blocks) {
  const Vec3s local = center_of(blocks);
  const Vec3s half = half_extent_of(blocks);
  const Vec3s center = m.apply(local);
  column.set3(lane::center, center);
  const Float cancelled = dot({magnitude_sum(m.x), magnitude_sum(m.y), magnitude_sum(m.z)}, abs(local));
  const Vec3s x = m.x * half.x;
  const Vec3s y = m.y * half.y;
  const Vec3s z = m.z * half.z;
  column.set3(lane::axes, x);
  column.set3(lane::axes + 3, y);
  column.set3(lane::axes + 6, z);
  const Float skew = abs(dot(x, y)) + abs(dot(x, z)) + abs(dot(y, z));
  const Float corner = square_root(dot_add(x, x, dot_add(y, y, margins::least)) + dot_add(z, z, skew + skew));
  const Float slack = mul_add(corner, 2 * margins::size, mul_add(cancelled, margins::transform, overflow_of(center)));
  column.set(lane::radius, corner + slack);
  column.set(lane::slack, slack);
}

/// Adds offsets that were rounded from double. They may cancel against the centre, so their rounding joins the size.
/// `lanes` are the column's first four.
VANTAGE_INLINE void move_bounds(const Column& column, Solid solid, const Pack<4>& lanes, const Vec3s& offset) {
  const Vec3s center = mul_add(offset, solid == Solid::box ? 2.0F : 1.0F, {lanes.c[0], lanes.c[1], lanes.c[2]});
  const Float slack = mul_add(magnitude_sum(offset), 2 * margins::roundoff, overflow_of(center));
  column.set3(lane::center, center);
  if (solid == Solid::box)
    return column.set3(lane::size, mul_add({slack, slack, slack}, 2.0F, column.get3(lane::size)));
  column.set(lane::radius, abs(lanes.c[lane::radius]) + slack);
  if (solid == Solid::oriented) column.set(lane::slack, column.get(lane::slack) + slack);
}

VANTAGE_FLATTEN inline void stage(const Source& source, const Picks& bounds, const Picks& objects, const DVec3& anchor,
                                  TileRoom& room, Tile& tile) {
  const bool spheres = source.kind == BoundsKind::spheres;
  const bool transformed = source.matrix.access != Access::absent;
  const bool positioned = source.position.access != Access::absent;
  const std::size_t count = objects.count;
  const std::size_t pitch = room.pitch;
  tile.solid = solid_of(source);
  tile.count = count;
  const bool as_given = !transformed && !positioned && bounds.ids == nullptr;
  if (holds_lanes(source) && as_given && count % max_width == 0 && !room.holds_every_tile) {
    const Lanes<4> in_place(source, bounds.first);
    for (std::size_t l = 0; l < 4; ++l) tile.lanes[l] = in_place.lanes[l];
    return;
  }
  for (std::size_t l = 0; l < lanes_of(tile.solid); ++l) tile.lanes[l] = room.floats + l * pitch;

  GivenBounds<4> first_lanes;
  if (transformed && spheres) {
    transform_balls(source, bounds, objects, room);
  } else if (transformed) {
    for_each_transformed<6>(source, bounds, objects, room, [](const auto&... parts) { transform_blocks(parts...); });
  } else if (spheres && positioned) {
    first_lanes = {source, bounds, room, pitch};
  } else if (spheres) {
    fetch_bounds(source, bounds, room.floats, pitch);
  } else {
    stage_blocks(source, bounds, room);
  }

  if (positioned) {
    const Solid solid = tile.solid;
    RelativePositions(source.position, anchor).for_each(objects, [&](std::size_t i, const Pack<3>& offset) {
      const Column column{room.floats + i, pitch};
      move_bounds(column, solid, first_lanes(i, column), from_pack<Vec3s>(offset));
    });
  }
}

inline void fetch_words(const Stream& stream, const Picks& picks, std::uint32_t* out) {
  fetch<1>(stream, picks, out, 0);
}

}  // namespace vantage::VANTAGE_ISA
