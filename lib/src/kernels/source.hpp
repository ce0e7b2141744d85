// Reading bounds as the caller holds them: load(i) gives those from i on.
#pragma once

#include "kernels/tile.hpp"
#include "simd/fours.hpp"
#include "simd/picks.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE Balls solids_of(BoundsKind, const Pack<4>& p) { return {{p.c[0], p.c[1], p.c[2]}, p.c[3]}; }
VANTAGE_INLINE Blocks solids_of(BoundsKind kind, const Pack<6>& p) {
  return blocks_of(kind, {p.c[0], p.c[1], p.c[2]}, {p.c[3], p.c[4], p.c[5]});
}

/// Bounds whose two parts lie in one piece of K floats.
template <std::size_t K, Access Known>
struct Joined {
  static constexpr bool any_order = K == 4 && Known == Access::packed, transposes = true, joined = true;

  const std::byte* first;
  std::size_t stride;
  BoundsKind kind;
  bool uncached;
  std::size_t left;  ///< The items that the array has from `first` on.

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    constexpr std::size_t ahead = 2048 / K;
    Pack<K> p;
    if constexpr (Known == Access::packed) {
      const std::size_t end = left > ahead + width ? left - (ahead + width) : 0;
      if (i < end) [[likely]]
        read_ahead(first + i * 4 * K, width * 4 * K, ahead * 4 * K);
    } else if (VANTAGE_RARELY(uncached)) {
      read_items_ahead(first + i * stride, stride);
    }
    if constexpr (any_order) {
      p = load_unordered_fours(first + i * 4 * K);
    } else {
      p = Known == Access::packed ? load_packed<K>(first + i * 4 * K)
                                  : load_items<K>(Strided{first + i * stride, stride});
    }
    return solids_of(kind, p);
  }
};

/// The joined bounds that a job's ids name.
template <std::size_t K>
struct Listed {
  static constexpr bool transposes = true;
  static constexpr std::size_t ahead = 128;

  const std::byte* first;
  std::size_t stride;
  const std::uint32_t* ids;
  std::size_t count;
  BoundsKind kind;
  bool uncached;

  VANTAGE_INLINE Listed(const Source& source, const Sweep& job)
      : first(source.first.at[0]),
        stride(source.first.stride),
        ids(job.ids),
        count(job.count),
        kind(source.kind),
        uncached(source.uncached()) {
    read_listed_ahead(source.first, {0, count < ahead ? count : ahead, ids, uncached});
  }

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    const auto at = listed_from(first, stride, ids + i);
    if (VANTAGE_RARELY(uncached)) {
      // Past the last id, guess that the list goes on upwards, as one from a cull does.
      const bool known = i + ahead + width <= count;
      VANTAGE_UNROLL
      for (std::size_t lane = 0; lane < width; ++lane)
        read_ahead(at(known ? ahead + lane : lane), 1, known ? 0 : 2 * ahead * stride);
    }
    return solids_of(kind, load_items<K>(at));
  }
};

/// Bounds of K components as SoA.
template <std::size_t K>
struct Lanes {
  const float* lanes[K];
  BoundsKind kind;
  bool uncached;

  VANTAGE_INLINE Lanes(const Source& source, std::size_t first) : kind(source.kind), uncached(source.uncached()) {
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < K; ++c) lanes[c] = floats((c < 3 ? source.first : source.second).at[c % 3]) + first;
  }
  template <std::size_t Count>
  VANTAGE_INLINE Lanes(const float (&arrays)[K][Count], BoundsKind of_kind) : kind(of_kind), uncached(false) {
    for (std::size_t c = 0; c < K; ++c) lanes[c] = arrays[c];
  }

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    Pack<K> p;
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < K; ++c) p.c[c] = load_vector(lanes[c] + i);
    if (VANTAGE_RARELY(uncached)) {
      VANTAGE_OPAQUE(i);  // Or the loads would pay for these addresses.
      VANTAGE_UNROLL
      for (std::size_t c = 0; c < K; ++c) read_ahead(lanes[c] + i, 1, 2048);
    }
    return solids_of(kind, p);
  }
};

/// Bounds whose two parts each lie as they like.
template <class Second>
struct Apart {
  static constexpr bool transposes = true;

  Stream first_part, second_part;
  BoundsKind kind;
  std::size_t first;

  VANTAGE_INLINE Apart(const Source& source, std::size_t first_item)
      : first_part(source.first), second_part(source.second), kind(source.kind), first(first_item) {}

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    auto a = from_pack<Vec3s>(load_stream<3>(first_part, first_part.access, first + i));
    auto b = from_pack<Second>(load_stream<components_in<Second>>(second_part, second_part.access, first + i));
    if constexpr (components_in<Second> == 1) {
      return Balls{a, b};
    } else {
      return blocks_of(kind, a, b);
    }
  }
};

/// The same for uncached arrays. Apart's loops have too few registers to ask, as they go, whether to read ahead.
/// A part that is SoA is left to the CPU's own prefetcher, but for its x.
template <class Second>
struct FarApart : Apart<Second> {
  using Apart<Second>::Apart;

  VANTAGE_INLINE auto operator()(std::size_t i) const {
    const Stream &a = this->first_part, &b = this->second_part;
    const std::size_t item = this->first + i, ahead = 384;
    if (a.access == Access::strided) {
      read_items_ahead(a.at[0] + item * a.stride, a.stride);
    } else {
      read_ahead(a.at[0] + item * a.stride, width * sizeof(Vec3), ahead * a.stride);
    }
    // If both parts are members of structs, they mostly share a cache line.
    read_ahead(b.at[0] + item * b.stride, sizeof(Second), ahead * b.stride);
    return Apart<Second>::operator()(i);
  }
};

template <class Load>
inline constexpr bool gives_balls = std::is_same_v<std::invoke_result_t<Load, std::size_t>, Balls>;

/// The same loader, but packed items are read as structs are, so that they need no loop of their own.
template <class Load>
VANTAGE_INLINE Load for_any_stride(const Load& load) {
  return load;
}
template <std::size_t K>
VANTAGE_INLINE Joined<K, Access::strided> for_any_stride(const Joined<K, Access::packed>& load) {
  return {load.first, 4 * K, load.kind, load.uncached, load.left};
}

/// Returns use(load), with the loader for the items from `first` of a source that is_regular and has K components.
template <std::size_t K, class Use>
VANTAGE_INLINE auto with_regular_loader_of(const Source& source, std::size_t first, Use use) {
  if (!source.joined) return use(Lanes<K>(source, first));
  const Stream& stream = source.first;
  const std::byte* start = stream.at[0] + first * stream.stride;
  const std::size_t left = source.count - first;
  if (stream.access == Access::packed)
    return use(Joined<K, Access::packed>{start, 0, source.kind, source.uncached(), left});
  return use(Joined<K, Access::strided>{start, stream.stride, source.kind, source.uncached(), left});
}

template <class Use>
VANTAGE_INLINE auto with_regular_loader(const Source& source, std::size_t first, Use use) {
  return source.kind == BoundsKind::spheres ? with_regular_loader_of<4>(source, first, use)
                                            : with_regular_loader_of<6>(source, first, use);
}

/// The same for any source that lies in place.
template <class Use>
VANTAGE_INLINE auto with_loader(const Source& source, std::size_t first, Use use) {
  if (is_regular(source)) return with_regular_loader(source, first, use);
  return source.kind == BoundsKind::spheres ? use(Apart<Float>{source, first}) : use(Apart<Vec3s>{source, first});
}

}  // namespace vantage::VANTAGE_ISA
