// The calls that change a SceneIndex.
#include "vantage/scene_index.hpp"

#include <cmath>
#include <cstring>

#include "api/feed.hpp"
#include "index/scene.hpp"

namespace vantage {
namespace {

using detail::Scene;

constexpr Result no_memory{Error::out_of_memory, 0, "allocator: out of memory"};
constexpr Result too_many_objects{Error::too_many, 0, "bounds: more than 2^31 objects in one index"};

/// Checks that an index can hold the bounds, beside the objects of `scene` if there is one.
Result check_storable(const Bounds& bounds, const Scene* scene, CheckedBounds& checked) {
  if (const Result result = check_bounds(bounds, checked); !result) return result;
  if (checked.count == 0) return {};
  if (checked.is_subset()) return failure(Error::unsupported, "bounds: an index takes no subset");
  if (checked.has_positions()) return failure(Error::unsupported, "position: an index takes only one common origin");
  const Solid solid = solid_of(checked.source);
  if (solid == Solid::oriented) {
    return failure(Error::unsupported, "bounds: an index takes no transformed boxes; pass them through world_boxes");
  }
  if (checked.first + checked.count > Scene::max_objects) return too_many_objects;
  if (scene == nullptr) return {};
  if (solid != scene->tree().solid)
    return failure(Error::bad_argument, "bounds: spheres and boxes cannot share an index");
  const DVec3& origin = scene->origin();
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  if (!same(checked.origin.x, origin.x) || !same(checked.origin.y, origin.y) || !same(checked.origin.z, origin.z)) {
    return failure(Error::bad_argument, "position: not the origin that the index was built with");
  }
  return {};
}

/// Calls use(first, tile) for all the bounds, with the very values that a flat cull would test.
template <class Use>
void for_each_tile(const Kernels& backend, const CheckedBounds& bounds, Use use) {
  const std::size_t size = tile_size(bounds.source);
  BoundsFeed feed(backend, bounds, size, Demand::few_sweeps);
  for (std::size_t first = 0; first < bounds.count; first += size) {
    feed.advance(first, std::min(size, bounds.count - first));
    use(first, feed.tile(bounds.origin));
  }
}

struct Indices {
  Stream stream;

  Result check(const In<std::uint32_t>& given, std::size_t count, std::size_t limit) {
    if (const Result result = describe(input<"indices">(given), count, stream); !result) return result;
    std::size_t end = 0;
    for (std::size_t i = 0; i < count; ++i) end = std::max<std::size_t>(end, std::min((*this)[i], ~0U - 1) + 1);
    return end <= limit ? Result{} : failure(Error::bad_argument, "indices: one is not below index_limit()");
  }

