// Runs one formula, or one stage of one, over a range of vectors.
#pragma once

#include <utility>

#include "simd/formula.hpp"
#include "simd/walk.hpp"

namespace vantage::VANTAGE_ISA {

/// The accesses for which a formula gets a loop of its own, free of the branches on layout: one for each stream, the
/// last standing for all that remain. A repeated input, or an output that was left out, fits any. A first input that is
/// named as repeated stays in registers.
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
  static VANTAGE_INLINE Fours make(const Stream& stream, Access known, std::size_t i) {
    if (known == Access::any) return load_spaced_fours(Strided{stream.at[0] + i * stream.stride, stream.stride});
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
  static constexpr std::size_t components[stream_count + 1] = {Argument<Parameters>::components..., 0};

  /// Transposing a step ahead keeps a short formula from waiting in the scheduler.
  template <std::size_t First, Access... Known, std::size_t... I>
  static VANTAGE_INLINE void run_ahead(std::index_sequence<I...>, const Stream* streams, const Settings& settings,
                                       Walk walk, Parameters... next) {
    std::size_t at = walk.first;
    do {
      at += walk.step;
      const std::size_t i = at != walk.end ? at : walk.first;  // The last step's are not used.
      Formula(settings, (Known == Access::repeated
                             ? next
                             : std::exchange(next, Argument<Parameters>::make(streams[First + I], Known, i)))...);
    } while (at != walk.end);
  }

  /// With one access for each stream from `First`.
  template <std::size_t First, Access... Known, std::size_t... I, class... Before>
  static VANTAGE_INLINE void run([[maybe_unused]] std::index_sequence<I...> indices,
                                 [[maybe_unused]] const Stream* streams, const Settings& settings, Walk walk,
                                 [[maybe_unused]] State* states, const Before*... before) {
    constexpr std::size_t inputs = ((is_sink<Parameters> || Known == Access::repeated ? 0 : components[I]) + ... + 0);
    constexpr bool transposes = ((!is_sink<Parameters> && Known == Access::packed && components[I] > 1) || ...);
    constexpr bool only_stage = std::is_void_v<State> && sizeof...(Before) == 0;
    if constexpr (transposes && only_stage && inputs < 8 && quads > 1) {
      run_ahead<First, Known...>(indices, streams, settings, walk,
                                 Argument<Parameters>::make(streams[First + I], Known, walk.first)...);
    } else {
      std::size_t i = walk.first;
      do {
        // Or GCC would step a pointer for every layout that each stream might have.
        if constexpr (((Known == Access::any) || ...)) {
          VANTAGE_OPAQUE(i);
        }
        if constexpr (std::is_void_v<State>) {
          Formula(settings, *before++..., Argument<Parameters>::make(streams[First + I], Known, i)...);
        } else {
          *states++ = Formula(settings, *before++..., Argument<Parameters>::make(streams[First + I], Known, i)...);
        }
      } while ((i += walk.step) != walk.end);
    }
  }

  /// For any layout, which makes it large. It is out of line so that kernels with a stage in common share it.
  template <std::size_t... I, class... Before>
  static VANTAGE_FLATTEN VANTAGE_NOINLINE void run_any(std::index_sequence<I...> indices,
                                                       [[maybe_unused]] const Stream* given,
                                                       const Settings& given_settings, const Walk& walk, State* states,
                                                       const Before*... before) {
    // Vector stores may alias anything but locals, so these copies let the compiler keep what it reads from them.
    Stream streams[] = {given[I]..., Stream()};
    const Settings settings = given_settings;
    run<0, (void(I), Access::any)...>(indices, streams, settings, walk, states, before...);
  }

  template <class P, std::size_t First, std::size_t... I, class... Before>
  static VANTAGE_INLINE void run_for(std::index_sequence<I...> indices, const Stream* streams, const Settings& settings,
                                     const Walk& walk, State* states, const Before*... before) {
    if constexpr (std::is_same_v<P, AnyLayout>) {
      run_any(indices, streams + First, settings, walk, states, before...);
    } else {
      run<First, P::at(First + I, components[I])...>(indices, streams, settings, walk, states, before...);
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

}  // namespace driver
}  // namespace vantage::VANTAGE_ISA
