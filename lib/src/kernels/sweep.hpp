// Runs a volume's test over many bounds, 64 to a word.
#pragma once

#include "kernels/bits.hpp"
#include "kernels/tile.hpp"
#include "simd/unordered.hpp"

namespace vantage::VANTAGE_ISA {

template <class Load>
VANTAGE_INLINE unsigned bits_in_order(unsigned bits) {
  if constexpr (requires { requires Load::any_order; }) return bits_of_unordered_fours(bits);
  return bits;
}

/// load(i) gives the bounds from i on, of which `readable` may be read: at least a vector.
template <class Test, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t sweep(const Placed& placed, const Load& given_load, std::size_t readable,
                                                   const Sweep& given) {
  const Test test(placed);
  const Load load = given_load;
  const Sweep job = given;
  const auto visible_from = [&](std::size_t i) { return bits_in_order<Load>(bits_of(test.outside(load(i)))) ^ all_lanes; };
  const std::size_t whole = job.count / width * width;
  std::uint64_t tail = 0;
  if (whole != job.count) {
    // It overlaps the vector before, unless there is padding to read.
    const std::size_t start = whole + width <= readable ? whole : readable - width;
    tail = visible_from(start) >> (whole - start) & low_bits(job.count - whole);
  }

  if (job.indices != nullptr) {
    std::uint32_t* to = job.indices;
    Int first = static_cast<std::int32_t>(job.first_index);
    for (std::size_t i = 0; i < whole; i += width) {
      to += append_indices(to, visible_from(i), first);
      first = first + Int(static_cast<std::int32_t>(width));
    }
    for (std::size_t i = whole; i < job.count; ++i, tail >>= 1) {
      *to = job.first_index + static_cast<std::uint32_t>(i);
      to += tail & 1;
    }
    return static_cast<std::size_t>(to - job.indices);
  }

  std::size_t seen = 0;
  for (std::size_t base = 0; base < job.count; base += 64) {
    std::uint64_t word = job.candidates != nullptr ? job.candidates[base / 64] : ~std::uint64_t{0};
    if (word != 0) {
      const std::size_t end = whole - base >= 64 ? base + 64 : whole;
      std::uint64_t visible = 0;
      for (std::size_t i = base; i != end; i += width) visible = visible >> width | std::uint64_t{visible_from(i)} << (64 - width);
      word &= end - base == 64 ? visible : visible >> (64 - (end - base)) % 64 | tail << (end - base);
    }
    job.words[base / 64] = word;
    seen += count_bits(word);
  }
  return seen;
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
  /// A test gives one bit for each lane, and it is cheaper to put those in order than the lanes.
  static constexpr bool any_order = K == 4 && Known == Access::packed;

  const std::byte* first;
  std::size_t stride;
  BoundsKind kind;

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    Pack<K> p;
    if constexpr (any_order) {
      p = load_unordered_fours(first + i * 4 * K);
    } else {
      p = Known == Access::packed ? load_packed<K>(first + i * 4 * K) : load_items<K>(Spaced{first + i * stride, stride});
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

  VANTAGE_INLINE Apart(const Source& source, std::size_t first_item) : first_part(source.first), second_part(source.second), kind(source.kind), first(first_item) {}

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    const auto a = from_pack<Vec3s>(load_stream<3>(first_part, first_part.access, first + i));
    const auto b =
        from_pack<Second>(load_stream<components_in<Second>>(second_part, second_part.access, first + i));
    if constexpr (components_in<Second> == 1) {
      return Balls{a, b};
    } else {
      return blocks_of(kind, a, b);
    }
  }
};

inline std::size_t sweep_source(const Placed& placed, const Source& source, std::size_t first, const Sweep& job) {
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
