/* Frusta, bounds and culls. Part of vantage/vantage.h. Comments give the item types of views, as in maths.h.
 * An array is a pointer and its length in elements. A null frustum, bounds or index is an error, or where
 * a call returns no result counts as one that is all zero. */
#pragma once

#include "vantage/c/types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Frusta: see vantage/frustum.hpp. vantage_frustum_name is Frustum::name. Input that describes no volume gives a
 * frustum that is not valid, which culls refuse. */

VANTAGE_API vantage_frustum vantage_frustum_look_to(vantage_vec3 eye, vantage_vec3 front, vantage_vec3 up,
                                                    vantage_lens lens);
VANTAGE_API vantage_frustum vantage_frustum_look_at(vantage_vec3 eye, vantage_vec3 target, vantage_vec3 up,
                                                    vantage_lens lens);
VANTAGE_API vantage_frustum vantage_frustum_off_center(vantage_vec3 eye, vantage_vec3 front, vantage_vec3 up,
                                                       vantage_view_box box, vantage_hand hand);
VANTAGE_API vantage_frustum vantage_frustum_orthographic(vantage_vec3 eye, vantage_vec3 front, vantage_vec3 up,
                                                         vantage_view_box box, vantage_hand hand);
VANTAGE_API vantage_frustum vantage_frustum_from_matrix(vantage_mat4 view_projection, vantage_clip clip);
VANTAGE_API vantage_frustum vantage_frustum_from_planes(const vantage_plane* planes, size_t plane_count);
VANTAGE_API vantage_frustum vantage_frustum_nothing(void);
VANTAGE_API vantage_frustum vantage_frustum_translated(const vantage_frustum* frustum, vantage_dvec3 offset);
VANTAGE_API vantage_frustum vantage_frustum_without_near(const vantage_frustum* frustum);
VANTAGE_API vantage_frustum vantage_frustum_without_far(const vantage_frustum* frustum);
VANTAGE_API bool vantage_frustum_valid(const vantage_frustum* frustum);
/* 8 of vec3. */
VANTAGE_API vantage_result vantage_frustum_corners(const vantage_frustum* frustum, vantage_out out);

/* vec3, vec3, vec3, lens. */
VANTAGE_API vantage_result vantage_frusta(vantage_in eye, vantage_in front, vantage_in up, vantage_in lens,
                                          vantage_frustum* out, size_t count, const vantage_parallel_for* parallel);
/* vec3, vec3, vec3, lens. */
VANTAGE_API vantage_result vantage_frusta_look_at(vantage_in eye, vantage_in target, vantage_in up, vantage_in lens,
                                                  vantage_frustum* out, size_t count,
                                                  const vantage_parallel_for* parallel);
/* vec3, vec3, vec3, view_box. */
VANTAGE_API vantage_result vantage_frusta_off_center(vantage_in eye, vantage_in front, vantage_in up, vantage_in box,
                                                     vantage_frustum* out, size_t count, vantage_hand hand,
                                                     const vantage_parallel_for* parallel);
/* vec3, vec3, vec3, view_box. */
VANTAGE_API vantage_result vantage_frusta_orthographic(vantage_in eye, vantage_in front, vantage_in up, vantage_in box,
                                                       vantage_frustum* out, size_t count, vantage_hand hand,
                                                       const vantage_parallel_for* parallel);
/* mat4. */
VANTAGE_API vantage_result vantage_frusta_from_matrices(vantage_in view_projection, vantage_frustum* out, size_t count,
                                                        vantage_clip clip, const vantage_parallel_for* parallel);

/* Bounds: see vantage/bounds.hpp. */

/* Private and freely copied. It holds views of the caller's arrays, so it can be made once and culled every frame. */
typedef struct vantage_bounds {
  uint64_t contents[80];
} vantage_bounds;

/* vec3, float. */
VANTAGE_API vantage_bounds vantage_spheres(vantage_in center, vantage_in radius);
/* vec3, vec3. */
VANTAGE_API vantage_bounds vantage_boxes(vantage_in min, vantage_in max);
/* vec3, vec3. */
VANTAGE_API vantage_bounds vantage_centered_boxes(vantage_in center, vantage_in half_extent);

