#include "vantage/quaternion.hpp"

#include "api/map.hpp"
#include "backends/tables/transform.hpp"

namespace vantage {

Result quat_from_axis_angle(In<Vec3> axis, In<float> angle, Out<Quat> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::quat_from_axis_angle, Conventions(),
             {input<"axis">(axis), input<"angle">(angle), output<"out">(out)}, parallel);
}

Result quat_from_euler(In<float> yaw, In<float> pitch, In<float> roll, Out<Quat> out, Axes rest, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::quat_from_euler, Conventions(rest),
             {input<"yaw">(yaw), input<"pitch">(pitch), input<"roll">(roll), output<"out">(out)}, parallel);
}

Result quat_from_matrix(In<Mat4> rotation, Out<Quat> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::quat_from_matrix, Conventions(),
             {input<"rotation">(rotation), output<"out">(out)}, parallel);
}

Result matrix_from_quat(In<Quat> q, Out<Mat4> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::matrix_from_quat, Conventions(),
             {input<"q">(q), output<"out">(out)}, parallel);
}

Result quat_from_basis(In<Vec3> front, In<Vec3> up, Out<Quat> out, Axes rest, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::quat_from_basis, Conventions(rest),
             {input<"front">(front), input<"up">(up), output<"out">(out)}, parallel);
}

Result basis_from_quat(In<Quat> q, Basis out, Axes rest, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::basis_from_quat, Conventions(rest),
             {input<"q">(q), output<"out.front">(out.front), output<"out.up">(out.up),
              optional_output<"out.right">(out.right)},
             parallel);
}

Result quat_between(In<Vec3> from, In<Vec3> to, Out<Quat> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::quat_between, Conventions(),
             {input<"from">(from), input<"to">(to), output<"out">(out)}, parallel);
}

Result multiply(In<Quat> a, In<Quat> b, Out<Quat> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::multiply_quats, Conventions(),
             {input<"a">(a), input<"b">(b), output<"out">(out)}, parallel);
}

Result conjugate(In<Quat> q, Out<Quat> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::conjugate, Conventions(), {input<"q">(q), output<"out">(out)},
             parallel);
}

Result normalize(In<Quat> q, Out<Quat> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::normalize, Conventions(), {input<"q">(q), output<"out">(out)},
             parallel);
}

Result rotate(In<Quat> unit, In<Vec3> v, Out<Vec3> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::rotate, Conventions(),
             {input<"unit">(unit), input<"v">(v), output<"out">(out)}, parallel);
}

Result slerp(In<Quat> a, In<Quat> b, In<float> t, Out<Quat> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::slerp, Conventions(),
             {input<"a">(a), input<"b">(b), input<"t">(t), input<"a">(a), input<"b">(b), output<"out">(out)}, parallel);
}

Result nlerp(In<Quat> a, In<Quat> b, In<float> t, Out<Quat> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::nlerp, Conventions(),
             {input<"a">(a), input<"b">(b), input<"t">(t), output<"out">(out)}, parallel);
}

}  // namespace vantage
