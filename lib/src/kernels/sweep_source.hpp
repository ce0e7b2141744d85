// The frustum test over bounds as the caller holds them.
#pragma once

#include "kernels/sweep_tile.hpp"

namespace vantage::VANTAGE_ISA {

/// Bounds whose two parts lie in one piece of K floats.
template <std::size_t K, Access Known>
struct Joined {
  /// A test gives one bit for each lane, and it is cheaper to put those in order than the lanes.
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
                                  : load_items<K>(Spaced{first + i * stride, stride});
    }
    if constexpr (K == 4) {
      return Balls{{p.c[0], p.c[1], p.c[2]}, p.c[3]};
    } else {
      return blocks_of(kind, {p.c[0], p.c[1], p.c[2]}, {p.c[3], p.c[4], p.c[5]});
    }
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

/// Fewer bounds than a vector holds.
VANTAGE_NOINLINE inline std::size_t sweep_few(const Placed& placed, const Source& source, std::size_t first,
                                              const Sweep& job) {
  Pack<3> parts[2];
  const auto load_part = [&]<std::size_t K>(const Stream& stream, Pack<3>& part) {
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < K; ++c) {
      const std::byte* from =
          (stream.form == Form::split ? stream.at[c] : stream.at[0] + 4 * c) + first * stream.stride;
      part.c[c] = job.count == 1
                      ? Float(read<float>(from))
                      : gather([&](std::size_t i) { return from + (i < job.count ? i : 0) * stream.stride; });
    }
  };
  load_part.template operator()<3>(source.first, parts[0]);
  Tile tile;
  tile.solid = solid_of(source);
  for (std::size_t l = 0; l < 6; ++l) tile.lanes[l] = floats(&parts[l / 3].c[l % 3]);
  if (tile.solid == Solid::sphere) {
    load_part.template operator()<1>(source.second, parts[1]);
  } else {
    load_part.template operator()<3>(source.second, parts[1]);
    const Blocks blocks = blocks_of(source.kind, from_pack<Vec3s>(parts[0]), from_pack<Vec3s>(parts[1]));
    parts[0] = to_pack(blocks.sum);
    parts[1] = to_pack(blocks.size);
  }
  return sweep_tile(placed, tile, job);
}

inline std::size_t sweep_source(const Placed& placed, const Source& source, std::size_t first, const Sweep& job) {
  if (job.count < width) return sweep_few(placed, source, first, job);
  const Stream& stream = source.first;
  const std::byte* start = stream.at[0] + first * stream.stride;
  if (source.kind != BoundsKind::spheres) {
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
