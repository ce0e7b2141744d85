#include "index/tree.hpp"

#include <cstring>

namespace vantage {
namespace {

/// Of a node's first `children`, or all if it has fewer.
Box box_around(const Node& node, std::size_t children) {
  Box box = empty_box;
  for (std::size_t child = 0; child < std::min(children, fanout); ++child) box.include(box_at(&node, child));
  return box;
}

/// Sets box i of a level. A node's first box clears the others, so that none is ever read unset.
void open_box(Node* nodes, std::size_t i) {
  const std::size_t end = i % fanout == 0 ? i + fanout : i + 1;
  for (; i < end; ++i) set_box(nodes, i, empty_box);
}

}  // namespace

template <class Use>
void Tree::for_each_array(const Tree& other, std::size_t count, Use use) {
  const std::size_t groups = divide_up(count, fanout);
  const std::size_t all_districts = divide_up(groups, fanout);
  // Those whose items are whole cache lines come first, which keeps them aligned.
  use(district_boxes, other.district_boxes, divide_up(all_districts, fanout));
  use(group_boxes, other.group_boxes, all_districts);
  use(leaf_boxes, other.leaf_boxes, groups);
  use(bounds, other.bounds, std::uint64_t{count} * leaf_size * lanes_of(solid));
  use(ids, other.ids, std::uint64_t{count} * leaf_size);
  use(filled, other.filled, groups * fanout);
  use(leaf_girths_, other.leaf_girths_, count);
  use(group_girths_, other.group_girths_, groups);
  use(populations_, other.populations_, all_districts);
}

Tree::Tree(const Allocator& allocator, Solid kind, std::size_t room) : TreeView{}, capacity_(room) {
  solid = kind;
  std::uint64_t size = 0;
  for_each_array(*this, room, [&]<class T>(T*&, T*, std::uint64_t length) { size += length * sizeof(T); });
  block_ = Block(allocator, size);
  if (!block_) return;
  auto* next = block_.as<std::byte>();
  for_each_array(*this, room, [&]<class T>(T*& array, T*, std::uint64_t length) {
    array = reinterpret_cast<T*>(next);
    next += length * sizeof(T);
  });
}

void Tree::copy(const Tree& other) {
  leaves = other.leaves;
  for_each_array(other, leaves, []<class T>(T* to, T* from, std::uint64_t length) {
    std::memcpy(to, from, static_cast<std::size_t>(length) * sizeof(T));
  });
}

void Tree::truncate(std::size_t first) {
  for (; leaves > first; --leaves) mark_filled(leaves - 1, 0);
}

void Tree::clear_leaf(std::size_t cleared) const {
  std::fill_n(leaf(cleared), lanes_of(solid) * leaf_size, 0.0F);
  std::fill_n(ids + cleared * leaf_size, leaf_size, 0);
}

std::size_t Tree::open_leaf() {
  const std::size_t opened = leaves++;
  filled[opened] = 0;
  open_box(leaf_boxes, opened);
  if (opened % fanout == 0) open_box(group_boxes, opened / fanout);
  if (opened % district_leaves == 0) {
    open_box(district_boxes, opened / district_leaves);
    populations_[opened / district_leaves] = 0;
  }
  return opened;
}

void Tree::widen(std::size_t leaf, const Box& box) {
  std::size_t i = leaf;
  for (Node* level : {leaf_boxes, group_boxes, district_boxes}) {
    Box wider = box_at(level, i);
    if (wider.holds(box)) return;
    wider.include(box);
    set_box(level, i, wider);
    i /= fanout;
  }
}

void Tree::fit_above(std::size_t first) {
  const std::size_t groups = divide_up(leaves, fanout);
  for (std::size_t g = first / fanout; g < groups; ++g) {
    set_box(group_boxes, g, box_around(leaf_boxes[g], leaves - g * fanout));
  }
  for (std::size_t d = first / district_leaves; d < districts(); ++d) {
    set_box(district_boxes, d, box_around(group_boxes[d], groups - d * fanout));
  }
}

void Tree::note_girths(std::size_t first) {
  for (std::size_t l = first; l < leaves; ++l) leaf_girths_[l] = box_at(leaf_boxes, l).girth();
  for (std::size_t g = first / fanout; g * fanout < leaves; ++g) group_girths_[g] = box_at(group_boxes, g).girth();
}

double Tree::wear(std::size_t count) const {
  // A box of any size costs a cull no more than one that it always crosses.
  constexpr float most = 16;
  const auto excess = [&](float girth, float than) { return std::clamp(girth / than, 1.0F, most) - 1; };
  double sum = 0;
  for (std::size_t l = 0; l < count; ++l) sum += excess(box_at(leaf_boxes, l).girth(), leaf_girths_[l]);
  // Where the scene has drawn together, leaves that kept their size now overlap.
  for (std::size_t g = 0; g < count / fanout; ++g) {
    sum += double{fanout} * excess(group_girths_[g], box_at(group_boxes, g).girth());
  }
  return sum;
}

}  // namespace vantage
