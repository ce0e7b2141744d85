#include "backends/tables/transform.hpp"

#include "reference/driver.hpp"
#include "reference/matrix.hpp"

namespace vantage::scalar {

using reference::map;

extern constinit const TransformKernels transform_kernels{
    .quat_from_axis_angle = map<reference::quat_from_axis_angle<float>>,
    .quat_from_euler = map<reference::quat_from_euler<float>>,
    .quat_from_matrix = map<reference::quat_from_matrix<float>>,
    .matrix_from_quat = map<reference::matrix_from_quat<float>>,
    .quat_from_basis = map<reference::quat_from_basis<float>>,
    .basis_from_quat = map<reference::basis_from_quat<float>>,
    .quat_between = map<reference::quat_between<float>>,
    .multiply_quats = map<reference::multiply_quats<float>>,
    .conjugate = map<reference::conjugate<float>>,
    .normalize = map<reference::normalize<float>>,
    .rotate = map<reference::rotate<float>>,
    .slerp = map<reference::slerp<float>>,
    .nlerp = map<reference::nlerp<float>>,
    .matrix_from_trs = map<reference::matrix_from_trs<float>>,
    .multiply_matrices = map<reference::multiply_matrices<float>>,
    .transform_points = map<reference::transform_points<float>>,
    .transform_directions = map<reference::transform_directions<float>>,
    .project_points = map<reference::project_points<float>>,
};

}  // namespace vantage::scalar
