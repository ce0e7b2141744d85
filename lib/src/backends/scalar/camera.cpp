#include "backends/tables/camera.hpp"

#include "reference/camera.hpp"
#include "reference/driver.hpp"

namespace vantage::scalar {

using reference::map;

extern constinit const CameraKernels camera_kernels{
    .look_at = map<reference::look_at<float>>,
    .look_to = map<reference::look_to<float>>,
    .perspective = map<reference::perspective<float>>,
};

}  // namespace vantage::scalar
