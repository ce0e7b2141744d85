/* Items, views, conventions, results and back ends. Part of vantage/vantage.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "vantage/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */
typedef struct vantage_vec3 { float x, y, z; } vantage_vec3;
typedef struct vantage_vec4 { float x, y, z, w; } vantage_vec4;
typedef struct vantage_dvec3 { double x, y, z; } vantage_dvec3;
typedef struct vantage_quat { float x, y, z, w; } vantage_quat;
/* Translation in m[12..14]. */
typedef struct vantage_mat4 { float m[16]; } vantage_mat4;
/* far_z >= FLT_MAX means infinite. */
typedef struct vantage_lens { float fov_y, aspect, near_z, far_z; } vantage_lens;
typedef struct vantage_view_box { float left, right, bottom, top, near_z, far_z; } vantage_view_box;
/* Inside where dot(normal, p) + offset >= 0. */
typedef struct vantage_plane { vantage_vec3 normal; float offset; } vantage_plane;
/* clang-format on */

/* Enumerations travel as int32_t, whose size no compiler option changes. */
typedef int32_t vantage_error;
enum {
  VANTAGE_OK,
  VANTAGE_ERROR_COUNT_MISMATCH,
  VANTAGE_ERROR_SHORT_OUTPUT,
  VANTAGE_ERROR_NULL_POINTER,
  VANTAGE_ERROR_BAD_STRIDE,
  VANTAGE_ERROR_TOO_MANY,
  VANTAGE_ERROR_BAD_FRUSTUM,
  VANTAGE_ERROR_BAD_ARGUMENT,
  VANTAGE_ERROR_OVERLAP,
  VANTAGE_ERROR_UNSUPPORTED,
  VANTAGE_ERROR_OUT_OF_MEMORY
};

/* A call that fails writes nothing. */
typedef struct vantage_result {
  vantage_error error;
  size_t count;        /* Culls: how many are visible. Other calls: the number of items. 0 on error. */
  const char* message; /* Static text that names the argument at fault; empty on success. */
} vantage_result;

/* How a view's items lie. One that does not suit the argument's type gives VANTAGE_ERROR_BAD_ARGUMENT. */
typedef int32_t vantage_layout;
enum {
  VANTAGE_LAYOUT_ABSENT,     /* A view that is all zero: an optional argument that is left out. */
  VANTAGE_LAYOUT_ITEMS,      /* Each item as its struct above, from at[0]. */
  VANTAGE_LAYOUT_SPLIT,      /* Component c of each item from at[c]. Not for matrices or view boxes. */
  VANTAGE_LAYOUT_ROWS,       /* Matrices with the translation at floats 3, 7 and 11. */
  VANTAGE_LAYOUT_ROWS_3X4,   /* The same without the last row. */
  VANTAGE_LAYOUT_COLUMNS_3X4 /* Four columns of three floats. */
};

/* `count` items that a call reads, `stride` bytes apart; with a stride of 0, one item serves all. Nothing is copied.
 * Each call's comment names the type of the items. */
typedef struct vantage_in {
  const void* at[4];
  size_t count, stride;
  vantage_layout layout;
} vantage_in;

/* Items that a call writes. */
typedef struct vantage_out {
  void* at[4];
  size_t count, stride;
  vantage_layout layout;
} vantage_out;

/* An array, or one member of each struct in an array: vantage_read(&objects[0].center, n, sizeof objects[0]). */
static inline vantage_in vantage_read(const void* first, size_t count, size_t stride) {
  const vantage_in view = {{first}, count, stride, VANTAGE_LAYOUT_ITEMS};
  return view;
}
static inline vantage_out vantage_write(void* first, size_t count, size_t stride) {
  const vantage_out view = {{first}, count, stride, VANTAGE_LAYOUT_ITEMS};
  return view;
}

/* One value for every item. It must last as long as the view. */
static inline vantage_in vantage_repeat(const void* value) { return vantage_read(value, 1, 0); }

