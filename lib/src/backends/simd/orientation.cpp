#include "backends/tables/orientation.hpp"

#include "kernels/euler.hpp"
#include "kernels/orbit.hpp"
#include "kernels/steer.hpp"

namespace vantage::VANTAGE_ISA {

extern constinit const OrientationKernels orientation_kernels{
    .sincos = Map<write_sincos>::kernel<AllPacked>,
    .basis_from_euler = Map<turns_of, write_euler_basis>::kernel<AllPacked, AllLanes>,
    .euler_from_basis = Map<tidy, attitude_of, write_attitude>::kernel<>,
    .euler_from_direction = Map<bearing_of_any_length, write_bearing>::kernel<>,
    .rotate_basis = Map<pose_and_turn, rotate_basis>::kernel<AllPacked>,
    .steer = Map<turns_of, steered, write_pose>::kernel<AllPacked>,
    .move_local = Map<move_local>::kernel<AllPacked, AllLanes>,
    .orbit = Map<orbiter_of, swing_of, write_swung>::kernel<>,
    .orbit_from_angles = Map<level_turns_of, write_orbit>::kernel<AllPacked>,
    .matrix_from_basis = Map<tidy, matrix_from_pose>::kernel<AllPacked, AllLanes>,
};

}  // namespace vantage::VANTAGE_ISA
