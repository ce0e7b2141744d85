// The one loop over views. It turns a formula on vectors into a MapKernel.
#pragma once

#include "simd/formula.hpp"

namespace vantage::VANTAGE_ISA {

/// The accesses for which a formula gets a loop of its own, free of the branches on layout: one for each stream, the
/// last standing for all that remain. A repeated input, or an output that was left out, fits any.
template <Access... Accesses>
struct Pattern {
  static constexpr Access at(std::size_t stream, std::size_t components) {
    constexpr Access accesses[] = {Accesses...};
    const Access access = accesses[stream < sizeof...(Accesses) ? stream : sizeof...(Accesses) - 1];
    return access == Access::lanes && components != 3 && components != 4 ? Access::packed : access;
  }
};
using AllPacked = Pattern<Access::packed>;
/// AllPacked, for a formula that reads only items of one or four components and writes only items of four.
using PackedFours = Pattern<quads == 1 ? Access::packed : Access::interleaved>;
/// SoA wherever an item has three or four components.
using AllLanes = Pattern<Access::lanes>;

namespace driver {

using AnyLayout = Pattern<Access::any>;

template <class Item>
struct Argument {
  static constexpr std::size_t components = components_in<Item>;
  static VANTAGE_INLINE Item make(const Stream& stream, Access known, std::size_t i) {
    if (known != Access::any && stream.access == Access::repeated) [[unlikely]]
      return from_pack<Item>(load_stream<components>(stream, Access::repeated, i));
    if constexpr (components == 1 || components == 4) {
      if (known == Access::interleaved)
        return from_pack<Item>(load_interleaved<components>(stream.at[0] + i * 4 * components));
    }
    return from_pack<Item>(load_stream<components>(stream, access_in<components>(known, stream), i));
  }
};

template <>
struct Argument<Fours> {
  static constexpr std::size_t components = 4;
  static VANTAGE_INLINE Fours make(const Stream& stream, Access, std::size_t i) {
    if (stream.access == Access::repeated) [[unlikely]] {
      const Float item = load_in_every_quad(stream.at[0]);
      return {{item, item, item, item}};
    }
    return load_as_fours(stream.at[0] + i * 16);
  }
};

template <class Item>
struct Argument<Sink<Item>> {
  static constexpr std::size_t components = alignof(Item) >= 16 ? components_in<Item> : 0;
  static VANTAGE_INLINE Sink<Item> make(const Stream& stream, Access known, std::size_t i) {
    return {&stream, known, i};
  }
};

template <class>
inline constexpr bool is_sink = false;
template <class Item>
inline constexpr bool is_sink<Sink<Item>> = true;

/// A formula whose streams are `Parameters`.
template <auto Formula, class Returned, class... Parameters>
struct Stage {
  using State = Returned;
  static constexpr std::size_t stream_count = sizeof...(Parameters);
  static constexpr std::size_t components[] = {Argument<Parameters>::components..., 0};

  /// Transposing a step ahead keeps a short formula from waiting in the scheduler.
  template <std::size_t First, Access... Known, std::size_t... I>
  static VANTAGE_INLINE void run_ahead(std::index_sequence<I...>, const Stream* streams, const Settings& settings,
                                       std::size_t first, std::size_t end, std::size_t last, Parameters... next) {
    for (std::size_t at = first; at < end; at += width) {
      const std::size_t i = at + width < last ? at + width : last;
      Formula(settings, std::exchange(next, Argument<Parameters>::make(streams[First + I], Known, i))...);
    }
  }

  /// With one access for each stream from `First`. The vector at `last` is the call's last, and may overlap the one
  /// before.
  template <std::size_t First, Access... Known, std::size_t... I, class... Before>
  static VANTAGE_INLINE void run([[maybe_unused]] std::index_sequence<I...> indices,
                                 [[maybe_unused]] const Stream* streams, const Settings& settings, std::size_t first,
                                 std::size_t end, std::size_t last, [[maybe_unused]] State* states,
                                 const Before*... before) {
    constexpr std::size_t inputs = ((is_sink<Parameters> ? 0 : components[I]) + ... + 0);
    constexpr bool transposes = ((!is_sink<Parameters> && Known == Access::packed && components[I] > 1) || ...);
    constexpr bool only_stage = std::is_void_v<State> && sizeof...(Before) == 0;
    if constexpr (transposes && only_stage && inputs < 8 && quads > 1) {
      run_ahead<First, Known...>(indices, streams, settings, first, end, last,
                                 Argument<Parameters>::make(streams[First + I], Known, first)...);
    } else {
      for (std::size_t at = first; at < end; at += width) {
        [[maybe_unused]] const std::size_t i = at < last ? at : last;
        if constexpr (std::is_void_v<State>) {
          Formula(settings, *before++..., Argument<Parameters>::make(streams[First + I], Known, i)...);
        } else {
          *states++ = Formula(settings, *before++..., Argument<Parameters>::make(streams[First + I], Known, i)...);
        }
      }
    }
  }

  /// For any layout, which makes it large. It is out of line so that kernels with a stage in common share it.
  template <std::size_t... I, class... Before>
  static VANTAGE_FLATTEN VANTAGE_NOINLINE void run_any(std::index_sequence<I...> indices,
                                                       [[maybe_unused]] const Stream* given,
                                                       const Settings& given_settings, std::size_t first,
                                                       std::size_t end, std::size_t last, State* states,
                                                       const Before*... before) {
    // Vector stores may alias anything but locals, so these copies let the compiler keep what it reads from them.
    Stream streams[] = {given[I]..., Stream()};
    const Settings settings = given_settings;
    run<0, (void(I), Access::any)...>(indices, streams, settings, first, end, last, states, before...);
  }

