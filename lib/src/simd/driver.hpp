// Turns a formula's stages into a MapKernel, and picks the loop for a call's layouts.
#pragma once

#include "simd/formula_loop.hpp"

namespace vantage::VANTAGE_ISA {

namespace driver {

/// Few enough that the states stay in the first-level cache, and enough to overlap the latencies.
inline constexpr std::size_t tile_vectors = 8;

/// The stages from `Formula` on, whose streams start at `First`.
template <bool Later, std::size_t First, auto Formula, auto... Rest>
struct Chain {
  using Head = decltype(stage_of<Formula>(std::bool_constant<Later>(), Formula));
  static constexpr std::size_t after_head = First + Head::stream_count;

  static constexpr std::size_t stream_count() {
    if constexpr (sizeof...(Rest) == 0) {
      return after_head;
    } else {
      return Chain<true, after_head, Rest...>::stream_count();
    }
  }

  template <class P>
  static VANTAGE_INLINE bool fits(const Stream* streams) {
    VANTAGE_UNROLL
    for (std::size_t s = First; s != after_head; ++s) {
      const Access wanted = P::at(s, Head::components[s - First]), actual = streams[s].access;
      const bool fits_any = actual == Access::absent || actual == Access::repeated;
      if (actual != (wanted == Access::interleaved ? Access::packed : wanted) && !fits_any) return false;
    }
    if constexpr (sizeof...(Rest) == 0) {
      return true;
    } else {
      return Chain<true, after_head, Rest...>::template fits<P>(streams);
    }
  }

  template <class P, class... Before>
  static VANTAGE_INLINE void run(const Stream* streams, const Settings& settings, const Walk& walk,
                                 const Before*... before) {
    constexpr std::make_index_sequence<Head::stream_count> indices;
    if constexpr (sizeof...(Rest) == 0) {
      Head::template run_for<P, First>(indices, streams, settings, walk, nullptr, before...);
    } else {
      typename Head::State states[tile_vectors];
      Head::template run_for<P, First>(indices, streams, settings, walk, states, before...);
      Chain<true, after_head, Rest...>::template run<P>(streams, settings, walk, &states[0]);
    }
  }
};

template <class P, auto... Formulas>
VANTAGE_INLINE void run_tiles(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count,
                              Direction direction) {
  using All = Chain<false, 0, Formulas...>;
  const Walk whole = walk_over(first, count, direction);
  if constexpr (sizeof...(Formulas) == 1) {
    All::template run<P>(streams, settings, whole);
  } else {
    Walk tile{0, whole.first, whole.step};
    for (std::size_t left = count / width, vectors = 0; left != 0; left -= vectors) {
      vectors = left < tile_vectors ? left : tile_vectors;
      tile.first = tile.end;
      tile.end += vectors * tile.step;
      All::template run<P>(streams, settings, tile);
    }
  }
}

template <class P, auto... Formulas>
VANTAGE_FLATTEN VANTAGE_NOINLINE void loop(const Stream* given, const Settings& given_settings, std::size_t first,
                                           std::size_t count, Direction direction) {
  using All = Chain<false, 0, Formulas...>;
  // Copies, as in run_any.
  constexpr std::size_t stream_count = All::stream_count();
  Stream streams[stream_count];
  VANTAGE_UNROLL
  for (std::size_t s = 0; s < stream_count; ++s) streams[s] = given[s];
  const Settings settings = given_settings;
  float repeated[16];
  if constexpr (P::at(0, 1) == Access::repeated) {
    std::memcpy(repeated, streams[0].at[0], 4 * All::Head::components[0]);
    streams[0].at[0] = reinterpret_cast<std::byte*>(repeated);
  }
  run_tiles<P, Formulas...>(streams, settings, first, count, direction);
}

template <auto... Formulas>
void any_loop(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count,
              Direction direction) {
  run_tiles<AnyLayout, Formulas...>(streams, settings, first, count, direction);
}

/// With large items, a vector's loads and stores span so many lines at once that the CPU's own prefetcher loses track.
VANTAGE_NOINLINE inline void run_many(Loop loop, const Stream* streams, std::size_t stream_count,
                                      const Settings& settings, std::size_t first, std::size_t count) {
  constexpr std::size_t step = 32, ahead = 64, large_item = 48, beyond_caches = 24 << 20;
  const auto for_each_packed = [&](auto use) {
    for (std::size_t s = 0; s < stream_count; ++s) {
      if (streams[s].access == Access::packed) use(streams[s]);
    }
  };
  std::size_t item_bytes = 0;
  for_each_packed([&](const Stream& stream) { item_bytes += stream.stride; });
  const bool pays = item_bytes > large_item && std::uint64_t{count} * item_bytes > beyond_caches;
  for (; pays && count >= ahead + step; first += step, count -= step) {
    for_each_packed([&](const Stream& stream) {
      for (std::size_t line = 0; line < step * stream.stride; line += 64)
        read_ahead(stream.at[0] + first * stream.stride + line, 1, ahead * stream.stride);
    });
    loop(streams, settings, first, step, Direction::forwards);
  }
  // Large items are read faster forwards in any case.
  loop(streams, settings, first, count, item_bytes > large_item ? Direction::forwards : best_direction(streams));
}

/// Any items after the last whole vector get one that overlaps it.
VANTAGE_NOINLINE inline void run_in_general(Loop loop, const Stream* streams, std::size_t stream_count,
                                            const Settings& settings, std::size_t first, std::size_t count) {
  const std::size_t whole = count / width * width;
  if (whole != count) loop(streams, settings, first + count - width, width, Direction::forwards);
  if (whole >= many_items) return run_many(loop, streams, stream_count, settings, first, whole);
  loop(streams, settings, first, whole, Direction::forwards);
}

VANTAGE_INLINE void run(Loop loop, const Stream* streams, std::size_t stream_count, const Settings& settings,
                        std::size_t first, std::size_t count) {
  if (count % width != 0 || count >= many_items)
    return run_in_general(loop, streams, stream_count, settings, first, count);
  loop(streams, settings, first, count, Direction::forwards);
}

}  // namespace driver

template <auto... Formulas>
struct Map {
  /// A MapKernel. Each pattern costs a copy of the formula, so name only those that measure faster.
  template <class... Patterns>
  static void kernel(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
    using All = driver::Chain<false, 0, Formulas...>;
    driver::Loop chosen = driver::any_loop<Formulas...>;
    (void)((All::template fits<Patterns>(streams) && (chosen = driver::loop<Patterns, Formulas...>, true)) || ...);
    driver::run(chosen, streams, All::stream_count(), settings, first, count);
  }

  /// A MapKernel for formulas on Fours, which take only items that lie whole and in order. `Otherwise` must give the
  /// same bits.
  template <MapKernel Otherwise>
  static void on_fours(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
    using All = driver::Chain<false, 0, Formulas...>;
    driver::Loop chosen = driver::loop<PackedFours, Formulas...>;
    if (!All::template fits<PackedFours>(streams)) {
      for (std::size_t s = 0; s < All::stream_count(); ++s) {
        if (streams[s].form != Form::together) return Otherwise(streams, settings, first, count);
      }
      chosen = driver::any_loop<Formulas...>;
    }
    driver::run(chosen, streams, All::stream_count(), settings, first, count);
  }
};

}  // namespace vantage::VANTAGE_ISA
