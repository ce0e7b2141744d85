// Testing and listing the objects in a SceneIndex's leaves.
//
// Most leaves that need testing cross one face alone, and have no object so near it that rounding could matter. That
// face settles them, with a box's slack. All others go to the flat cull's own tests.
#pragma once

#include "kernels/find.hpp"
#include "kernels/tile.hpp"
#include "kernels/tree_boxes.hpp"

namespace vantage::VANTAGE_ISA {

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

/// How far outside a face the nearest point lies.
VANTAGE_INLINE Float clearance(const Rows& face, const Balls& balls) {
  return value_at({face.normal, neg_mul_add(abs(balls.radius), row_scale, face.offset)}, balls.center);
}
VANTAGE_INLINE Float clearance(const Rows& face, const Blocks& blocks) {
  const Vec3s half = face.normal * 0.5F;
  return dot_add(half, blocks.sum, face.offset) - dot(abs(half), blocks.size);
}

/// At least the slack of every object in a district. Infinite if one is wild.
VANTAGE_INLINE float slack_in(const TreeView& tree, std::size_t district) {
  float most = 0;
  for (const auto& edges : tree.district_boxes[district / fanout].edges) {
    const float low = -edges[0][district % fanout];
    const float high = edges[1][district % fanout];
    most += low > high ? low : high;
  }
  return most * (margins::node * row_scale);
}

template <Solid Kind>
VANTAGE_INLINE void prefetch_leaf(const TreeView& tree, std::size_t leaf) {
  constexpr std::size_t floats = lanes_of(Kind) * leaf_size;
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < floats; i += 16) prefetch(tree.bounds + leaf * floats + i);
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < leaf_size; i += 16) prefetch(tree.ids + leaf * leaf_size + i);
}

/// Sets a leaf's bits, where outside(i) gives them for the vector from slot i.
template <Solid Kind, class Outside>
VANTAGE_INLINE void store_leaf_bits(std::uint32_t* to, Outside outside) {
  for_each_step<Kind == Solid::sphere, leaf_size, group_size>([&](std::size_t i) {
    put_group(to, i / group_size, group_bits(i, [&](std::size_t j) { return GroupBits{outside(j), 0, 0}; }).outside);
  });
}

/// Places in a LeafList.
struct Places {
  std::size_t count;
  std::uint32_t at[district_leaves + width];
};

/// Calls use(place, bounds) for each. They lie far apart, so the next few are fetched meanwhile, unless the whole tree
/// fits in the second-level cache.
template <Solid Kind, class Use>
VANTAGE_INLINE void for_each_leaf(const TreeView& tree, const LeafList& list, const Places& places, Use use) {
  constexpr std::size_t ahead = 4;
  const std::size_t count = places.count;
  const bool cached = tree.leaves <= 2 * district_leaves;
  for (std::size_t p = 0; p < ahead && p < count && !cached; ++p) prefetch_leaf<Kind>(tree, list.leaves[places.at[p]]);
  for (std::size_t p = 0; p < count; ++p) {
    if (!cached && p + ahead < count) prefetch_leaf<Kind>(tree, list.leaves[places.at[p + ahead]]);
    use(places.at[p], tree.bounds + list.leaves[places.at[p]] * lanes_of(Kind) * leaf_size);
  }
}

/// Sets the bits of leaves that cross one face to the slots outside it, and adds those in doubt to `unsettled`.
template <Solid Kind>
VANTAGE_INLINE void test_one_face(const Sieve& sieve, const TreeView& given, float slack, LeafList& list,
                                  const Places& simple, Places& unsettled) {
  const TreeView tree = given;
  const Float doubt = sieve.margin + slack;
  for_each_leaf<Kind>(tree, list, simple, [&](std::uint32_t l, const float* bounds) {
    const Sieve::Face& face = sieve.faces[lowest_bit(list.bits[l])];
    const Rows row{{face.normal[0], face.normal[1], face.normal[2]}, face.offset};
    // As integers, so that a NaN left in a hole hides no other slot.
    Int nearest = INT32_MAX;
    store_leaf_bits<Kind>(&list.bits[l], [&](std::size_t i) {
      const Float value = clearance(row, load_solids<Kind>(bounds + i));
      nearest = xsimd::min(nearest, as_int(abs(value)));
      return bits_of(value > Float(0.0F));
    });
    if (!all_of(as_float(nearest) > doubt)) [[unlikely]]
      unsettled.at[unsettled.count++] = l;
  });
}

