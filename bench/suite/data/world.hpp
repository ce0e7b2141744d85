// What the cull cases look at, and from where.
#pragma once

#include <vector>

#include "peers/cull.hpp"
#include "reference/polytope.hpp"
#include "scenes/scene.hpp"
#include "suite/data/random.hpp"
#include "vantage/frustum.hpp"

namespace vantage::bench {

/// Which constructor makes the frustum. A camera with a ViewBox is orthographic whatever is asked.
enum class Optics { look_to, matrix, off_center, orthographic, planes };

/// One camera, in the form that each contender and the check take.
struct Viewpoint {
  Frustum frustum;
  peers::Camera for_peers;
  Vector eye, front;
  reference::CameraPlanes planes;
  double far_allowance;  ///< How far beyond the far plane the rounding of a matrix can keep a bound.

  Viewpoint(const scenes::Camera&, Optics);
};

/// Generated objects fill this ball evenly, so that a camera sees the same share of them from every side.
inline constexpr Vector world_center{300, 20, -150};
inline constexpr double world_radius = 100;

/// Centres in the ball: shuffled, or with neighbours in space near each other in memory.
std::vector<Vec3> scatter(std::size_t count, bool ordered);

/// Cameras that face the ball from all sides, each of which sees about `share` of it.
std::vector<scenes::Camera> cameras_seeing(double share, std::size_t count, Optics);

}  // namespace vantage::bench
