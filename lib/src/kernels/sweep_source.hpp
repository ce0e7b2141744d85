// The frustum test over bounds as the caller holds them.
#pragma once

#include "kernels/sweep_tile.hpp"

namespace vantage::VANTAGE_ISA {

/// Bounds whose two parts lie in one piece of K floats.
template <std::size_t K, Access Known>
struct Joined {
  static constexpr bool any_order = K == 4 && Known == Access::packed;

  const std::byte* first;
  std::size_t stride;
  BoundsKind kind;

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    Pack<K> p;
    if constexpr (Known == Access::packed) read_ahead(first + i * 4 * K, width * 4 * K);
    if constexpr (any_order) {
      p = load_unordered_fours(first + i * 4 * K);
    } else {
      p = Known == Access::packed ? load_packed<K>(first + i * 4 * K)
                                  : load_items<K>(Strided{first + i * stride, stride});
    }
    if constexpr (K == 4) {
      return Balls{{p.c[0], p.c[1], p.c[2]}, p.c[3]};
    } else {
      return blocks_of(kind, {p.c[0], p.c[1], p.c[2]}, {p.c[3], p.c[4], p.c[5]});
    }
  }
};

/// Boxes as SoA.
struct LaneBoxes {
  const float* lanes[6];
  BoundsKind kind;

  VANTAGE_INLINE LaneBoxes(const Source& source, std::size_t first) : kind(source.kind) {
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < 6; ++c) lanes[c] = floats((c < 3 ? source.first : source.second).at[c % 3]) + first;
  }

  VANTAGE_INLINE Blocks operator()(std::size_t i) const {
    return blocks_of(kind, load_vec3s(lanes, i), load_vec3s(lanes + 3, i));
  }
};

/// Bounds whose two parts each lie as they like.
template <class Second>
struct Apart {
  Stream first_part, second_part;
  BoundsKind kind;
  std::size_t first;

  VANTAGE_INLINE Apart(const Source& source, std::size_t first_item)
      : first_part(source.first), second_part(source.second), kind(source.kind), first(first_item) {}

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    const auto a = from_pack<Vec3s>(load_stream<3>(first_part, first_part.access, first + i));
    const auto b = from_pack<Second>(load_stream<components_in<Second>>(second_part, second_part.access, first + i));
    if constexpr (components_in<Second> == 1) {
      return Balls{a, b};
    } else {
      return blocks_of(kind, a, b);
    }
  }
};

/// Fewer bounds than a group holds.
VANTAGE_NOINLINE inline std::size_t sweep_few(const Placed& placed, const Source& source, std::size_t first,
                                              const Sweep& job) {
  constexpr std::size_t vectors = group_size / width;
  Float lanes[6][vectors];
  Tile tile;
  tile.solid = solid_of(source);
  for (std::size_t l = 0; l < lanes_of(tile.solid); ++l) {
    const Stream& stream = l < 3 ? source.first : source.second;
    const std::byte* from =
        (stream.form == Form::split ? stream.at[l % 3] : stream.at[0] + l % 3 * 4) + first * stream.stride;
    for (std::size_t v = 0; v < vectors; ++v) {
      lanes[l][v] = read<float>(from);
      for (std::size_t i = 1; i < job.count; ++i) {
        const auto here = lane_numbers() == Int(static_cast<std::int32_t>(i - v * width));
        lanes[l][v] = select(std::bit_cast<Mask>(here), Float(read<float>(from + i * stream.stride)), lanes[l][v]);
      }
    }
    tile.lanes[l] = floats(lanes[l]);
  }
  for (std::size_t c = 0; c < 3 && tile.solid == Solid::box; ++c) {
    for (std::size_t v = 0; v < vectors; ++v) to_sum_and_size(source.kind, lanes[c][v], lanes[c + 3][v]);
  }
  return sweep_tile(placed, tile, job);
}

inline std::size_t sweep_source(const Placed& placed, const Source& source, std::size_t first, const Sweep& job) {
  if (job.count < group_size) return sweep_few(placed, source, first, job);
  const Stream& stream = source.first;
  const std::byte* start = stream.at[0] + first * stream.stride;
  if (source.kind != BoundsKind::spheres) {
    if (stream.access == Access::lanes && source.second.access == Access::lanes) {
      return sweep_shape<BlockTest>(placed, LaneBoxes(source, first), job.count, job);
    }
    if (!source.joined) return sweep_shape<BlockTest>(placed, Apart<Vec3s>{source, first}, job.count, job);
    if (stream.access == Access::packed) {
      return sweep_shape<BlockTest>(placed, Joined<6, Access::packed>{start, 0, source.kind}, job.count, job);
    }
    return sweep_shape<BlockTest>(placed, Joined<6, Access::strided>{start, stream.stride, source.kind}, job.count,
                                  job);
  }
  if (source.joined && stream.access == Access::packed) {
    return sweep_shape<BallTest>(placed, Joined<4, Access::packed>{start, 0, source.kind}, job.count, job);
  }
  if (source.joined) {
    return sweep_shape<BallTest>(placed, Joined<4, Access::strided>{start, stream.stride, source.kind}, job.count, job);
  }
  if (holds_lanes(source)) return sweep_shape<BallTest>(placed, TileBalls(source, first), job.count, job);
  return sweep_shape<BallTest>(placed, Apart<Float>{source, first}, job.count, job);
}

}  // namespace vantage::VANTAGE_ISA
