#include "vantage/orientation.hpp"

#include "api/map.hpp"
#include "backends/tables/orientation.hpp"

namespace vantage {

Result sincos(In<float> angle, Out<float> sine, Out<float> cosine, ParallelFor parallel) {
  return map(&Kernels::orientation, &OrientationKernels::sincos, Conventions(),
             {input<"angle">(angle), output<"sine">(sine), output<"cosine">(cosine)}, parallel);
}

Result basis_from_euler(In<float> yaw, In<float> pitch, In<float> roll, Basis out, Axes rest, ParallelFor parallel) {
  return map(&Kernels::orientation, &OrientationKernels::basis_from_euler, Conventions(rest),
             {input<"yaw">(yaw), input<"pitch">(pitch), input<"roll">(roll), output<"out.front">(out.front),
              output<"out.up">(out.up), optional_output<"out.right">(out.right)},
             parallel);
}

Result euler_from_basis(In<Vec3> front, In<Vec3> up, Out<float> yaw, Out<float> pitch, Out<float> roll, Axes rest,
                        ParallelFor parallel) {
  return map(&Kernels::orientation, &OrientationKernels::euler_from_basis, Conventions(rest),
             {input<"front">(front), input<"up">(up), output<"yaw">(yaw), output<"pitch">(pitch), output<"roll">(roll)},
             parallel);
}

Result euler_from_direction(In<Vec3> direction, Out<float> yaw, Out<float> pitch, Axes rest, ParallelFor parallel) {
  return map(&Kernels::orientation, &OrientationKernels::euler_from_direction, Conventions(rest),
             {input<"direction">(direction), output<"yaw">(yaw), output<"pitch">(pitch)}, parallel);
}

Result rotate_basis(Axis about, In<float> angle, Basis basis, Hand hand, ParallelFor parallel) {
  return map(
      &Kernels::orientation, &OrientationKernels::rotate_basis, Conventions(about, hand),
      {input<"basis.front">(basis.front), input<"basis.up">(basis.up), input<"angle">(angle),
       output<"basis.front">(basis.front), output<"basis.up">(basis.up), optional_output<"basis.right">(basis.right)},
      parallel);
}

Result steer(In<float> yaw, In<float> pitch, In<float> roll, Basis basis, Hand hand, ParallelFor parallel) {
  return map(&Kernels::orientation, &OrientationKernels::steer, Conventions(hand),
             {input<"yaw">(yaw), input<"pitch">(pitch), input<"roll">(roll), input<"basis.front">(basis.front),
              input<"basis.up">(basis.up), output<"basis.front">(basis.front), output<"basis.up">(basis.up),
              optional_output<"basis.right">(basis.right)},
             parallel);
}

Result move_local(In<Vec3> front, In<Vec3> up, In<Vec3> right_up_front, Out<Vec3> position, Hand hand,
                  ParallelFor parallel) {
  return map(&Kernels::orientation, &OrientationKernels::move_local, Conventions(hand),
             {input<"front">(front), input<"up">(up), input<"right_up_front">(right_up_front),
              input<"position">(position), output<"position">(position)},
             parallel);
}

Result orbit(In<Vec3> target, In<float> yaw, In<float> pitch, Out<Vec3> eye, Out<Vec3> up, Axes world,
             ParallelFor parallel) {
  return map(&Kernels::orientation, &OrientationKernels::orbit, Conventions(world),
             {input<"target">(target), input<"eye">(eye), input<"up">(up), input<"yaw">(yaw), input<"pitch">(pitch),
              output<"eye">(eye), output<"up">(up)},
             parallel);
}

Result orbit_from_angles(In<Vec3> target, In<float> yaw, In<float> pitch, In<float> distance, Out<Vec3> eye,
                         Basis basis, Axes rest, ParallelFor parallel) {
  return map(&Kernels::orientation, &OrientationKernels::orbit_from_angles, Conventions(rest),
             {input<"yaw">(yaw), input<"pitch">(pitch), input<"target">(target), input<"distance">(distance),
              output<"eye">(eye), optional_output<"basis.front">(basis.front), optional_output<"basis.up">(basis.up),
              optional_output<"basis.right">(basis.right)},
             parallel);
}

Result matrix_from_basis(In<Vec3> position, In<Vec3> front, In<Vec3> up, Out<Mat4> local_to_world, Axes model,
                         ParallelFor parallel) {
  return map(
      &Kernels::orientation, &OrientationKernels::matrix_from_basis, Conventions(model),
      {input<"front">(front), input<"up">(up), input<"position">(position), output<"local_to_world">(local_to_world)},
      parallel);
}

}  // namespace vantage
