// Writes a cull's levels of detail and depths.
#pragma once

#include "api/feed.hpp"
#include "vantage/cull.hpp"

namespace vantage {

struct DetailWriter {
  const Kernels& backend;
  const Detail& detail;
  const Viewpoint& viewpoint;
  const DVec3& anchor;  ///< Of the viewpoint's coordinates.

  /// At least for the feed's objects whose bits are set in `wanted`, of which there are no more than `most`.
  void write(Feed&, const std::uint64_t* wanted, std::size_t most) const;
  /// The same for those that a sweep of `items` has listed, in ascending order, with `index_of_first` standing for the
  /// first item. The items are regular, and at least max_width.
  void write_listed(const CheckedBounds&, Run items, std::span<const std::uint32_t> listed,
                    std::uint32_t index_of_first) const;

 private:
  Measuring measuring(std::size_t count, const std::uint64_t* wanted, std::uint8_t* lod, float* depth) const;
  /// The same for the caller's own entries, from object `first`.
  Measuring measuring_in_place(std::size_t first, std::size_t count, const std::uint64_t* wanted) const;
  /// How many objects can be measured where they lie in the time that it takes to pick one out.
  std::size_t pick_cost() const;
  /// Bound k of the tile, which has at most min_tile, is object first + places[k].
  void write_picked(const Tile&, std::size_t first, const std::uint32_t* places) const;
  void write_few(Feed&, const std::uint64_t* wanted) const;
};

}  // namespace vantage
