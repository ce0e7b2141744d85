// Culling. A bound that touches a frustum in exact arithmetic is kept, as is one with a NaN or of infinite size.
// Every form gives the same set. docs/contract.md says how little else is kept.
#pragma once

#include <cfloat>
#include <cstdint>
#include <span>

#include "vantage/bounds.hpp"
#include "vantage/frustum.hpp"
#include "vantage/parallel.hpp"

namespace vantage {

/// The most views that one mask holds.
inline constexpr std::size_t max_views = 32;

/// What a view asks of an object besides touching its frustum. The defaults ask nothing and cost nothing.
/// As with planes, a bound on a limit is kept, and a NaN or infinite bound passes the tests of distance and size.
struct Filter {
  /// Keeps objects whose CullOptions::layers share a bit with this.
  std::uint32_t layer_mask = 0xFFFFFFFF;
  /// Keeps object i if bit i % 64 of word i / 64 is set, as cull_bits writes them. Empty keeps all.
  std::span<const std::uint64_t> candidates = {};
  /// Keeps bounds with some point at least this far from the eye.
  float min_distance = 0;
  /// Keeps bounds with some point at most this far from the eye: a draw distance, or a light's range.
  /// Both distances take an oriented box as the axis-aligned box around it.
  float max_distance = FLT_MAX;
  /// Keeps bounds at least this large: the diameter of the sphere around the bound, as a fraction of the view's height
  /// at the distance of its centre.
  float min_screen_size = 0;
  /// The camera that distance and size are measured from, if not the view itself: the main camera, for a shadow view.
  const Frustum* viewpoint = nullptr;
};

/// Optional outputs, by object index. Entries of objects that are not visible are unspecified.
/// They are measured from the first view, or from its Filter::viewpoint.
struct Detail {
  /// The level of detail: how many of `lod_distances` the centre's distance exceeds, plus how many of
  /// `lod_screen_sizes` the size on screen falls short of. Together they hold at most 15 thresholds.
  std::span<std::uint8_t> lod = {};
  std::span<const float> lod_distances = {};
  std::span<const float> lod_screen_sizes = {};
  /// How far the bound's centre lies along the camera's front, for sorting.
  std::span<float> depth = {};
};

/// The arrays here (layers, candidates, lod, depth) go by an object's index in the whole, before first_index is added.
/// So the same options serve the whole, its slices, its subsets and its SceneIndex.
struct CullOptions {
  /// Added to every index that is written.
  std::uint32_t first_index = 0;
  /// Each object's layer bits. Without them Filter::layer_mask must keep its default.
  In<std::uint32_t> layers = {};
  /// The filter of every view.
  Filter filter = {};
  /// One filter for each view, in place of `filter`.
  std::span<const Filter> view_filters = {};
  /// Also culls the bounds that pass every plane but miss the volume, beyond an edge or a corner.
  bool exact = false;
  Detail detail = {};
  ParallelFor parallel = {};
};

/// The same as {}, but not built anew for each call.
inline constexpr CullOptions no_options{};

/// Writes the indices of the visible objects, ascending, to visible[0 .. count). `visible` needs room for n; its
/// entries from count up to n are unspecified.
VANTAGE_API Result cull(const Frustum&, const Bounds&, std::span<std::uint32_t> visible,
                        const CullOptions& = no_options);

/// Writes exactly ceil(n / 64) words: object i at bit i % 64 of word i / 64, unused bits zero.
/// `bits` may be the filter's own `candidates` when the bounds are neither a slice nor a subset.
VANTAGE_API Result cull_bits(const Frustum&, const Bounds&, std::span<std::uint64_t> bits,
                             const CullOptions& = no_options);

/// Up to 32 views in one pass over memory. Sets bit v of masks[i] if view v sees object i, and clears the others.
/// Counts the objects that any view sees.
VANTAGE_API Result cull_views(std::span<const Frustum>, const Bounds&, std::span<std::uint32_t> masks,
                              const CullOptions& = no_options);

/// Turns masks into an ascending index list for each of up to 32 views: lists[v][0 .. counts[v]), with first_index
/// added. Each list needs room for masks.size(), or is empty to skip its view. Counts the entries of all lists.
VANTAGE_API Result lists_from_masks(std::span<const std::uint32_t> masks,
                                    std::span<const std::span<std::uint32_t>> lists, std::span<std::uint32_t> counts,
                                    std::uint32_t first_index = 0, ParallelFor = {});

/// Any number of cameras, blocked for the cache. Writes a row of ceil(n / 64) words for each, as cull_bits would.
/// Counts the set bits.
VANTAGE_API Result cull_many(std::span<const Frustum>, const Bounds&, std::span<std::uint64_t> bit_matrix,
                             const CullOptions& = no_options);

/// As cull_many, but writes only how many objects each camera sees.
VANTAGE_API Result count_visible(std::span<const Frustum>, const Bounds&, std::span<std::uint32_t> counts,
                                 const CullOptions& = no_options);

enum class Containment : std::uint8_t { outside, crossing, inside };

/// For a tree of the caller's own. `outside` is what cull drops. `inside` lies within every plane, to the same
/// rounding; a NaN or infinite bound is `crossing`. Counts those not outside.
VANTAGE_API Result classify(const Frustum&, const Bounds&, std::span<Containment> out, const CullOptions& = no_options);

}  // namespace vantage
