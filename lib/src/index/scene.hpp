// The state of a SceneIndex, and how it follows changes.
//
// The leaves start with those of the last full sort. An object that moves a little stays in its leaf, whose box widens.
// One that moves far leaves a hole and joins the new objects in loose leaves at the end, which every cull tests. Loose
// leaves are sorted among themselves when there are enough of them, and everything is sorted again when such late
// leaves, holes or widened boxes have added up.
#pragma once

#include "index/pile.hpp"

namespace vantage::detail {

class Scene {
 public:
  static constexpr std::size_t max_objects = std::size_t{1} << 31;

  /// With no objects but room for `count`, whose indices lie below `index_limit`; or null if there is no memory.
  static Scene* create(const Allocator&, Solid, const DVec3& origin, std::size_t count, std::size_t index_limit);
  static void destroy(Scene*);
  /// Null for an index that has never had an object.
  static const Scene* of(const SceneIndex& index) { return index.scene_; }

  const Tree& tree() const { return tree_; }
  const DVec3& origin() const { return origin_; }
  std::size_t size() const { return size_; }
  std::size_t index_limit() const { return index_limit_; }
  bool contains(std::uint32_t index) const { return index < index_limit_ && slots()[index] != no_slot; }
  std::size_t memory() const { return self_.size() + slots_.size() + tree_.memory(); }

  /// Fills a new scene with the `count` objects that it was created for.
  void fill(const IndexKernels&, Pile&, std::size_t count);

  /// Makes room for `arrivals` more objects and `new_indices` more indices, or returns false and changes nothing.
  bool expect(std::size_t arrivals, std::size_t new_indices);
  /// Object indices[i] now has the tile's bounds i. Those that are not in the scene must have been expected.
  void place(const std::uint32_t* indices, const Tile&);
  bool remove(std::uint32_t index);

  /// Gives new bounds to the objects from index `first`. The leaves are unusable until all have theirs, and
  /// finish_refit has been called.
  void overwrite(const IndexKernels&, std::size_t first, const Tile&);
  void finish_refit(const IndexKernels&);

  /// Sorts whatever the changes so far call for. Without the memory for it, that waits for the next call.
  void tidy(const IndexKernels&);

 private:
  Scene() = default;

  std::uint32_t* slots() const { return slots_.as<std::uint32_t>(); }
  template <Solid Kind>
  void place_each(const std::uint32_t* indices, const Tile&);
  std::uint32_t make_room(std::uint32_t index, const Box&);
  bool stretch(std::size_t leaf, const Box&);
  std::uint32_t take_slot(std::uint32_t index);
  /// Fits the boxes above the leaves, which must fit their objects, and decides whether the tree is worn out.
  void review_wear();
  void pour(const IndexKernels&, Pile&);
  void sort_all(const IndexKernels&);
  void sort_loose(const IndexKernels&);

  Allocator allocator_;
  Block self_;
  Block slots_;  ///< For each index, where its object is in the tree.
  Tree tree_;
  DVec3 origin_{};
  std::size_t size_ = 0, index_limit_ = 0;
  std::size_t used_slots_ = 0;     ///< Holes included.
  std::size_t early_slots_ = 0;    ///< Those that the last full sort filled.
  std::size_t sorted_leaves_ = 0;  ///< The rest are loose.
  std::size_t promised_slots_ = 0;
  std::size_t moves_ = 0;  ///< Since the boxes last fitted their objects.
  double wear_ = 0;        ///< Tree::wear at that time, plus all widening since.
  bool worn_out_ = false;
};

}  // namespace vantage::detail
