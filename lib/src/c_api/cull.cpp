#include "vantage/c/cull.h"

#include "c_api/convert.hpp"

using namespace vantage;
using namespace vantage::c_api;

vantage_frustum vantage_frustum_look_to(vantage_vec3 eye, vantage_vec3 front, vantage_vec3 up, vantage_lens lens) {
  return to_c<vantage_frustum>(Frustum::look_to(*twin(&eye), *twin(&front), *twin(&up), *twin(&lens)));
}

vantage_frustum vantage_frustum_look_at(vantage_vec3 eye, vantage_vec3 target, vantage_vec3 up, vantage_lens lens) {
  return to_c<vantage_frustum>(Frustum::look_at(*twin(&eye), *twin(&target), *twin(&up), *twin(&lens)));
}

vantage_frustum vantage_frustum_off_center(vantage_vec3 eye, vantage_vec3 front, vantage_vec3 up, vantage_view_box box,
                                           vantage_hand hand) {
  return to_c<vantage_frustum>(Frustum::off_center(*twin(&eye), *twin(&front), *twin(&up), *twin(&box), Hand{hand}));
}

vantage_frustum vantage_frustum_orthographic(vantage_vec3 eye, vantage_vec3 front, vantage_vec3 up,
                                             vantage_view_box box, vantage_hand hand) {
  return to_c<vantage_frustum>(Frustum::orthographic(*twin(&eye), *twin(&front), *twin(&up), *twin(&box), Hand{hand}));
}

vantage_frustum vantage_frustum_from_matrix(vantage_mat4 view_projection, vantage_clip clip) {
  return to_c<vantage_frustum>(Frustum::from_matrix(*twin(&view_projection), *twin(&clip)));
}

vantage_frustum vantage_frustum_from_planes(const vantage_plane* planes, size_t plane_count) {
  return to_c<vantage_frustum>(Frustum::from_planes(array(planes, plane_count)));
}

vantage_frustum vantage_frustum_nothing(void) { return to_c<vantage_frustum>(Frustum::nothing()); }

vantage_frustum vantage_frustum_translated(const vantage_frustum* frustum, vantage_dvec3 offset) {
  return to_c<vantage_frustum>(twin_or_zero(frustum).translated(*twin(&offset)));
}

vantage_frustum vantage_frustum_without_near(const vantage_frustum* frustum) {
  return to_c<vantage_frustum>(twin_or_zero(frustum).without_near());
}

vantage_frustum vantage_frustum_without_far(const vantage_frustum* frustum) {
  return to_c<vantage_frustum>(twin_or_zero(frustum).without_far());
}

bool vantage_frustum_valid(const vantage_frustum* frustum) { return twin_or_zero(frustum).valid(); }

vantage_result vantage_frustum_corners(const vantage_frustum* frustum, vantage_out out) {
  return call(+[](const Frustum& self, const Out<Vec3>& corners) { return self.corners(corners); }, frustum, out);
}

vantage_result vantage_frusta(vantage_in eye, vantage_in front, vantage_in up, vantage_in lens, vantage_frustum* out,
                              size_t count, const vantage_parallel_for* parallel) {
  return call(frusta, eye, front, up, lens, array(out, count), parallel);
}

vantage_result vantage_frusta_look_at(vantage_in eye, vantage_in target, vantage_in up, vantage_in lens,
                                      vantage_frustum* out, size_t count, const vantage_parallel_for* parallel) {
  return call(frusta_look_at, eye, target, up, lens, array(out, count), parallel);
}

vantage_result vantage_frusta_off_center(vantage_in eye, vantage_in front, vantage_in up, vantage_in box,
                                         vantage_frustum* out, size_t count, vantage_hand hand,
                                         const vantage_parallel_for* parallel) {
  return call(frusta_off_center, eye, front, up, box, array(out, count), hand, parallel);
}

vantage_result vantage_frusta_orthographic(vantage_in eye, vantage_in front, vantage_in up, vantage_in box,
                                           vantage_frustum* out, size_t count, vantage_hand hand,
                                           const vantage_parallel_for* parallel) {
  return call(frusta_orthographic, eye, front, up, box, array(out, count), hand, parallel);
}

vantage_result vantage_frusta_from_matrices(vantage_in view_projection, vantage_frustum* out, size_t count,
                                            vantage_clip clip, const vantage_parallel_for* parallel) {
  return call(frusta_from_matrices, view_projection, array(out, count), clip, parallel);
}

