// Built for this very CPU, like the other peers, so it uses no inline function that another source could share.
#if defined(VANTAGE_HAS_BULLET)

#include "suite/data/bullet_tree.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

namespace vantage::bench {
namespace {

struct Collector final : btDbvt::ICollide {
  std::uint32_t* next = nullptr;

  using ICollide::Process;
  void Process(const btDbvtNode* leaf) override { *next++ = static_cast<std::uint32_t>(leaf->dataAsInt); }
};

}  // namespace

BulletTree::BulletTree(const float* const (&lanes)[4], std::size_t count) : tree_(new btDbvt) {
  for (std::size_t i = 0; i < count; ++i) {
    const btVector3 center(lanes[0][i], lanes[1][i], lanes[2][i]);
    tree_->insert(btDbvtVolume::FromCR(center, lanes[3][i]), nullptr)->dataAsInt = static_cast<int>(i);
  }
}

BulletTree::~BulletTree() { delete tree_; }

void BulletTree::optimize() { tree_->optimizeTopDown(); }

std::size_t BulletTree::cull(const peers::Camera& camera, std::uint32_t* visible) const {
  btVector3 normals[6];
  btScalar offsets[6];
  for (int p = 0; p < 6; ++p) {
    normals[p].setValue(camera.planes[p][0], camera.planes[p][1], camera.planes[p][2]);
    offsets[p] = camera.planes[p][3];
  }
  Collector collector;
  collector.next = visible;
  btDbvt::collideKDOP(tree_->m_root, normals, offsets, 6, collector);
  return static_cast<std::size_t>(collector.next - visible);
}

}  // namespace vantage::bench

#endif