template <class Test, Solid Kind>
VANTAGE_FLATTEN VANTAGE_NOINLINE void test_fully(const Placed& placed, const TreeView& given, LeafList& list,
                                                 const Places& places) {
  Test test(placed);
  const TreeView tree = given;
  for_each_leaf<Kind>(tree, list, places, [&](std::size_t l, const float* bounds) {
    store_leaf_bits<Kind>(&list.bits[l],
                          [&](std::size_t i) { return bits_of(test.judge(load_solids<Kind>(bounds + i)).outside); });
  });
}

template <template <class> class Test, Solid Kind>
VANTAGE_INLINE void settle_leaves(const Placed& placed, const Sieve& sieve, const TreeView& tree, std::size_t district,
                                  LeafList& list) {
  Places simple;
  Places unsettled;
  simple.count = unsettled.count = 0;
  for (std::size_t l = 0; l < list.count; l += width) {
    const Int faces = as_int(load_vector(list.bits + l));
    const auto listed = static_cast<unsigned>(low_bits(list.count - l)) & all_lanes;
    const unsigned single = listed & bits_of((faces & (faces - Int(1))) == Int(0));
    const Int first = index_base(l);
    simple.count += append_indices(simple.at + simple.count, single, first);
    unsettled.count += append_indices(unsettled.at + unsettled.count, listed ^ single, first);
  }
  if (simple.count != 0) test_one_face<Kind>(sieve, tree, slack_in(tree, district), list, simple, unsettled);
  if (unsettled.count == 0) return;
  with_shape(placed.volume->shape,
             [&]<class ShapeType>() { test_fully<Test<ShapeType>, Kind>(placed, tree, list, unsettled); });
}

VANTAGE_FLATTEN inline void test_leaves(const Placed& placed, const Sieve& sieve, const TreeView& tree,
                                        std::size_t district, LeafList& list) {
  if (tree.solid == Solid::sphere) {
    settle_leaves<BallTest, Solid::sphere>(placed, sieve, tree, district, list);
  } else {
    settle_leaves<BlockTest, Solid::box>(placed, sieve, tree, district, list);
  }
  const std::uint32_t* filled = tree.filled;
  for (std::size_t l = 0, end = list.count; l < end; ++l) list.bits[l] = filled[list.leaves[l]] & ~list.bits[l];
}

VANTAGE_FLATTEN inline std::size_t list_objects(const TreeView& tree, const LeafList& list, std::size_t first,
                                                std::size_t end, std::uint32_t first_index, std::uint32_t* out) {
  std::size_t count = 0;
  if (out == nullptr) {
    for (std::size_t l = first; l < end; ++l) count += count_bits(list.bits[l]);
    return count;
  }
  const std::uint32_t* all_ids = tree.ids;
  for (std::size_t l = first; l < end; ++l) {
    const std::uint32_t* ids = all_ids + list.leaves[l] * leaf_size;
    const std::uint32_t bits = list.bits[l];
    if (bits == ~0U) {
      VANTAGE_UNROLL
      for (std::size_t i = 0; i < leaf_size; i += width) store_vector(out + count + i, load_vector(ids + i));
      count += leaf_size;
      continue;
    }
    VANTAGE_UNROLL
    for (std::size_t i = 0; i < leaf_size; i += width)
      count += append_selected(out + count, bits >> i & all_lanes, ids + i);
  }
  for (std::size_t i = 0; i < count && first_index != 0; i += width) {
    store_vector(out + i, as_float(as_int(load_vector(out + i)) + Int(static_cast<std::int32_t>(first_index))));
  }
  return count;
}

}  // namespace vantage::VANTAGE_ISA
