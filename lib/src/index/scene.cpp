#include "index/scene.hpp"

#include <new>

#include "simd/prefetch.hpp"

namespace vantage::detail {
namespace {

/// A leaf's box may grow to this times its sorted girth before objects have to leave it.
constexpr float most_stretch = 2;
/// The mean wear of a leaf at which the boxes are fitted afresh, and that which must then remain to sort again.
constexpr double wear_to_review = 0.5;
constexpr double wear_to_sort = 0.35;

/// With the tree's boxes and the slots of the indices, this stays within 1.5 times the bounds and indices themselves.
std::size_t leaves_to_hold(std::size_t objects) { return divide_up(objects + objects / 7, leaf_size) + 1; }

}  // namespace

Scene* Scene::create(const Allocator& allocator, Solid solid, const DVec3& origin, std::size_t count,
                     std::size_t index_limit) {
  Block self(allocator, sizeof(Scene));
  if (!self) return nullptr;
  auto* scene = new (self.as<void>()) Scene;
  scene->allocator_ = allocator;
  scene->self_ = std::move(self);
  scene->origin_ = origin;
  scene->index_limit_ = index_limit;
  scene->slots_ = Block(allocator, std::uint64_t{index_limit} * sizeof(std::uint32_t));
  if (scene->slots_) scene->tree_ = Tree(allocator, solid, leaves_to_hold(count));
  if (scene->tree_) return scene;
  destroy(scene);
  return nullptr;
}

void Scene::destroy(Scene* scene) {
  if (scene == nullptr) return;
  const Block self = std::move(scene->self_);
  scene->~Scene();
}

void Scene::fill(const IndexKernels& steps, Pile& pile, std::size_t count) {
  size_ = used_slots_ = early_slots_ = count;
  if (count != index_limit_) std::fill_n(slots(), index_limit_, no_slot);
  pour(steps, pile);
}

bool Scene::expect(std::size_t arrivals, std::size_t new_indices) {
  const std::size_t limit = index_limit_ + new_indices;
  Block slots;
  if (limit > slots_.size() / sizeof(std::uint32_t)) {
    slots = Block(allocator_, (std::uint64_t{limit} + limit / 8) * sizeof(std::uint32_t));
    if (!slots) return false;
  }
  if (arrivals > tree_.capacity() * leaf_size - used_slots_) {
    // Slots are numbered in 32 bits, and holes take some.
    if (std::uint64_t{used_slots_} + arrivals > max_objects + max_objects / 2) return false;
    Tree larger(allocator_, tree_.solid, leaves_to_hold(used_slots_ + arrivals));
    if (!larger) return false;
    larger.copy(tree_);
    tree_ = std::move(larger);
  }
  if (slots) {
    std::copy_n(this->slots(), index_limit_, slots.as<std::uint32_t>());
    slots_ = std::move(slots);
  }
  std::fill_n(this->slots() + index_limit_, new_indices, no_slot);
  index_limit_ = limit;
  promised_slots_ = arrivals;
  return true;
}

/// Widens a leaf's box for one of its objects, unless that had better leave.
bool Scene::stretch(std::size_t leaf, const Box& box) {
  if (leaf < sorted_leaves_) {
    Box wider = box_at(tree_.leaf_boxes, leaf);
    const float before = wider.girth();
    wider.include(box);
    const float girth = wider.girth();
    const bool has_room = used_slots_ + promised_slots_ < tree_.capacity() * leaf_size;
    if (girth > most_stretch * tree_.sorted_girth(leaf) && has_room) return false;
    wear_ += (girth - before) / tree_.sorted_girth(leaf);
  }
  tree_.widen(leaf, box);
  return true;
}

std::uint32_t Scene::take_slot(std::uint32_t index) {
  if (used_slots_ % leaf_size == 0) tree_.clear_leaf(tree_.open_leaf());
  tree_.fill(used_slots_);
  tree_.ids[used_slots_] = index;
  return slots()[index] = static_cast<std::uint32_t>(used_slots_++);
}

/// For an object that is new, or has left its leaf's box. Returns its slot.
VANTAGE_NOINLINE std::uint32_t Scene::make_room(std::uint32_t index, const Box& box) {
  std::uint32_t slot = slots()[index];
  if (slot == no_slot) {
    ++size_;
    --promised_slots_;
  } else {
    if (stretch(slot / leaf_size, box)) return slot;
    tree_.vacate(slot);
  }
  slot = take_slot(index);
  tree_.widen(slot / leaf_size, box);
  return slot;
}

template <Solid Kind>
void Scene::place_each(const std::uint32_t* indices, const Tile& given) {
  // Each object touches ten cache lines or more that none before it did.
  constexpr std::size_t ahead = 8;
  constexpr std::size_t lanes = lanes_of(Kind);
  const Tile tile = given;
  const std::uint32_t* slot_of = slots();
  const Node* boxes = tree_.leaf_boxes;
  const auto bounds_at = [bounds = tree_.bounds](std::size_t slot) {
    return bounds + slot / leaf_size * leaf_size * lanes + slot % leaf_size;
  };
  for (std::size_t i = 0; i < tile.count; ++i) {
    if (i + 2 * ahead < tile.count) prefetch(&slot_of[indices[i + 2 * ahead]]);
    if (const std::size_t later = i + ahead < tile.count ? slot_of[indices[i + ahead]] : no_slot; later != no_slot) {
      VANTAGE_UNROLL
      for (std::size_t l = 0; l < lanes; ++l) prefetch(bounds_at(later) + l * leaf_size);
      VANTAGE_UNROLL
      for (std::size_t e = 0; e < 6; ++e) prefetch(boxes[later / leaf_size / fanout].edges[e / 2][e % 2]);
    }
    const Box box = Extent(Kind, [&](std::size_t l) { return tile.lanes[l][i]; }).box();
    std::size_t slot = slot_of[indices[i]];
    if (slot == no_slot || !box_at(boxes, slot / leaf_size).holds(box)) slot = make_room(indices[i], box);
    VANTAGE_UNROLL
    for (std::size_t l = 0; l < lanes; ++l) bounds_at(slot)[l * leaf_size] = tile.lanes[l][i];
  }
}

void Scene::place(const std::uint32_t* indices, const Tile& tile) {
  tile.solid == Solid::sphere ? place_each<Solid::sphere>(indices, tile) : place_each<Solid::box>(indices, tile);
  moves_ += tile.count;
}

bool Scene::remove(std::uint32_t index) {
  if (!contains(index)) return false;
  tree_.vacate(std::exchange(slots()[index], no_slot));
  --size_;
  return true;
}

void Scene::overwrite(const IndexKernels& steps, std::size_t first, const Tile& tile) {
  steps.scatter_objects(tree_, slots() + first, tile);
}

void Scene::finish_refit(const IndexKernels& steps) {
  const std::size_t lanes = lanes_of(tree_.solid);
  for (std::size_t leaf = 0; leaf < tree_.leaves; ++leaf) {
    // A hole would keep pieces of old bounds, which may be slow to compute with or raise floating-point flags.
    for (std::uint32_t holes = ~tree_.filled[leaf]; holes != 0; holes &= holes - 1)
      std::fill_n(tree_.leaf(leaf) + static_cast<std::size_t>(std::countr_zero(holes)) * lanes, lanes, 0.0F);
    steps.transpose_leaf(tree_, leaf);
    steps.fit_leaf(tree_, leaf);
  }
  review_wear();
}

void Scene::review_wear() {
  tree_.fit_above(0);
  moves_ = 0;
  wear_ = tree_.wear(sorted_leaves_);
  worn_out_ = wear_ > wear_to_sort * static_cast<double>(sorted_leaves_);
}

void Scene::tidy(const IndexKernels& steps) {
  if (!worn_out_ && (wear_ > wear_to_review * static_cast<double>(sorted_leaves_) || moves_ >= size_)) {
    for (std::size_t leaf = 0; leaf < tree_.leaves; ++leaf) steps.fit_leaf(tree_, leaf);
    review_wear();
  }
  const std::size_t late = used_slots_ - early_slots_;
  const std::size_t holes = used_slots_ - size_;
  const std::size_t loose = used_slots_ - sorted_leaves_ * leaf_size;
  if (worn_out_ || late > size_ / 8 + leaf_size || holes > size_ / 4 + leaf_size) {
    sort_all(steps);
  } else if (loose > size_ / 32 + 4 * leaf_size) {
    sort_loose(steps);
  }
}

void Scene::pour(const IndexKernels& steps, Pile& pile) {
  const std::size_t first = tree_.leaves * leaf_size;
  pile.pour(steps, tree_);
  constexpr std::size_t ahead = 32;
  std::uint32_t* slot_of = slots();
  const std::uint32_t* ids = tree_.ids;
  for (std::size_t slot = first, end = used_slots_; slot < end; ++slot) {
    if (slot + ahead < end) prefetch(&slot_of[ids[slot + ahead]]);
    slot_of[ids[slot]] = static_cast<std::uint32_t>(slot);
  }
  sorted_leaves_ = used_slots_ / leaf_size;
}

void Scene::sort_all(const IndexKernels& steps) {
  Pile pile(allocator_, tree_.solid, size_);
  if (!pile) return;
  pile.append(tree_, 0);
  const std::size_t wanted = leaves_to_hold(size_);
  if (tree_.capacity() < wanted - wanted / 128 || tree_.capacity() > wanted + wanted / 128) {
    // The old tree holds them all too, if there is no memory for one of a better size.
    if (Tree resized(allocator_, tree_.solid, wanted); resized) tree_ = std::move(resized);
  }
  tree_.truncate(0);
  used_slots_ = early_slots_ = size_;
  moves_ = 0;
  wear_ = 0;
  worn_out_ = false;
  pour(steps, pile);
}

void Scene::sort_loose(const IndexKernels& steps) {
  Pile pile(allocator_, tree_.solid, used_slots_ - sorted_leaves_ * leaf_size);
  if (!pile) return;
  pile.append(tree_, sorted_leaves_);
  tree_.truncate(sorted_leaves_);
  used_slots_ = sorted_leaves_ * leaf_size + pile.size();
  early_slots_ = std::min(early_slots_, used_slots_);
  pour(steps, pile);
}

}  // namespace vantage::detail