  std::uint32_t operator[](std::size_t i) const {
    std::uint32_t index = 0;
    std::memcpy(&index, stream.at[0] + i * stream.stride, sizeof index);
    return index;
  }
};

/// Object index_of(i) gets bounds i.
template <class IndexOf>
Result place_all(Scene& scene, const CheckedBounds& bounds, IndexOf index_of) {
  const Kernels& backend = kernels();
  for_each_tile(backend, bounds, [&](std::size_t first, const Tile& tile) {
    std::uint32_t indices[max_tile];
    for (std::size_t i = 0; i < tile.count; ++i) indices[i] = index_of(first + i);
    scene.place(indices, tile);
  });
  scene.tidy(*backend.index);
  return {Error::none, bounds.count};
}

}  // namespace

SceneIndex::SceneIndex(SceneIndex&& other) noexcept
    : allocator_(other.allocator_), scene_(std::exchange(other.scene_, nullptr)) {}

SceneIndex& SceneIndex::operator=(SceneIndex&& other) noexcept {
  allocator_ = other.allocator_;
  Scene::destroy(std::exchange(scene_, std::exchange(other.scene_, nullptr)));
  return *this;
}

SceneIndex::~SceneIndex() { clear(); }

void SceneIndex::clear() { Scene::destroy(std::exchange(scene_, nullptr)); }

std::size_t SceneIndex::size() const { return scene_ != nullptr ? scene_->size() : 0; }
std::size_t SceneIndex::index_limit() const { return scene_ != nullptr ? scene_->index_limit() : 0; }
bool SceneIndex::contains(std::uint32_t index) const { return scene_ != nullptr && scene_->contains(index); }
std::size_t SceneIndex::memory() const { return scene_ != nullptr ? scene_->memory() : 0; }

Result SceneIndex::build(const Bounds& bounds) {
  if ((allocator_.allocate == nullptr) != (allocator_.deallocate == nullptr)) {
    return failure(Error::bad_argument, "allocator: set both allocate and deallocate, or neither");
  }
  CheckedBounds checked;
  if (const Result result = check_storable(bounds, nullptr, checked); !result) return result;
  if (checked.count == 0) {
    clear();
    return {};
  }
  const Solid solid = solid_of(checked.source);
  Pile pile(allocator_, solid, checked.count);
  Scene* scene =
      pile ? Scene::create(allocator_, solid, checked.origin, checked.count, checked.first + checked.count) : nullptr;
  if (scene == nullptr) return no_memory;
  Scene::destroy(std::exchange(scene_, scene));
  const Kernels& backend = kernels();
  for_each_tile(backend, checked,
                [&](std::size_t first, const Tile& tile) { pile.append(tile, checked.first + first); });
  scene->fill(*backend.index, pile, checked.count);
  return {Error::none, checked.count};
}

Result SceneIndex::add(const Bounds& bounds) {
  if (scene_ == nullptr) {
    Bounds from_zero = bounds;
    from_zero.parts().place = {};
    return build(from_zero);
  }
  CheckedBounds checked;
  if (const Result result = check_storable(bounds, scene_, checked); !result) return result;
  const std::size_t first = scene_->index_limit();
  if (checked.count > Scene::max_objects - first) return too_many_objects;
  if (!scene_->expect(checked.count, checked.count)) return no_memory;
  return place_all(*scene_, checked, [&](std::size_t i) { return static_cast<std::uint32_t>(first + i); });
}

Result SceneIndex::update(In<std::uint32_t> indices, const Bounds& bounds) {
  CheckedBounds checked;
  Indices moved;
  if (const Result result = check_storable(bounds, scene_, checked); !result) return result;
  if (const Result result = moved.check(indices, checked.count, index_limit()); !result) return result;
  if (checked.count == 0) return {};
  const std::size_t removed = index_limit() - size();
  std::size_t returning = 0;
  for (std::size_t i = 0; i < checked.count && returning < removed; ++i) returning += !scene_->contains(moved[i]);
  if (!scene_->expect(returning, 0)) return no_memory;
  return place_all(*scene_, checked, [&](std::size_t i) { return moved[i]; });
}

Result SceneIndex::remove(In<std::uint32_t> indices) {
  Indices leaving;
  if (const Result result = leaving.check(indices, indices.size(), index_limit()); !result) return result;
  std::size_t removed = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) removed += scene_->remove(leaving[i]);
  if (removed != 0) scene_->tidy(*kernels().index);
  return {Error::none, removed};
}

Result SceneIndex::refit(const Bounds& bounds) {
  CheckedBounds checked;
  if (const Result result = check_storable(bounds, scene_, checked); !result) return result;
  if (checked.count != index_limit()) return failure(Error::count_mismatch, "bounds: not index_limit() of them");
  if (size() == 0) return {};
  const Kernels& backend = kernels();
  for_each_tile(backend, checked,
                [&](std::size_t first, const Tile& tile) { scene_->overwrite(*backend.index, first, tile); });
  scene_->finish_refit(*backend.index);
  scene_->tidy(*backend.index);
  return {Error::none, size()};
}

}  // namespace vantage
