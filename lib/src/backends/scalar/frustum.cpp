#include "backends/tables/frustum.hpp"

#include "reference/driver.hpp"
#include "reference/frustum.hpp"

namespace vantage::scalar {

using reference::map;

extern constinit const FrustumKernels frustum_kernels{
    .look_to = map<reference::frustum_look_to>,
    .look_at = map<reference::frustum_look_at>,
    .off_center = map<reference::frustum_of_box<true>>,
    .orthographic = map<reference::frustum_of_box<false>>,
    .from_matrix = map<reference::frustum_of_matrix>,
};

}  // namespace vantage::scalar
