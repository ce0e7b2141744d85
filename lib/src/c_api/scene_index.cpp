#include "vantage/c/scene_index.h"

#include <new>

#include "c_api/convert.hpp"

using namespace vantage;
using namespace vantage::c_api;

namespace {

using CullLists = Result (*)(std::span<const Frustum>, const SceneIndex&, std::span<const std::span<uint32_t>>,
                             std::span<uint32_t>, const CullOptions&);

template <class... Parameters, class... Arguments>
vantage_result call_method(Result (SceneIndex::*method)(Parameters...), vantage_index* index,
                           const Arguments&... arguments) {
  if (const char* fault = first_missing(index, arguments...)) return {VANTAGE_ERROR_NULL_POINTER, 0, fault};
  return to_c((twin(index)->*method)(convert(arguments, As<std::remove_cvref_t<Parameters>>{})...));
}

}  // namespace

vantage_index vantage_index_with_allocator(vantage_allocator allocator) {
  vantage_index index{};
  new (twin(&index)) SceneIndex(*twin(&allocator));
  return index;
}

void vantage_index_clear(vantage_index* index) {
  if (index != nullptr) twin(index)->clear();
}

vantage_result vantage_index_build(vantage_index* index, const vantage_bounds* bounds) {
  return call_method(&SceneIndex::build, index, bounds);
}

vantage_result vantage_index_add(vantage_index* index, const vantage_bounds* bounds) {
  return call_method(&SceneIndex::add, index, bounds);
}

vantage_result vantage_index_update(vantage_index* index, vantage_in indices, const vantage_bounds* bounds) {
  return call_method(&SceneIndex::update, index, indices, bounds);
}

vantage_result vantage_index_remove(vantage_index* index, vantage_in indices) {
  return call_method(&SceneIndex::remove, index, indices);
}

vantage_result vantage_index_refit(vantage_index* index, const vantage_bounds* bounds) {
  return call_method(&SceneIndex::refit, index, bounds);
}

size_t vantage_index_size(const vantage_index* index) { return twin_or_zero(index).size(); }

size_t vantage_index_limit(const vantage_index* index) { return twin_or_zero(index).index_limit(); }

bool vantage_index_contains(const vantage_index* index, uint32_t object) {
  return twin_or_zero(index).contains(object);
}

size_t vantage_index_memory(const vantage_index* index) { return twin_or_zero(index).memory(); }

vantage_result vantage_index_cull_unordered(const vantage_frustum* frustum, const vantage_index* index,
                                            uint32_t* visible, size_t room, const vantage_cull_options* options) {
  return call(CullOne<SceneIndex, uint32_t>{cull_unordered}, frustum, index, array(visible, room), options);
}

vantage_result vantage_index_cull_lists(const vantage_frustum* frusta, size_t views, const vantage_index* index,
                                        const vantage_list* lists, uint32_t* counts,
                                        const vantage_cull_options* options) {
  return call(CullLists{cull_unordered}, array(frusta, views), index, array(lists, views), array(counts, views),
              options);
}

vantage_result vantage_index_cull_bits(const vantage_frustum* frustum, const vantage_index* index, uint64_t* bits,
                                       size_t room, const vantage_cull_options* options) {
  return call(CullOne<SceneIndex, uint64_t>{cull_bits}, frustum, index, array(bits, room), options);
}

vantage_result vantage_index_cull_views(const vantage_frustum* frusta, size_t views, const vantage_index* index,
                                        uint32_t* masks, size_t room, const vantage_cull_options* options) {
  return call(CullSeveral<SceneIndex, uint32_t>{cull_views}, array(frusta, views), index, array(masks, room), options);
}

vantage_result vantage_index_cull_many(const vantage_frustum* frusta, size_t views, const vantage_index* index,
                                       uint64_t* bit_matrix, size_t room, const vantage_cull_options* options) {
  return call(CullSeveral<SceneIndex, uint64_t>{cull_many}, array(frusta, views), index, array(bit_matrix, room),
              options);
}

vantage_result vantage_index_count_visible(const vantage_frustum* frusta, size_t views, const vantage_index* index,
                                           uint32_t* counts, const vantage_cull_options* options) {
  return call(CullSeveral<SceneIndex, uint32_t>{count_visible}, array(frusta, views), index, array(counts, views),
              options);
}