  template <class P, std::size_t First, std::size_t... I, class... Before>
  static VANTAGE_INLINE void run_for(std::index_sequence<I...> indices, const Stream* streams, const Settings& settings,
                                     std::size_t first, std::size_t end, std::size_t last, State* states,
                                     const Before*... before) {
    if constexpr (std::is_same_v<P, AnyLayout>) {
      run_any(indices, streams + First, settings, first, end, last, states, before...);
    } else {
      run<First, P::at(First + I, components[I])...>(indices, streams, settings, first, end, last, states, before...);
    }
  }
};

template <auto Formula, class Returned, class... Parameters>
Stage<Formula, Returned, std::remove_cvref_t<Parameters>...> stage_of(std::false_type,
                                                                      Returned (*)(const Settings&, Parameters...));
template <auto Formula, class Returned, class Before, class... Parameters>
Stage<Formula, Returned, std::remove_cvref_t<Parameters>...> stage_of(std::true_type,
                                                                      Returned (*)(const Settings&, Before,
                                                                                   Parameters...));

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
  static VANTAGE_INLINE void run(const Stream* streams, const Settings& settings, std::size_t first, std::size_t end,
                                 std::size_t last, const Before*... before) {
    constexpr std::make_index_sequence<Head::stream_count> indices;
    if constexpr (sizeof...(Rest) == 0) {
      Head::template run_for<P, First>(indices, streams, settings, first, end, last, nullptr, before...);
    } else {
      typename Head::State states[tile_vectors];
      Head::template run_for<P, First>(indices, streams, settings, first, end, last, states, before...);
      Chain<true, after_head, Rest...>::template run<P>(streams, settings, first, end, last, &states[0]);
    }
  }
};

template <class P, auto... Formulas>
VANTAGE_INLINE void run_tiles(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
  using All = Chain<false, 0, Formulas...>;
  const std::size_t end = first + count;
  if constexpr (sizeof...(Formulas) == 1) {
    All::template run<P>(streams, settings, first, end, end - width);
  } else {
    constexpr std::size_t tile = tile_vectors * width;
    for (std::size_t i = first; i < end; i += tile)
      All::template run<P>(streams, settings, i, end - i < tile ? end : i + tile, end - width);
  }
}

template <class P, auto... Formulas>
VANTAGE_FLATTEN VANTAGE_NOINLINE void loop(const Stream* given, const Settings& given_settings, std::size_t first,
                                           std::size_t count) {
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
  run_tiles<P, Formulas...>(streams, settings, first, count);
}

template <auto... Formulas>
void any_loop(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
  run_tiles<AnyLayout, Formulas...>(streams, settings, first, count);
}

/// With large items, a vector's loads and stores span so many lines at once that the CPU's own prefetcher loses track.
VANTAGE_NOINLINE inline void run_from_memory(MapKernel kernel, const Stream* streams, std::size_t stream_count,
                                             const Settings& settings, std::size_t first, std::size_t count) {
  constexpr std::size_t step = 32, ahead = 64, large_item = 48, beyond_caches = 24 << 20;
  const auto for_each_packed = [&](auto use) {
    for (std::size_t s = 0; s < stream_count; ++s) {
      if (streams[s].access == Access::packed) use(streams[s]);
    }
  };
  std::size_t item_bytes = 0;
  for_each_packed([&](const Stream& stream) { item_bytes += stream.stride; });
  const bool pays = item_bytes > large_item && count > beyond_caches / item_bytes;
  for (; pays && count >= ahead + step; first += step, count -= step) {
    for_each_packed([&](const Stream& stream) {
      for (std::size_t line = 0; line < step * stream.stride; line += 64)
        read_ahead(stream.at[0] + first * stream.stride + line, 1, ahead * stream.stride);
    });
    kernel(streams, settings, first, step);
  }
  kernel(streams, settings, first, count);
}

VANTAGE_INLINE void run(MapKernel kernel, const Stream* streams, std::size_t stream_count, const Settings& settings,
                        std::size_t first, std::size_t count) {
  // Fewer of even the largest items fit in the caches.
  if (count > 32768) return run_from_memory(kernel, streams, stream_count, settings, first, count);
  kernel(streams, settings, first, count);
}

}  // namespace driver

template <auto... Formulas>
struct Map {
  /// A MapKernel. Each pattern costs a copy of the formula, so name only those that measure faster.
  template <class... Patterns>
  static void kernel(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
    using All = driver::Chain<false, 0, Formulas...>;
    MapKernel chosen = driver::any_loop<Formulas...>;
    (void)((All::template fits<Patterns>(streams) && (chosen = driver::loop<Patterns, Formulas...>, true)) || ...);
    driver::run(chosen, streams, All::stream_count(), settings, first, count);
  }

  /// A MapKernel for formulas on Fours, which only PackedFours can supply. `Otherwise` must give the same bits.
  template <MapKernel Otherwise>
  static void on_fours(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
    const bool fits = driver::Chain<false, 0, Formulas...>::template fits<PackedFours>(streams);
    (fits ? driver::loop<PackedFours, Formulas...> : Otherwise)(streams, settings, first, count);
  }
};

}  // namespace vantage::VANTAGE_ISA
