// Bounds on their way through a cull: as the caller holds them, and as tiles that fit the first-level cache.
#pragma once

#include "data/compiler.hpp"
#include "data/stream.hpp"
#include "data/volume.hpp"
#include "vantage/bounds.hpp"

namespace vantage {

using detail::BoundsKind;

VANTAGE_INLINE constexpr bool is_uncached(std::size_t count) { return count > 1 << 19; }

/// Checked bounds. A stream that is not used is absent.
struct Source {
  BoundsKind kind;
  bool joined;        ///< `second` directly follows `first` in each item, so that they load as one.
  std::size_t count;  ///< Of those two.
  Stream first, second, matrix, position;

  /// There are so many that they are unlikely to be in any cache.
  VANTAGE_INLINE bool uncached() const { return is_uncached(count); }
};

/// The items to read: first to first + count, or those in `ids`, which is padded with valid ids to a whole vector.
struct Picks {
  std::size_t first;
  std::size_t count;
  const std::uint32_t* ids;
  bool uncached = false;      ///< As for a Source.
  std::size_t following = 0;  ///< Without ids, the arrays have at least this many more items, which may be read ahead.
};

enum class Solid : std::uint32_t { sphere, box, oriented };

/// The lanes of each solid. An oriented box starts with the sphere around it.
namespace lane {
inline constexpr std::size_t center = 0, radius = 3;
inline constexpr std::size_t sum = 0, size = 3;  ///< min + max and |max - min|: twice the centre and the half extent.
inline constexpr std::size_t axes = 4,
                             slack = 13;  ///< The three half edges, and a distance that covers their rounding.
}  // namespace lane

/// World-space bounds, an array for each component, each readable up to a multiple of max_width. Oriented ones lie in a
/// TileRoom.
struct Tile {
  Solid solid;
  std::size_t count;
  const float* lanes[lane::slack + 1];
};

VANTAGE_INLINE constexpr Solid solid_of(const Source& source) {
  if (source.kind == BoundsKind::spheres) return Solid::sphere;
  return source.matrix.access != Access::absent ? Solid::oriented : Solid::box;
}

/// Spheres as SoA are a tile as they lie.
VANTAGE_INLINE constexpr bool holds_lanes(const Source& source) {
  return source.kind == BoundsKind::spheres && source.first.access == Access::lanes &&
         source.second.access == Access::packed;
}

/// Joined or SoA: the layouts that have loops of their own.
VANTAGE_INLINE constexpr bool is_regular(const Source& source) {
  return source.joined || holds_lanes(source) ||
         (source.first.access == Access::lanes && source.second.access == Access::lanes);
}

VANTAGE_INLINE constexpr std::size_t lanes_of(Solid solid) {
  return solid == Solid::sphere ? 4 : solid == Solid::box ? 6 : lane::slack + 1;
}

/// Plain spheres fill the largest tile; bounds that need more lanes come in smaller ones.
inline constexpr std::size_t max_tile = 1024;
inline constexpr std::size_t min_tile = 256;
inline constexpr std::size_t max_tile_words = max_tile / 64;

/// A cache line between lanes keeps them from all falling into the same sets of the cache.
inline constexpr std::size_t lane_gap = 16;
inline constexpr std::size_t smallest_pitch = min_tile + lane_gap;

VANTAGE_INLINE constexpr std::size_t tile_size(const Source& source) {
  // From memory, several arrays are read faster in short turns.
  if (source.matrix.access != Access::absent || (source.uncached() && source.position.access != Access::absent))
    return min_tile;
  return source.kind == BoundsKind::spheres ? max_tile : 2 * min_tile;
}

/// Room to stage a tile: lane l starts at floats[l * pitch], where pitch is tile_size + lane_gap.
struct TileRoom {
  alignas(64) float floats[4 * (max_tile + lane_gap)];
  std::size_t pitch;
  bool holds_every_tile = false;  ///< Even SoA spheres, which a copy only aligns.
};
static_assert(lanes_of(Solid::oriented) * smallest_pitch <= sizeof TileRoom::floats / sizeof(float));

/// Bounds to test in one go.
struct Run {
  std::size_t first, count;

  VANTAGE_INLINE std::size_t end() const { return first + count; }
};

/// The lowest `count` bits, for any count.
VANTAGE_INLINE constexpr std::uint64_t low_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

VANTAGE_INLINE constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

/// The camera that distance and size are measured from, in the tile's coordinates.
struct Viewpoint {
  Vec3 eye, front;
  float margin;
  float zoom;
  bool orthographic;
};

/// A filter's limits. One that asks nothing is 0, or infinity for max_distance.
struct Limits {
  const Viewpoint& viewpoint;
  float min_distance, max_distance, min_screen_size;
};

/// What one sweep over `count` bounds reads and writes. Bit i of a word array is object i, and every word of
/// an output is written.
struct Sweep {
  std::size_t count;
  const std::uint64_t* candidates;  ///< Null for all.
  std::uint64_t* words;             ///< The output, unless `indices` is set.
  std::uint32_t* indices;
  std::uint32_t first_index;
  /// If set, gets those of `words` that reach outside some plane or are not finite. A glance gives those in doubt.
  std::uint64_t* crossing = nullptr;
  const Limits* limits = nullptr;  ///< For the bounds to meet as well. Not with `crossing`, and not for a tile.
  /// If set, bound i is item ids[i] of a joined source. Only for a pyramid, and with neither of the two above.
  const std::uint32_t* ids = nullptr;

  // As an aggregate, GCC would clear it with a call of memset.
  VANTAGE_INLINE Sweep(std::size_t bounds, const std::uint64_t* among, std::uint64_t* to_words,
                       std::uint32_t* to_indices = nullptr, std::uint32_t index_of_first = 0)
      : count(bounds), candidates(among), words(to_words), indices(to_indices), first_index(index_of_first) {}

  VANTAGE_INLINE bool is_plain() const { return crossing == nullptr && limits == nullptr && ids == nullptr; }
  /// Whether the output is a list, and every bound a candidate for it.
  VANTAGE_INLINE bool lists_all_seen() const { return indices != nullptr && candidates == nullptr; }
};

/// Whether regular bounds can be swept where they lie in a job that is not plain. Only the usual combinations are worth
/// a loop for each layout.
inline bool can_sweep_source(const Volume& volume, const Source& source, const Sweep& job) {
  const Limits* limits = job.limits;
  if (!is_pyramid(volume.shape)) return false;
  if (limits == nullptr) return true;
  if (job.crossing != nullptr) return false;
  if (source.kind != BoundsKind::spheres) return true;
  // The range for each unit of radius must not overflow.
  const bool size_is_a_range =
      limits->min_screen_size == 0 || limits->viewpoint.zoom * 1e-37F < limits->min_screen_size;
  return limits->min_distance == 0 && !limits->viewpoint.orthographic && size_is_a_range;
}

inline constexpr std::size_t max_lod_thresholds = 15;

/// Fills `lod` and `depth`, either of which may be null, at least for the set bits of `words`, or for all if that is
/// null.
struct Measuring {
  const Viewpoint& viewpoint;
  std::span<const float> distances, screen_sizes;
  std::size_t count;
  const std::uint64_t* words;
  std::uint8_t* lod;
  float* depth;
};

}  // namespace vantage
