#include "backends/tables/transform.hpp"

#include "kernels/blend.hpp"
#include "kernels/matrix.hpp"

namespace vantage::VANTAGE_ISA {

extern constinit const TransformKernels transform_kernels{
    .quat_from_axis_angle = Map<quat_from_axis_angle>::kernel<>,
    .quat_from_euler = Map<half_turns_of, quat_from_half_turns>::kernel<>,
    .quat_from_matrix = Map<pose_in_matrix, quat_from_view_pose>::kernel<>,
    .matrix_from_quat = Map<matrix_from_quat>::kernel<>,
    .quat_from_basis = Map<tidy, quat_from_pose>::kernel<>,
    .basis_from_quat = Map<basis_from_quat>::kernel<>,
    .quat_between = Map<turn_between, write_unit>::kernel<>,
    .multiply_quats = Map<multiply_quats>::kernel<>,
    .conjugate = Map<conjugate>::kernel<>,
    .normalize = Map<write_unit>::kernel<>,
    .rotate = Map<rotate>::kernel<AllPacked>,
    .slerp = Map<arc_between, slerp>::kernel<>,
    .nlerp = Map<nlerp>::kernel<>,
    .matrix_from_trs = Map<matrix_from_trs>::kernel<>,
    .multiply_matrices = Map<multiply_matrices>::kernel<>,
    .transform_points = Map<transform_points>::kernel<>,
    .transform_directions = Map<transform_directions>::kernel<>,
    .project_points = Map<project_points>::kernel<>,
};

}  // namespace vantage::VANTAGE_ISA
