// Compiled once for each instruction set, as is everything in this folder.
#include "backends/tables/camera.hpp"

#include "kernels/projection.hpp"
#include "kernels/view.hpp"

namespace vantage::VANTAGE_ISA {

extern constinit const CameraKernels camera_kernels{
    .look_at = Map<aim_at, frame_of, write_view>::kernel<AllPacked>,
    .look_to = Map<aim_along, frame_of, write_view>::kernel<AllPacked>,
    .perspective = Map<perspective>::kernel<>,
};

}  // namespace vantage::VANTAGE_ISA
