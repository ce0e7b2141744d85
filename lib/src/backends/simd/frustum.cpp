#include "backends/tables/frustum.hpp"

#include "kernels/volume_from_box.hpp"
#include "kernels/volume_from_matrix.hpp"

namespace vantage::VANTAGE_ISA {

extern constinit const FrustumKernels frustum_kernels{
    .look_to = Map<aim_along, with_lens, write_lens_volumes>::kernel<>,
    .look_at = Map<aim_at, with_lens, write_lens_volumes>::kernel<>,
    .off_center = Map<aim_along, write_off_center_volumes>::kernel<>,
    .orthographic = Map<aim_along, write_orthographic_volumes>::kernel<>,
    .from_matrix = Map<write_matrix_volumes>::kernel<>,
};

}  // namespace vantage::VANTAGE_ISA
