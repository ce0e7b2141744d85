// Searching a SceneIndex: boxes a node at a time, and objects by the flat cull's own tests.
#pragma once

#include "data/tree.hpp"
#include "kernels/tile.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr std::size_t node_vectors = fanout / width;

VANTAGE_INLINE unsigned sign_bits(Float value) { return bits_of(as_int(value) < Int(0)); }

VANTAGE_INLINE unsigned out_of_range(const Sieve& sieve, const Node& node) {
  unsigned bits = 0;
  for (std::size_t i = 0; i < fanout; i += width) {
    Float square = 0.0F;
    VANTAGE_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Float eye = sieve.eye[axis];
      const Float beyond =
          greater(load_vector(node.edges[axis][0] + i) - eye, eye - load_vector(node.edges[axis][1] + i));
      const Float gap = greater(beyond, 0.0F);
      square = mul_add(gap, gap, square);
    }
    bits |= bits_of(square > Float(sieve.range_square)) << i;
  }
  return bits;
}

/// No value here can be NaN, so sign bits stand in for comparisons.
VANTAGE_INLINE Verdict sift_node(const Sieve& sieve, const Node& node, std::size_t children) {
  Float touches[node_vectors];
  Float within[node_vectors];
  VANTAGE_UNROLL
  for (std::size_t v = 0; v < node_vectors; ++v) touches[v] = within[v] = -0.0F;
  for (std::size_t f = 0; f < sieve.count; ++f) {
    const Sieve::Face& face = sieve.faces[f];
    VANTAGE_UNROLL
    for (std::size_t v = 0; v < node_vectors; ++v) {
      Float lowest = face.outer;
      Float highest = face.inner;
      VANTAGE_UNROLL
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const Float normal = face.normal[axis];
        lowest = mul_add(normal, load_vector(node.edges[axis][face.lowest[axis]] + v * width), lowest);
        highest = mul_add(normal, load_vector(node.edges[axis][face.lowest[axis] ^ 1] + v * width), highest);
      }
      touches[v] = touches[v] & lowest;
      within[v] = within[v] & highest;
    }
  }
  unsigned touching = 0;
  unsigned inside = 0;
  VANTAGE_UNROLL
  for (std::size_t v = 0; v < node_vectors; ++v) {
    touching |= sign_bits(touches[v]) << (v * width);
    inside |= sign_bits(within[v]) << (v * width);
  }
  touching &= static_cast<unsigned>(low_bits(children));
  if (sieve.ranged) return {0, touching & ~out_of_range(sieve, node)};
  return {touching & inside, touching & ~inside};
}

VANTAGE_FLATTEN inline Verdict sift(const Sieve& sieve, const Node& node, std::size_t children) {
  return sift_node(sieve, node, children);
}

VANTAGE_INLINE std::uint32_t* append_children(std::uint32_t* to, unsigned bits, std::size_t first) {
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < fanout; i += width) {
    to += append_indices(to, bits >> i & all_lanes, Int(static_cast<std::int32_t>(first + i)));
  }
  return to;
}

VANTAGE_FLATTEN inline void find_leaves(const Sieve& sieve, const TreeView& tree, std::size_t district,
                                        LeafList& inside, LeafList& crossing) {
  const std::size_t leaves = tree.leaves;
  const std::size_t first_group = district * fanout;
  const Verdict groups = sift_node(sieve, tree.group_boxes[district], (leaves + fanout - 1) / fanout - first_group);
  std::uint32_t* next_inside = inside.leaves;
  std::uint32_t* next_crossing = crossing.leaves;
  for (unsigned bits = groups.inside; bits != 0; bits &= bits - 1) {
    const std::size_t first = (first_group + static_cast<std::size_t>(std::countr_zero(bits))) * fanout;
    next_inside = append_children(next_inside, static_cast<unsigned>(low_bits(leaves - first)), first);
  }
  for (unsigned bits = groups.crossing; bits != 0; bits &= bits - 1) {
    const std::size_t group = first_group + static_cast<std::size_t>(std::countr_zero(bits));
    const Verdict verdict = sift_node(sieve, tree.leaf_boxes[group], leaves - group * fanout);
    next_inside = append_children(next_inside, verdict.inside, group * fanout);
    next_crossing = append_children(next_crossing, verdict.crossing, group * fanout);
  }
  inside.count = static_cast<std::size_t>(next_inside - inside.leaves);
  crossing.count = static_cast<std::size_t>(next_crossing - crossing.leaves);
}

template <Solid Kind>
VANTAGE_INLINE auto load_solids(const float* at) {
  const auto three = [&](std::size_t l) -> Vec3s {
    return {load_vector(at + l * leaf_size), load_vector(at + (l + 1) * leaf_size),
            load_vector(at + (l + 2) * leaf_size)};
  };
  if constexpr (Kind == Solid::sphere) {
    return Balls{three(lane::center), load_vector(at + lane::radius * leaf_size)};
  } else {
    return Blocks{three(lane::sum), three(lane::size)};
  }
}

VANTAGE_INLINE std::uint32_t* append_leaf(std::uint32_t* to, std::uint32_t bits, const std::uint32_t* ids) {
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < leaf_size; i += width) to += append_selected(to, bits >> i & all_lanes, ids + i);
  return to;
}

template <class Test, Solid Kind>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::uint32_t* list_kept(const Placed& placed, const TreeView& given,
                                                          std::span<const std::uint32_t> leaves, std::uint32_t* to) {
  const Test test(placed);
  const TreeView tree = given;
  for (const std::uint32_t leaf : leaves) {
    const float* bounds = tree.bounds + leaf * lanes_of(Kind) * leaf_size;
    std::uint32_t outside = 0;
    VANTAGE_UNROLL
    for (std::size_t i = 0; i < leaf_size; i += width)
      outside |= bits_of(test.outside(load_solids<Kind>(bounds + i))) << i;
    to = append_leaf(to, tree.filled[leaf] & ~outside, tree.ids + leaf * leaf_size);
  }
  return to;
}

VANTAGE_INLINE std::uint32_t* list_all(const TreeView& given, std::span<const std::uint32_t> leaves,
                                       std::uint32_t* to) {
  const TreeView tree = given;
  for (const std::uint32_t leaf : leaves) to = append_leaf(to, tree.filled[leaf], tree.ids + leaf * leaf_size);
  return to;
}

VANTAGE_FLATTEN inline std::size_t list_objects(const Placed* placed, const TreeView& tree,
                                                std::span<const std::uint32_t> leaves, std::uint32_t first_index,
                                                std::uint32_t* out) {
  const auto by_shape = [&]<class ShapeType>() {
    if (tree.solid == Solid::sphere) return list_kept<BallTest<ShapeType>, Solid::sphere>(*placed, tree, leaves, out);
    return list_kept<BlockTest<ShapeType>, Solid::box>(*placed, tree, leaves, out);
  };
  const std::uint32_t* end =
      placed == nullptr ? list_all(tree, leaves, out) : with_shape(placed->volume->shape, by_shape);
  const auto count = static_cast<std::size_t>(end - out);
  if (first_index == 0) return count;
  for (std::size_t i = 0; i < count; i += width) {
    store_vector(out + i, as_float(as_int(load_vector(out + i)) + Int(static_cast<std::int32_t>(first_index))));
  }
  return count;
}

}  // namespace vantage::VANTAGE_ISA
