#include "backends/tables/cull.hpp"

#include "kernels/enclose.hpp"
#include "kernels/limits.hpp"
#include "kernels/loose_spheres.hpp"
#include "kernels/queries.hpp"
#include "kernels/sweep_source.hpp"
#include "kernels/sweep_tile.hpp"

namespace vantage::VANTAGE_ISA {

extern constinit const CullKernels cull_kernels{
    .sweep_source = sweep_source,
    .sweep_tile = sweep_tile,
    .sweep_views = sweep_views,
    .glance_at_transformed = glance_at_transformed,
    .stage = stage,
    .fetch_words = fetch_words,
    .clamp_ids = clamp_ids,
    .limit_tile = limit_tile,
    .measure_source = measure_source,
    .measure_tile = measure_tile,
    .enclose = enclose,
    .copy_spheres = Map<copy_bounds<Float>>::kernel<>,
    .copy_boxes = Map<copy_bounds<Vec3s>>::kernel<>,
    .world_spheres = Map<moved_spheres, write_world_spheres>::kernel<AllPacked, AllLanes>,
    .world_boxes = Map<world_extents, write_corners>::kernel<AllPacked, AllLanes>,
    .match = match,
    .list_indices = list_indices,
    .list_values = list_values,
    .masks_from_rows = masks_from_rows,
    .write_containments = write_containments,
};

}  // namespace vantage::VANTAGE_ISA
