#include "backends/tables/orientation.hpp"

#include "reference/driver.hpp"
#include "reference/orientation.hpp"

namespace vantage::scalar {

using reference::map;

extern constinit const OrientationKernels orientation_kernels{
    .sincos = map<reference::sincos<float>>,
    .basis_from_euler = map<reference::basis_from_euler<float>>,
    .euler_from_basis = map<reference::euler_from_basis<float>>,
    .euler_from_direction = map<reference::euler_from_direction<float>>,
    .rotate_basis = map<reference::rotate_basis<float>>,
    .steer = map<reference::steer<float>>,
    .move_local = map<reference::move_local<float>>,
    .orbit = map<reference::orbit<float>>,
    .orbit_from_angles = map<reference::orbit_from_angles<float>>,
    .matrix_from_basis = map<reference::matrix_from_basis<float>>,
};

}  // namespace vantage::scalar
