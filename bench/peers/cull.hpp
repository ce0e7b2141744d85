// The Arguments of a cull. arrays[0] and arrays[1] are the bounds' two members, and `extra` is a Cull.
#pragma once

#include "peers/peer.hpp"

namespace vantage::peers {

struct Camera {
  float planes[6][4];  ///< Inside where dot(xyz, p) + w >= 0, with unit normals.
  float eye[3], front[3];
  float zoom;  ///< A radius times this, over its distance, is its size on screen.
};

inline constexpr std::size_t lod_thresholds = 3;

struct Cull {
  const Camera* cameras;
  std::size_t camera_count;
  void* output;  ///< Indices, masks or counts as std::uint32_t; otherwise a byte for each camera and object.

  const std::uint32_t* ids;  ///< Of indexed bounds, or a subset's list.
  const float* matrices;
  const double* positions;
  double origin[3];  ///< What the cameras are relative to, when there are positions.

  const std::uint32_t* layers;
  std::uint32_t layer_mask;
  float max_distance, min_screen_size;
  float lod_distances[lod_thresholds];
  std::uint8_t* lod;
  float* depth;
};

}  // namespace vantage::peers
