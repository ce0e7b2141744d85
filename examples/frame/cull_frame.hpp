// One frame's culling, for 11 views, with no loop over objects.
#pragma once

#include <algorithm>
#include <vantage/vantage.hpp>

#include "world.hpp"

namespace frame {

namespace vt = vantage;

class FrameCuller {
 public:
  explicit FrameCuller(const World& world) : world_(world), masks_(world.instances.size()) {}

  vt::Result cull(const Shot& shot, DrawLists& out, vt::ParallelFor parallel = {}) {
    std::array<vt::Frustum, view_count> views;
    std::array<vt::Filter, view_count> filters;

    views[0] = vt::Frustum::look_to(shot.eye, shot.front, shot.up, {shot.fov_y, shot.aspect, shot.near_z, shot.far_z});
    filters[0] = {.layer_mask = drawn, .min_screen_size = least_screen_size};

    for (std::size_t c = 0; c < cascade_count; ++c) {
      const auto [center, r] = cascade_of(shot, c);
      // A caster may lie anywhere towards the sun.
      views[first_cascade + c] =
          vt::Frustum::orthographic(center, shot.sun_direction, {0, 1, 0}, {-r, r, -r, r, -r, r}, vt::Hand::right)
              .without_near();
      // What is too small for the main camera to see casts no shadow.
      filters[first_cascade + c] = {
          .layer_mask = casts_sun_shadow, .min_screen_size = least_screen_size, .viewpoint = &views[0]};
    }

    const vt::Lens face{vt::radians(90), 1, shot.lamp_range / 1000, shot.lamp_range};
    vt::Result result = vt::frusta(shot.lamp, face_fronts, face_ups, face, std::span(views).subspan(first_face));
    if (!result) return result;
    std::fill(filters.begin() + first_face, filters.end(),
              vt::Filter{.layer_mask = casts_lamp_shadow, .max_distance = shot.lamp_range});

    const vt::Boxes meshes{vt::field(world_.meshes, &Mesh::min), vt::field(world_.meshes, &Mesh::max)};
    const vt::Bounds instances = vt::transformed(vt::indexed(meshes, vt::field(world_.instances, &Instance::mesh)),
                                                 vt::field(world_.instances, &Instance::local_to_world));
    result = vt::cull_views(views, instances, masks_,
                            {.layers = vt::field(world_.instances, &Instance::layers),
                             .view_filters = filters,
                             .detail = {.lod = out.lod, .lod_screen_sizes = lod_screen_sizes},
                             .parallel = parallel});
    if (!result) return result;

    std::array<std::span<std::uint32_t>, view_count> lists;
    std::copy(out.instances.begin(), out.instances.end(), lists.begin());
    return vt::lists_from_masks(masks_, lists, out.counts, 0, parallel);
  }

 private:
  const World& world_;
  std::vector<std::uint32_t> masks_;
};

}  // namespace frame
