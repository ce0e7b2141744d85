// Bullet's dynamic tree of boxes, as the peer of SceneIndex. Defined only with VANTAGE_HAS_BULLET.
#pragma once

#include <cstddef>
#include <cstdint>

#include "peers/cull.hpp"

struct btDbvt;

namespace vantage::bench {

class BulletTree {
 public:
  /// Inserts the cubes around `count` spheres, as an array each of x, y, z and radius. That is its quickest build.
  BulletTree(const float* const (&lanes)[4], std::size_t count);
  BulletTree(const BulletTree&) = delete;
  BulletTree& operator=(const BulletTree&) = delete;
  ~BulletTree();

  /// Rebuilds it from the top down, which gives its quickest culls.
  void optimize();
  std::size_t cull(const peers::Camera&, std::uint32_t* visible) const;

 private:
  btDbvt* tree_;
};

}  // namespace vantage::bench