/* These four wrap bounds, each at most once and in this order. Their items are uint32_t, mat4, dvec3 and uint32_t. */
VANTAGE_API vantage_bounds vantage_indexed(vantage_bounds shared, vantage_in ids);
VANTAGE_API vantage_bounds vantage_transformed(vantage_bounds local, vantage_in local_to_world);
VANTAGE_API vantage_bounds vantage_positioned(vantage_bounds offsets, vantage_in position);
VANTAGE_API vantage_bounds vantage_subset(vantage_bounds all, vantage_in list);

VANTAGE_API size_t vantage_bounds_size(const vantage_bounds* bounds);
/* Culling the slice gives indices into the whole. */
VANTAGE_API vantage_bounds vantage_bounds_slice(const vantage_bounds* bounds, size_t first, size_t count);

/* vec3, float. */
VANTAGE_API vantage_result vantage_world_spheres(const vantage_bounds* bounds, vantage_out center, vantage_out radius,
                                                 const vantage_parallel_for* parallel);
/* vec3, vec3. */
VANTAGE_API vantage_result vantage_world_boxes(const vantage_bounds* bounds, vantage_out min, vantage_out max,
                                               const vantage_parallel_for* parallel);

/* Culls: see vantage/cull.hpp. Null options are the defaults. */

/* Start from vantage_default_filter(): zeros would keep no layer and nothing past a distance of 0. */
typedef struct vantage_filter {
  uint32_t layer_mask;
  const uint64_t* candidates;
  size_t candidate_words;
  float min_distance, max_distance, min_screen_size;
  const vantage_frustum* viewpoint;
} vantage_filter;

typedef struct vantage_detail {
  uint8_t* lod;
  size_t lod_room;
  const float* lod_distances;
  size_t lod_distance_count;
  const float* lod_screen_sizes;
  size_t lod_screen_size_count;
  float* depth;
  size_t depth_room;
} vantage_detail;

/* Start from vantage_default_cull_options(). */
typedef struct vantage_cull_options {
  uint32_t first_index;
  vantage_in layers; /* uint32_t */
  vantage_filter filter;
  const vantage_filter* view_filters;
  size_t view_filter_count;
  bool exact;
  vantage_detail detail;
  const vantage_parallel_for* parallel;
} vantage_cull_options;

VANTAGE_API vantage_filter vantage_default_filter(void);
VANTAGE_API vantage_cull_options vantage_default_cull_options(void);

/* Room for one view's indices. */
typedef struct vantage_list {
  uint32_t* indices;
  size_t room;
} vantage_list;

/* What vantage_classify writes. */
enum { VANTAGE_OUTSIDE, VANTAGE_CROSSING, VANTAGE_INSIDE };

VANTAGE_API vantage_result vantage_cull(const vantage_frustum* frustum, const vantage_bounds* bounds, uint32_t* visible,
                                        size_t room, const vantage_cull_options* options);
VANTAGE_API vantage_result vantage_cull_bits(const vantage_frustum* frustum, const vantage_bounds* bounds,
                                             uint64_t* bits, size_t room, const vantage_cull_options* options);
VANTAGE_API vantage_result vantage_classify(const vantage_frustum* frustum, const vantage_bounds* bounds, uint8_t* out,
                                            size_t room, const vantage_cull_options* options);
VANTAGE_API vantage_result vantage_cull_views(const vantage_frustum* frusta, size_t views, const vantage_bounds* bounds,
                                              uint32_t* masks, size_t room, const vantage_cull_options* options);
VANTAGE_API vantage_result vantage_cull_many(const vantage_frustum* frusta, size_t views, const vantage_bounds* bounds,
                                             uint64_t* bit_matrix, size_t room, const vantage_cull_options* options);
/* `counts` has an entry for each view. */
VANTAGE_API vantage_result vantage_count_visible(const vantage_frustum* frusta, size_t views,
                                                 const vantage_bounds* bounds, uint32_t* counts,
                                                 const vantage_cull_options* options);
/* `lists` and `counts` have an entry for each view. */
VANTAGE_API vantage_result vantage_lists_from_masks(const uint32_t* masks, size_t mask_count, const vantage_list* lists,
                                                    uint32_t* counts, size_t views, uint32_t first_index,
                                                    const vantage_parallel_for* parallel);

#ifdef __cplusplus
}
#endif
