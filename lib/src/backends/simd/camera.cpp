// Compiled once for each instruction set, as is everything in this folder.
#include "backends/tables/camera.hpp"

#include "kernels/euler_camera.hpp"

namespace vantage::VANTAGE_ISA {

extern constinit const CameraKernels camera_kernels{
    .look_at = Map<aim_at, write_view>::kernel<AllPacked, AllLanes>,
    .look_to = Map<aim_along, write_view>::kernel<AllPacked>,
    .look_at_inverse = Map<aim_at, write_inverse_view>::kernel<AllPacked>,
    .look_to_inverse = Map<aim_along, write_inverse_view>::kernel<AllPacked>,
    .perspective = Map<perspective, write_perspective>::kernel<AllPacked>,
    .off_center = Map<off_center, write_perspective>::kernel<AllPacked>,
    .orthographic = Map<orthographic, write_orthographic>::kernel<AllPacked>,
    .euler_camera = Map<turns_of, euler_frame, write_camera>::kernel<AllPacked>,
};

}  // namespace vantage::VANTAGE_ISA
