// Writes a cull's levels of detail and depths, a tile at a time.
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

 private:
  Measuring measuring(std::size_t count, const std::uint64_t* wanted, std::uint8_t* lod, float* depth) const;
  void write_few(Feed&, const std::uint64_t* wanted) const;
};

}  // namespace vantage
