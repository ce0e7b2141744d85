// Runs a volume's test over many bounds, 64 to a word.
#pragma once

#include "kernels/bits.hpp"
#include "kernels/tile.hpp"
#include "simd/picks.hpp"

namespace vantage::VANTAGE_ISA {

/// load(i) gives the bounds from i on. The last vector ends at `readable`, overlapping the one before if it must.
template <class Test, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t sweep(const Placed& placed, Load load, std::size_t readable,
                                                   const Sweep& given) {
  const Test test(placed);
  const Sweep job = given;
  std::uint32_t* to = job.indices;
  std::size_t seen = 0;
  for (std::size_t base = 0; base < job.count; base += 64) {
    const std::size_t left = job.count - base;
    std::uint64_t word = job.candidates != nullptr ? job.candidates[base / 64] : ~std::uint64_t{0};
    if (word == 0) {
    } else if (left >= 64) [[likely]] {
      std::uint64_t outside = 0;
      for (std::size_t i = base; i < base + 64; i += 2 * width) {
        const std::uint64_t pair = bits_of(test.outside(load(i))) | bits_of(test.outside(load(i + width))) << width;
        outside = outside >> (2 * width) | pair << (64 - 2 * width);
      }
      word &= ~outside;
    } else {
      word &= collect_word(left, [&](std::size_t i) {
        const std::size_t start = base + i + width <= readable ? base + i : readable - width;
        return (bits_of(test.outside(load(start))) ^ all_lanes) >> (base + i - start);
      });
    }
    if (job.indices != nullptr) {
      to = append_set_bits(to, word, left, job.first_index + static_cast<std::uint32_t>(base));
    } else {
      job.words[base / 64] = word;
      seen += count_bits(word);
    }
  }
  return job.indices != nullptr ? static_cast<std::size_t>(to - job.indices) : seen;
}

template <template <class> class Test, class Load>
VANTAGE_INLINE std::size_t sweep_shape(const Placed& placed, const Load& load, std::size_t readable, const Sweep& job) {
  return with_shape(placed.volume->shape,
                    [&]<class ShapeType>() { return sweep<Test<ShapeType>>(placed, load, readable, job); });
}

inline std::size_t sweep_tile(const Placed& placed, const Tile& tile, const Sweep& job) {
  const std::size_t readable = (job.count + width - 1) / width * width;
  if (tile.solid == Solid::sphere) return sweep_shape<BallTest>(placed, TileBalls(tile), readable, job);
  if (tile.solid == Solid::box) return sweep_shape<BlockTest>(placed, TileBlocks(tile), readable, job);
  return sweep_shape<OrientedTest>(placed, TileOriented(tile), readable, job);
}

/// Bounds whose two parts lie in one piece of K floats.
template <std::size_t K, Access Known>
struct Joined {
  const std::byte* first;
  std::size_t stride;
  BoundsKind kind;

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    const Pack<K> p =
        Known == Access::packed ? load_packed<K>(first + i * 4 * K) : load_items<K>(Spaced{first + i * stride, stride});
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
  Source source;
  std::size_t first;

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    const auto a = from_pack<Vec3s>(load_stream<3>(source.first, source.first.access, first + i));
    const auto b =
        from_pack<Second>(load_stream<components_in<Second>>(source.second, source.second.access, first + i));
    if constexpr (components_in<Second> == 1) {
      return Balls{a, b};
    } else {
      return blocks_of(source.kind, a, b);
    }
  }
};

inline std::size_t sweep_source(const Placed& placed, const Source& source, std::size_t first, const Sweep& job) {
  const Stream& stream = source.first;
  const std::byte* start = stream.at[0] + first * stream.stride;
  if (source.kind != BoundsKind::spheres) {
    if (!source.joined) return sweep_shape<BlockTest>(placed, Apart<Vec3s>{source, first}, job.count, job);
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
