// A SceneIndex as the back ends see it: objects in leaves, leaves in groups, and groups in districts.
//
// The tree is implicit. Leaf l is child l % fanout of group l / fanout, and so on up; the districts are a plain list.
#pragma once

#include "data/tile.hpp"

namespace vantage {

/// A leaf has this many slots, each with an object or a hole.
inline constexpr std::size_t leaf_size = 32;
inline constexpr std::size_t fanout = 16;
inline constexpr std::size_t district_leaves = fanout * fanout;
/// The slot of an index that has no object.
inline constexpr std::uint32_t no_slot = 0xFFFFFFFF;

/// The boxes of `fanout` children, as edges[axis][0 for the low side, 1 for the high][child].
///
/// A box holds its objects with room to spare, by margins::node. A box with no objects is inside out, from FLT_MAX to
/// -FLT_MAX. One with a wild object is the other way round, and so crosses every plane.
struct alignas(64) Node {
  float edges[3][2][fanout];
};

namespace margins {
/// Times an object's |centre| + |half extent|. It is more than twice what any back end's object test allows and the
/// rounding of both tests can add up to, so a box's verdict never differs from that on one of its objects.
inline constexpr float node = 128 * roundoff;
/// Times Placed::margin, for the same reason.
inline constexpr float node_apex = 3;
}  // namespace margins

/// An object is wild if it has a NaN or passes one of these, beyond which the tests could overflow.
inline constexpr float max_tame_position = 1e30F;
inline constexpr float max_tame_size = 1e18F;

struct TreeView {
  Solid solid;
  std::size_t leaves;
  float* bounds;          ///< For each leaf, the lanes of a tile of leaf_size.
  std::uint32_t* ids;     ///< For each slot. A hole has some other valid index.
  std::uint32_t* filled;  ///< For each leaf, a bit for each slot that holds an object.
  Node *leaf_boxes, *group_boxes, *district_boxes;

  VANTAGE_INLINE float* leaf(std::size_t l) const { return bounds + l * lanes_of(solid) * leaf_size; }
};

/// A view as boxes are tested against it.
struct Sieve {
  struct Face {
    float normal[3];
    float offset;
    float outer;              ///< A box is outside if dot(normal, p) + outer is positive at its lowest corner.
    float inner;              ///< It is within this plane if dot(normal, p) + inner is negative at its highest.
    std::uint32_t lowest[3];  ///< For each axis, where in its pair of edges that corner lies: 0 or fanout.
  };

  Face faces[max_planes];
  unsigned all_faces;  ///< A bit for each that is in use.
  float margin;        ///< What `outer` and `inner` differ from `offset` by.
  bool ranged;         ///< Boxes out of range of `eye` are outside too.
  float eye[3];
  float range_square;
};

/// Leaves of one district, with room for a whole node past the end.
struct LeafList {
  std::size_t count;
  std::uint32_t leaves[district_leaves + fanout];
  std::uint32_t
      bits[district_leaves + fanout];  ///< For each leaf: the slots that are kept, or the faces that it crosses.
};

/// Objects being sorted: the lanes of their solid and then their indices, `pitch` apart.
struct Columns {
  float* first;
  std::size_t pitch;

  VANTAGE_INLINE float* lane(std::size_t l) const { return first + l * pitch; }
  VANTAGE_INLINE Columns from(std::size_t i) const { return {first + i, pitch}; }
};

struct Interval {
  float low, high;
};

/// Sends left the objects whose `axis` lane is below `between`, and the first `ties` of those from its low to below its
/// high.
struct Cut {
  std::size_t axis;
  Interval between;
  std::size_t ties;
};

}  // namespace vantage