vantage_bounds vantage_spheres(vantage_in center, vantage_in radius) {
  return bounds_from([&] { return Spheres{in<Vec3>(center), in<float>(radius)}; });
}

vantage_bounds vantage_boxes(vantage_in min, vantage_in max) {
  return bounds_from([&] { return Boxes{in<Vec3>(min), in<Vec3>(max)}; });
}

vantage_bounds vantage_centered_boxes(vantage_in center, vantage_in half_extent) {
  return bounds_from([&] { return CenteredBoxes{in<Vec3>(center), in<Vec3>(half_extent)}; });
}

vantage_bounds vantage_indexed(vantage_bounds shared, vantage_in ids) {
  return bounds_from([&] { return indexed(*twin(&shared), in<uint32_t>(ids)); });
}

vantage_bounds vantage_transformed(vantage_bounds local, vantage_in local_to_world) {
  return bounds_from([&] { return transformed(*twin(&local), in<Mat4>(local_to_world)); });
}

vantage_bounds vantage_positioned(vantage_bounds offsets, vantage_in position) {
  return bounds_from([&] { return positioned(*twin(&offsets), in<DVec3>(position)); });
}

vantage_bounds vantage_subset(vantage_bounds all, vantage_in list) {
  return bounds_from([&] { return subset(*twin(&all), in<uint32_t>(list)); });
}

size_t vantage_bounds_size(const vantage_bounds* bounds) { return twin_or_zero(bounds).size(); }

vantage_bounds vantage_bounds_slice(const vantage_bounds* bounds, size_t first, size_t count) {
  return bounds_from([&] { return twin_or_zero(bounds).slice(first, count); });
}

vantage_result vantage_world_spheres(const vantage_bounds* bounds, vantage_out center, vantage_out radius,
                                     const vantage_parallel_for* parallel) {
  return call(world_spheres, bounds, center, radius, parallel);
}

vantage_result vantage_world_boxes(const vantage_bounds* bounds, vantage_out min, vantage_out max,
                                   const vantage_parallel_for* parallel) {
  return call(world_boxes, bounds, min, max, parallel);
}

vantage_filter vantage_default_filter(void) { return to_c<vantage_filter>(Filter{}); }

vantage_cull_options vantage_default_cull_options(void) {
  vantage_cull_options options{};
  options.filter = vantage_default_filter();
  return options;
}

vantage_result vantage_cull(const vantage_frustum* frustum, const vantage_bounds* bounds, uint32_t* visible,
                            size_t room, const vantage_cull_options* options) {
  return call(CullOne<Bounds, uint32_t>{cull}, frustum, bounds, array(visible, room), options);
}

vantage_result vantage_cull_bits(const vantage_frustum* frustum, const vantage_bounds* bounds, uint64_t* bits,
                                 size_t room, const vantage_cull_options* options) {
  return call(CullOne<Bounds, uint64_t>{cull_bits}, frustum, bounds, array(bits, room), options);
}

vantage_result vantage_classify(const vantage_frustum* frustum, const vantage_bounds* bounds, uint8_t* out, size_t room,
                                const vantage_cull_options* options) {
  return call(classify, frustum, bounds, array(reinterpret_cast<Containment*>(out), room), options);
}

vantage_result vantage_cull_views(const vantage_frustum* frusta, size_t views, const vantage_bounds* bounds,
                                  uint32_t* masks, size_t room, const vantage_cull_options* options) {
  return call(CullSeveral<Bounds, uint32_t>{cull_views}, array(frusta, views), bounds, array(masks, room), options);
}

vantage_result vantage_cull_many(const vantage_frustum* frusta, size_t views, const vantage_bounds* bounds,
                                 uint64_t* bit_matrix, size_t room, const vantage_cull_options* options) {
  return call(CullSeveral<Bounds, uint64_t>{cull_many}, array(frusta, views), bounds, array(bit_matrix, room), options);
}

vantage_result vantage_count_visible(const vantage_frustum* frusta, size_t views, const vantage_bounds* bounds,
                                     uint32_t* counts, const vantage_cull_options* options) {
  return call(CullSeveral<Bounds, uint32_t>{count_visible}, array(frusta, views), bounds, array(counts, views),
              options);
}

vantage_result vantage_lists_from_masks(const uint32_t* masks, size_t mask_count, const vantage_list* lists,
                                        uint32_t* counts, size_t views, uint32_t first_index,
                                        const vantage_parallel_for* parallel) {
  return call(lists_from_masks, array(masks, mask_count), array(lists, views), array(counts, views), first_index,
              parallel);
}