/* An array for each component. w is null for three components. */
static inline vantage_in vantage_read_soa(const float* x, const float* y, const float* z, const float* w,
                                          size_t count) {
  const vantage_in view = {{x, y, z, w}, count, sizeof(float), VANTAGE_LAYOUT_SPLIT};
  return view;
}
static inline vantage_out vantage_write_soa(float* x, float* y, float* z, float* w, size_t count) {
  const vantage_out view = {{x, y, z, w}, count, sizeof(float), VANTAGE_LAYOUT_SPLIT};
  return view;
}

/* Zero is an error in each convention, since a guess would be silently wrong. */
typedef int32_t vantage_hand;
enum { VANTAGE_HAND_RIGHT = 1, VANTAGE_HAND_LEFT };

typedef int32_t vantage_depth;
enum { VANTAGE_DEPTH_ZERO_TO_ONE = 1, VANTAGE_DEPTH_MINUS_ONE_TO_ONE };

typedef int32_t vantage_axis;
enum { VANTAGE_AXIS_RIGHT = 1, VANTAGE_AXIS_UP, VANTAGE_AXIS_FRONT };

typedef struct vantage_clip {
  vantage_hand hand;
  vantage_depth depth;
  bool reversed_z, flip_y;
} vantage_clip;

static const vantage_clip vantage_opengl = {VANTAGE_HAND_RIGHT, VANTAGE_DEPTH_MINUS_ONE_TO_ONE, false, false};
static const vantage_clip vantage_webgpu = {VANTAGE_HAND_RIGHT, VANTAGE_DEPTH_ZERO_TO_ONE, false, false};
static const vantage_clip vantage_direct3d_lh = {VANTAGE_HAND_LEFT, VANTAGE_DEPTH_ZERO_TO_ONE, false, false};
static const vantage_clip vantage_direct3d_rh = {VANTAGE_HAND_RIGHT, VANTAGE_DEPTH_ZERO_TO_ONE, false, false};
static const vantage_clip vantage_vulkan = {VANTAGE_HAND_RIGHT, VANTAGE_DEPTH_ZERO_TO_ONE, false, true};

/* The pose at zero angles. */
typedef struct vantage_axes {
  vantage_vec3 front, up;
  vantage_hand hand;
} vantage_axes;

static const vantage_axes vantage_y_up_right = {{0, 0, -1}, {0, 1, 0}, VANTAGE_HAND_RIGHT};
static const vantage_axes vantage_y_up_left = {{0, 0, 1}, {0, 1, 0}, VANTAGE_HAND_LEFT};
static const vantage_axes vantage_z_up_right = {{0, 1, 0}, {0, 0, 1}, VANTAGE_HAND_RIGHT};
static const vantage_axes vantage_z_up_left = {{1, 0, 0}, {0, 0, 1}, VANTAGE_HAND_LEFT};

/* Private and freely copied. One that is all zero is not valid. */
typedef struct vantage_frustum {
  uint64_t contents[32];
} vantage_frustum;

/* The caller's threads: the last argument of each batch call, where null runs everything on the calling thread.
 * run(loop, count, task, work) must call task(work, i) once for each i below count, and return when all are done. */
typedef struct vantage_parallel_for {
  void (*run)(void* loop, size_t count, void (*task)(const void* work, size_t piece), const void* work);
  void* loop;
} vantage_parallel_for;

typedef int32_t vantage_backend_id;
enum {
  VANTAGE_BACKEND_SCALAR,
  VANTAGE_BACKEND_SSE2,
  VANTAGE_BACKEND_AVX2,
  VANTAGE_BACKEND_AVX512,
  VANTAGE_BACKEND_NEON,
  VANTAGE_BACKEND_WASM
};

/* A static array of the back ends that run here, from scalar to the widest. Its length goes to *count. */
VANTAGE_API const vantage_backend_id* vantage_backends(size_t* count);
VANTAGE_API vantage_backend_id vantage_backend(void);
VANTAGE_API vantage_result vantage_use_backend(vantage_backend_id backend);
VANTAGE_API const char* vantage_backend_name(vantage_backend_id backend);

#ifdef __cplusplus
}
#endif
