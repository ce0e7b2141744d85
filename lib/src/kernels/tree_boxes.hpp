// Testing a SceneIndex's boxes, a node at a time.
#pragma once

#include "data/tree.hpp"
#include "kernels/vector.hpp"

namespace vantage::VANTAGE_ISA {

inline constexpr std::size_t node_vectors = fanout / width;

VANTAGE_INLINE std::size_t lowest_bit(unsigned bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }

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

struct Verdict {
  unsigned inside, crossing;    ///< A bit for each child. The others are outside.
  std::uint32_t faces[fanout];  ///< Those that each child crosses.
};

/// Tests only `faces`: the node is known to be within the others. No value here can be NaN, so sign bits stand in for
/// comparisons.
VANTAGE_INLINE void judge(const Sieve& sieve, unsigned faces, const Node& node, std::size_t children,
                          Verdict& verdict) {
  Float touches[node_vectors];
  Int crossed[node_vectors];
  VANTAGE_UNROLL
  for (std::size_t v = 0; v < node_vectors; ++v) {
    touches[v] = -0.0F;
    crossed[v] = 0;
  }
  for (; faces != 0; faces &= faces - 1) {
    const Sieve::Face& face = sieve.faces[lowest_bit(faces)];
    const Int bit = static_cast<std::int32_t>(faces & -faces);
    VANTAGE_UNROLL
    for (std::size_t v = 0; v < node_vectors; ++v) {
      Float lowest = face.outer;
      Float highest = face.inner;
      VANTAGE_UNROLL
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const float* edges = floats(&node) + 2 * fanout * axis + v * width;
        lowest = mul_add(face.normal[axis], load_vector(edges + face.lowest[axis]), lowest);
        highest = mul_add(face.normal[axis], load_vector(edges + (face.lowest[axis] ^ fanout)), highest);
      }
      touches[v] = touches[v] & lowest;
      crossed[v] = crossed[v] | (bit & ~(as_int(highest) >> 31));
    }
  }
  unsigned reached = 0;
  unsigned within = 0;
  VANTAGE_UNROLL
  for (std::size_t v = 0; v < node_vectors; ++v) {
    reached |= sign_bits(touches[v]) << (v * width);
    within |= bits_of(crossed[v] == Int(0)) << (v * width);
    store_vector(verdict.faces + v * width, as_float(crossed[v]));
  }
  reached &= static_cast<unsigned>(low_bits(children));
  if (sieve.ranged) reached &= ~out_of_range(sieve, node);
  verdict.inside = reached & within;
  verdict.crossing = reached & ~within;
}

VANTAGE_FLATTEN inline unsigned sift(const Sieve& sieve, const Node& node, std::size_t children) {
  Verdict verdict;
  judge(sieve, sieve.all_faces, node, children, verdict);
  return verdict.inside | verdict.crossing;
}

/// Appends a group's chosen leaves with their `bits` to the first `count` of a list, and returns the new count.
VANTAGE_INLINE std::size_t append_leaves(LeafList& list, std::size_t count, std::size_t group, unsigned chosen,
                                         const std::uint32_t* bits) {
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < fanout; i += width) {
    append_selected(list.bits + count, chosen >> i & all_lanes, bits + i);
    count += append_indices(list.leaves + count, chosen >> i & all_lanes, index_base(group * fanout + i));
  }
  return count;
}

VANTAGE_FLATTEN inline void find_leaves(const Sieve& sieve, const TreeView& given, std::size_t district,
                                        LeafList& inside, LeafList& crossing) {
  const TreeView tree = given;
  const std::size_t first = district * fanout;
  Verdict groups;
  judge(sieve, sieve.all_faces, tree.group_boxes[district], (tree.leaves + fanout - 1) / fanout - first, groups);
  const unsigned whole = sieve.ranged ? 0 : groups.inside;
  const unsigned partial = (groups.inside | groups.crossing) ^ whole;

  // All are judged before any is listed, so that their cache misses overlap.
  Verdict verdicts[fanout];
  for (unsigned bits = partial; bits != 0; bits &= bits - 1) {
    const std::size_t g = lowest_bit(bits);
    judge(sieve, groups.faces[g], tree.leaf_boxes[first + g], tree.leaves - (first + g) * fanout, verdicts[g]);
  }
  std::size_t insides = 0;
  std::size_t crossings = 0;
  for (unsigned bits = whole; bits != 0; bits &= bits - 1) {
    const std::size_t group = first + lowest_bit(bits);
    const auto all = static_cast<unsigned>(low_bits(tree.leaves - group * fanout));
    insides = append_leaves(inside, insides, group, all, tree.filled + group * fanout);
  }
  for (unsigned bits = partial; bits != 0; bits &= bits - 1) {
    const Verdict& verdict = verdicts[lowest_bit(bits)];
    const std::size_t group = first + lowest_bit(bits);
    insides = append_leaves(inside, insides, group, verdict.inside, tree.filled + group * fanout);
    crossings = append_leaves(crossing, crossings, group, verdict.crossing, verdict.faces);
  }
  inside.count = insides;
  crossing.count = crossings;
}

}  // namespace vantage::VANTAGE_ISA
