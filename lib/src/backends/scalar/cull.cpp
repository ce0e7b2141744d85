#include "backends/tables/cull.hpp"

#include "reference/cull_steps.hpp"

namespace vantage::scalar {

using namespace reference;

extern constinit const CullKernels cull_kernels{
    .sweep_source = sweep_source,
    .sweep_tile = sweep_tile,
    .sweep_views = sweep_views,
    .glance_at_transformed = nullptr,
    .stage = stage,
    .fetch_words = fetch_words,
    .clamp_ids = clamp_ids,
    .limit_tile = limit_tile,
    .measure_source = measure_source,
    .measure_tile = measure_tile,
    .enclose = enclose,
    .copy_spheres = map<copy_bounds<float>>,
    .copy_boxes = map<copy_bounds<Vector<float>>>,
    .world_spheres = map<reference::world_sphere>,
    .world_boxes = map<reference::world_box>,
    .match = match,
    .list_indices = list_indices,
    .list_values = list_values,
    .masks_from_rows = masks_from_rows,
    .write_containments = write_containments,
};

}  // namespace vantage::scalar
