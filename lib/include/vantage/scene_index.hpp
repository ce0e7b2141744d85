// A spatial index, for scenes too large to read for every view. docs/scene-index.md says when it beats a flat cull.
#pragma once

#include "vantage/cull.hpp"

namespace vantage {

/// Where a SceneIndex gets its memory. Set both functions or neither; the default is the nothrow operator new.
/// They are called only by the thread that changes or destroys the index, and must not throw.
struct Allocator {
  /// Returns `size` bytes at a multiple of `alignment`, a power of two up to 64, or null if there are none.
  void* (*allocate)(void* context, std::size_t size, std::size_t alignment) = nullptr;
  /// Takes back a block, with the size and alignment that it was asked for with.
  void (*deallocate)(void* context, void* block, std::size_t size, std::size_t alignment) = nullptr;
  void* context = nullptr;
};

namespace detail {
class Scene;
}

/// A copy of a scene's bounds, sorted by place under a tree of boxes: the one part of the library that allocates.
///
/// Objects go by the caller's indices, 0 to index_limit(). An index holds spheres or axis-aligned boxes, whichever it
/// was built from: any Spheres, Boxes or CenteredBoxes, which may be indexed(), transformed() if they are spheres, and
/// positioned() at one common origin. Transformed boxes, a position for each object and subset() return unsupported;
/// world_boxes and world_spheres turn any bounds into a kind that is taken. Bounds of the other solid, or at another
/// origin, than those in the index return bad_argument.
///
/// A call that fails, with out_of_memory or otherwise, leaves the index as it was. Any number of culls may run at once,
/// but not beside a call that changes the index.
class VANTAGE_API SceneIndex {
 public:
  /// Empty. Nothing is allocated until there are objects.
  constexpr SceneIndex() = default;
  /// The allocator's context must outlive the index.
  constexpr explicit SceneIndex(const Allocator& allocator) : allocator_(allocator) {}
  /// The objects move with their allocator, and leave `other` empty.
  SceneIndex(SceneIndex&& other) noexcept;
  SceneIndex& operator=(SceneIndex&& other) noexcept;
  ~SceneIndex();

  /// Replaces everything: object i has bounds i. It takes at most 2^31 objects. Counts them.
  /// The objects of a slice keep their indices in the whole, and those before it count as removed.
  Result build(const Bounds&);

  /// Adds objects, whose indices start at index_limit(). Counts them.
  Result add(const Bounds&);

  /// Object indices[i] now has bounds i. One that was removed is put back, and of repeated indices the last counts.
  /// An index that is not below index_limit() returns bad_argument. Counts the indices.
  ///
  /// Like add, remove and refit, it sorts the index again when the changes have added up to enough to slow culls down.
  /// That call takes about as long as build. If there is no memory to sort with, the change succeeds all the same and
  /// the next one tries again.
  Result update(In<std::uint32_t> indices, const Bounds&);

  /// Takes objects out; the others keep their indices. One that is out already is skipped, and an index that is not
  /// below index_limit() returns bad_argument. It never fails for lack of memory. Counts those taken out.
  Result remove(In<std::uint32_t> indices);

  /// Every object has moved: object i now has bounds i, of exactly index_limit(). Removed objects stay out.
  /// Counts the objects.
  Result refit(const Bounds&);

  /// Removes everything, frees all memory and sets index_limit() to 0.
  void clear();

  /// The number of objects.
  std::size_t size() const;
  /// One past the largest index given out since the last build. It is size() until something is removed.
  std::size_t index_limit() const;
  bool contains(std::uint32_t index) const;
  /// The bytes now held from the allocator.
  std::size_t memory() const;

 private:
  friend class detail::Scene;

  Allocator allocator_ = {};
  detail::Scene* scene_ = nullptr;
};

// The culls of an index. Each keeps exactly the objects that the flat cull of the same bounds keeps, with the same
// options and back end, and none allocates. The options' arrays cover index_limit() objects.

/// Writes the indices of the visible objects to visible[0 .. count), in an order that depends on how the index was made
/// and on the back end, never on the threads. `visible` needs room for index.size(); the rest of that room is
/// unspecified.
VANTAGE_API Result cull_unordered(const Frustum&, const SceneIndex& index, std::span<std::uint32_t> visible,
                                  const CullOptions& = {});

/// A list for each of any number of views: lists[v][0 .. counts[v]), as cull_unordered writes it. Each list needs room
/// for index.size(), or is empty to only count. Counts the objects of all views.
VANTAGE_API Result cull_unordered(std::span<const Frustum>, const SceneIndex& index,
                                  std::span<const std::span<std::uint32_t>> lists, std::span<std::uint32_t> counts,
                                  const CullOptions& = {});

/// As the flat calls of the same names, with n = index.index_limit(). A removed object is never visible. Bits and masks
/// are cleared for all n objects and then set one by one, so lists and counts are faster, and `bits` cannot be the
/// filter's own `candidates`.
VANTAGE_API Result cull_bits(const Frustum&, const SceneIndex& index, std::span<std::uint64_t> bits,
                             const CullOptions& = {});
VANTAGE_API Result cull_views(std::span<const Frustum>, const SceneIndex& index, std::span<std::uint32_t> masks,
                              const CullOptions& = {});
VANTAGE_API Result cull_many(std::span<const Frustum>, const SceneIndex& index, std::span<std::uint64_t> bit_matrix,
                             const CullOptions& = {});
VANTAGE_API Result count_visible(std::span<const Frustum>, const SceneIndex& index, std::span<std::uint32_t> counts,
                                 const CullOptions& = {});

}  // namespace vantage
