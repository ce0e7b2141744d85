// Compiled once for each instruction set, as is everything in this folder.
#include "backends/tables/camera.hpp"

#include "kernels/euler_camera.hpp"

namespace vantage::VANTAGE_ISA {

extern constinit const CameraKernels camera_kernels{
    .look_at = Map<aim_at, frame_of, write_view>::kernel<AllPacked>,
    .look_to = Map<aim_along, frame_of, write_view>::kernel<AllPacked>,
    .look_at_inverse = Map<aim_at, frame_of, write_inverse_view>::kernel<>,
    .look_to_inverse = Map<aim_along, frame_of, write_inverse_view>::kernel<>,
    .perspective = Map<perspective>::kernel<>,
    .off_center = Map<off_center>::kernel<>,
    .orthographic = Map<orthographic>::kernel<>,
    .euler_camera = Map<turns_of, euler_frame, write_camera>::kernel<>,
};

}  // namespace vantage::VANTAGE_ISA
