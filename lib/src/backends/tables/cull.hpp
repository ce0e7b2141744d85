#pragma once

#include "data/tile.hpp"
#include "vantage/cull.hpp"

namespace vantage {

/// The steps that culls are made of. Word arrays hold a bit for each object, with the unused bits zero.
/// `following` is as in Picks.
struct CullKernels {
  /// Tests bounds where they lie, from item `first`, and counts the visible. They must be neither transformed,
  /// positioned nor scattered. A sweep that is not plain needs at least max_width regular ones, and with
  /// limits or `crossing` also can_sweep_source.
  std::size_t (*sweep_source)(const Placed&, const Source&, std::size_t first, const Sweep&);
  std::size_t (*sweep_tile)(const Placed&, const Tile&, const Sweep&);
  /// A plain sweep of a whole tile for each view, to rows of max_tile_words and their counts. `candidates` may be null.
  void (*sweep_views)(const Placed* views, std::size_t view_count, const Tile&, const std::uint64_t* candidates,
                      std::uint64_t* rows, std::size_t* kept);
  /// For transformed boxes that have no positions, picked as for stage. It keeps all that sweep_tile would, and
  /// `crossing` gets those that may be kept wrongly. Null if the back end has nothing cheaper than staging them.
  std::size_t (*glance_at_transformed)(const Placed&, const Source&, const Picks& bounds, const Picks& objects,
                                       TileRoom&, const Sweep&);

  /// Fills a tile with world-space bounds, less `anchor` if they are positioned. `bounds` picks from the source's first
  /// and second stream, `objects` from its matrices and positions. The tile lies in `room` unless no ids are given.
  void (*stage)(const Source&, const Picks& bounds, const Picks& objects, const DVec3& anchor, TileRoom& room, Tile&);
  /// Copies 4-byte items, up to a whole vector.
  void (*fetch_words)(const Stream&, const Picks&, std::uint32_t* out);
  /// Writes each given id less `first`, up to a whole vector. One that is then not below `size` becomes 0 and sets its
  /// bit in `strays`. Returns whether any did.
  bool (*clamp_ids)(const std::uint32_t* given, std::size_t count, std::size_t following, std::uint32_t first,
                    std::uint32_t size, std::uint32_t* ids, std::uint64_t* strays);

  /// Clears the bits of the bounds that fail the limits, and counts the rest.
  std::size_t (*limit_tile)(const Limits&, const Tile&, std::uint64_t* words);
  /// For at least max_width regular bounds that sweep_source could take.
  void (*measure_source)(const Measuring&, const Source&, std::size_t first);
  /// May write up to a whole vector.
  void (*measure_tile)(const Measuring&, const Tile&);
  /// Writes the spheres (centre, radius) or boxes (min, max) around a tile's bounds to the first lanes of `room`.
  void (*enclose)(const Tile&, Solid, TileRoom& room);
  MapKernel copy_spheres, copy_boxes;  ///< Two inputs, then two outputs.
  /// From a matrix and the two parts of a local bound, to the two parts of a world bound of the same sort.
  MapKernel world_spheres, world_boxes;

  /// Sets the bits of the values that share a bit with `mask`.
  void (*match)(const std::uint32_t* values, std::size_t count, std::size_t following, std::uint32_t mask,
                std::uint64_t* words);
  /// List the set bits' numbers plus first_index, or their values. Both write at most `count` entries,
  /// which may be the values themselves or start before them.
  std::size_t (*list_indices)(const std::uint64_t* words, std::size_t count, std::uint32_t first_index,
                              std::uint32_t* out);
  std::size_t (*list_values)(const std::uint64_t* words, std::size_t count, const std::uint32_t* values,
                             std::uint32_t* out);
  /// Transposes rows of max_tile_words, one for each view, and counts the masks that are not zero. It may read,
  /// but not use, the words of a row that lie past `count`.
  std::size_t (*masks_from_rows)(const std::uint64_t* rows, std::size_t views, std::size_t count, std::uint32_t* masks);
  /// `crossing` has no bit that `kept` lacks.
  void (*write_containments)(const std::uint64_t* kept, const std::uint64_t* crossing, std::size_t count,
                             Containment* out);
};

}  // namespace vantage
