/* The spatial index: see vantage/scene_index.hpp. Part of vantage/vantage.h.
 * vantage_index_name is SceneIndex::name, or the cull of that name. */
#pragma once

#include "vantage/c/cull.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Set both functions or neither. allocate returns null when it has no memory. */
typedef struct vantage_allocator {
  void* (*allocate)(void* context, size_t size, size_t alignment);
  void (*deallocate)(void* context, void* block, size_t size, size_t alignment);
  void* context;
} vantage_allocator;

/* Private. It owns memory, so it may be moved but not copied. One that is all zero is empty and ready for use. */
typedef struct vantage_index {
  void* contents[8];
} vantage_index;

/* An empty index that takes its memory from `allocator`, whose context must outlive it. */
VANTAGE_API vantage_index vantage_index_with_allocator(vantage_allocator allocator);
/* Frees all memory. The index is then empty, and may be dropped or used again. */
VANTAGE_API void vantage_index_clear(vantage_index* index);

VANTAGE_API vantage_result vantage_index_build(vantage_index* index, const vantage_bounds* bounds);
VANTAGE_API vantage_result vantage_index_add(vantage_index* index, const vantage_bounds* bounds);
/* uint32_t. */
VANTAGE_API vantage_result vantage_index_update(vantage_index* index, vantage_in indices, const vantage_bounds* bounds);
/* uint32_t. */
VANTAGE_API vantage_result vantage_index_remove(vantage_index* index, vantage_in indices);
VANTAGE_API vantage_result vantage_index_refit(vantage_index* index, const vantage_bounds* bounds);

VANTAGE_API size_t vantage_index_size(const vantage_index* index);
/* SceneIndex::index_limit. */
VANTAGE_API size_t vantage_index_limit(const vantage_index* index);
VANTAGE_API bool vantage_index_contains(const vantage_index* index, uint32_t object);
VANTAGE_API size_t vantage_index_memory(const vantage_index* index);

VANTAGE_API vantage_result vantage_index_cull_unordered(const vantage_frustum* frustum, const vantage_index* index,
                                                        uint32_t* visible, size_t room,
                                                        const vantage_cull_options* options);
/* cull_unordered for several views. `lists` and `counts` have an entry for each. */
VANTAGE_API vantage_result vantage_index_cull_lists(const vantage_frustum* frusta, size_t views,
                                                    const vantage_index* index, const vantage_list* lists,
                                                    uint32_t* counts, const vantage_cull_options* options);
VANTAGE_API vantage_result vantage_index_cull_bits(const vantage_frustum* frustum, const vantage_index* index,
                                                   uint64_t* bits, size_t room, const vantage_cull_options* options);
VANTAGE_API vantage_result vantage_index_cull_views(const vantage_frustum* frusta, size_t views,
                                                    const vantage_index* index, uint32_t* masks, size_t room,
                                                    const vantage_cull_options* options);
VANTAGE_API vantage_result vantage_index_cull_many(const vantage_frustum* frusta, size_t views,
                                                   const vantage_index* index, uint64_t* bit_matrix, size_t room,
                                                   const vantage_cull_options* options);
/* `counts` has an entry for each view. */
VANTAGE_API vantage_result vantage_index_count_visible(const vantage_frustum* frusta, size_t views,
                                                       const vantage_index* index, uint32_t* counts,
                                                       const vantage_cull_options* options);

#ifdef __cplusplus
}
#endif
