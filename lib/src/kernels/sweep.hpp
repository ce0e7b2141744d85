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

/// Sets bit i of `outside` if bound first + i is, for i below `count`. The bits after those are
/// unspecified. load(i) gives the bounds from i on, and at least a vector lies before `readable`.
///
/// This loop only stores bits. Anything more that waits for them fills the scheduler and halves its speed.
template <class Test, class Load>
VANTAGE_INLINE void find_outside(const Test& test, const Load& load, std::size_t first, std::size_t count,
                                 std::size_t readable, std::uint8_t* outside) {
  using Group = std::conditional_t<width == 16, std::uint16_t, std::uint8_t>;
  constexpr std::size_t step = 8 * sizeof(Group);
  const auto bits_from = [&](std::size_t i) { return bits_in_order<Load>(bits_of(test.outside(load(i)))); };
  const auto put = [&](unsigned bits) {
    const auto group = static_cast<Group>(bits);
    std::memcpy(outside, &group, sizeof group);
    outside += sizeof group;
  };
  const std::size_t whole = first + count / step * step;
  for (std::size_t i = first; i != whole; i += step)
    put(width == 4 ? bits_from(i) | bits_from(i + 4) << 4 : bits_from(i));
  if (count % step == 0) return;
  unsigned last = 0;
  for (std::size_t i = whole; i < first + count; i += width) {
    // The last vector overlaps the one before, unless there is padding to read.
    const std::size_t start = i + width <= readable ? i : readable - width;
    last |= bits_from(start) >> (i - start) << (i - whole);
  }
  put(last);
}

VANTAGE_INLINE std::size_t whole_vectors(std::size_t count) { return (count + width - 1) / width * width; }

inline constexpr std::size_t block_words = 32;

/// Bounds to test in one go.
struct Run {
  std::size_t first, count;
};

/// The next block from `first` in which every word has a candidate. It clears the words that it skips.
VANTAGE_INLINE Run next_run(const Sweep& job, std::size_t first) {
  std::size_t end = first + 64 * block_words;
  if (job.candidates != nullptr) {
    for (; first < job.count && job.candidates[first / 64] == 0; first += 64) job.words[first / 64] = 0;
    if (first >= job.count) return {job.count, 0};
    end = first + 64;
    while (end < job.count && end - first < 64 * block_words && job.candidates[end / 64] != 0) end += 64;
  }
  return {first, (end < job.count ? end : job.count) - first};
}

/// Writes a run's part of the output, and returns how many have been seen so far.
VANTAGE_NOINLINE inline std::size_t deliver(const Sweep& job, Run run, std::uint64_t* outside, std::size_t seen) {
  const std::size_t words = words_for(run.count);
  if (run.count % 64 != 0) outside[words - 1] |= ~low_bits(run.count % 64);
  if (job.indices != nullptr) {
    const std::uint32_t first_index = job.first_index + static_cast<std::uint32_t>(run.first);
    return seen + list_bits([&](std::size_t w) { return ~outside[w]; }, run.count, first_index, job.indices + seen);
  }
  std::uint64_t* to = job.words + run.first / 64;
  const std::uint64_t* candidates = job.candidates;
  for (std::size_t w = 0; w < words; ++w) {
    to[w] = candidates != nullptr ? candidates[run.first / 64 + w] & ~outside[w] : ~outside[w];
    seen += count_bits(to[w]);
  }
  return seen;
}

template <class Test, class Against, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t sweep(const Against& against, const Load& given_load, std::size_t readable,
                                                   const Sweep& job) {
  const Test test(against);
  const Load load = given_load;
  std::size_t seen = 0;
  for (std::size_t first = 0; first < job.count;) {
    const Run run = next_run(job, first);
    std::uint64_t outside[block_words];
    find_outside(test, load, run.first, run.count, readable, reinterpret_cast<std::uint8_t*>(outside));
    seen = deliver(job, run, outside, seen);
    first = run.first + run.count;
  }
  return seen;
}

template <template <class> class Test, class Load>
VANTAGE_INLINE std::size_t sweep_shape(const Placed& placed, const Load& load, std::size_t readable, const Sweep& job) {
  return with_shape(placed.volume->shape,
                    [&]<class ShapeType>() { return sweep<Test<ShapeType>>(placed, load, readable, job); });
}

/// The few boxes that their spheres leave in doubt are gathered into whole vectors for the full test.
template <class ShapeType>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t sweep_oriented(const Placed& placed, const Tile& tile, const Sweep& job) {
  const OrientedTest<ShapeType> test(placed);
  const TileOriented boxes(tile);
  const std::size_t count = job.count;
  std::uint64_t outside[min_tile / 64];
  std::uint64_t doubtful[min_tile / 64];
  for (std::size_t base = 0; base < count; base += 64) {
    const std::uint64_t wanted =
        low_bits(count - base) & (job.candidates != nullptr ? job.candidates[base / 64] : ~std::uint64_t{0});
    std::uint64_t spheres = 0;
    std::uint64_t centers = 0;
    for (std::size_t i = 0; wanted != 0 && i < 64 && base + i < count; i += width) {
      const auto glance = test.glance(boxes(base + i).around);
      spheres |= std::uint64_t{bits_of(glance.sphere_outside)} << i;
      centers |= std::uint64_t{bits_of(glance.center_outside)} << i;
    }
    outside[base / 64] = spheres;
    doubtful[base / 64] = centers & ~spheres & wanted;
  }

  std::uint32_t ids[min_tile + width];
  const std::size_t listed = list_indices(doubtful, count, 0, ids);
  store_vector(ids + listed, 0.0F);
  for (std::size_t i = 0; i < listed; i += width) {
    const unsigned bits = bits_of(test.outside(boxes.listed(ids + i))) & static_cast<unsigned>(low_bits(listed - i));
    VANTAGE_UNROLL
    for (std::size_t j = 0; j < width; ++j) outside[ids[i + j] / 64] |= std::uint64_t{bits >> j & 1} << ids[i + j] % 64;
  }
  return deliver(job, {0, count}, outside, 0);
}

inline std::size_t sweep_tile(const Placed& placed, const Tile& tile, const Sweep& job) {
  const std::size_t readable = whole_vectors(job.count);
  if (tile.solid == Solid::sphere) return sweep_shape<BallTest>(placed, TileBalls(tile), readable, job);
  if (tile.solid == Solid::box) return sweep_shape<BlockTest>(placed, TileBlocks(tile), readable, job);
  return with_shape(placed.volume->shape,
                    [&]<class ShapeType>() { return sweep_oriented<ShapeType>(placed, tile, job); });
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
