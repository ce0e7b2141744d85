#include "vantage/matrix.hpp"

#include "api/map.hpp"
#include "backends/tables/transform.hpp"

namespace vantage {

Result matrix_from_trs(In<Vec3> translation, In<Quat> rotation, In<Vec3> scale, Out<Mat4> out, ParallelFor parallel) {
  return map(
      &Kernels::transform, &TransformKernels::matrix_from_trs, Conventions(),
      {input<"rotation">(rotation), input<"translation">(translation), input<"scale">(scale), output<"out">(out)},
      parallel);
}

Result multiply(In<Mat4> a, In<Mat4> b, Out<Mat4> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::multiply_matrices, Conventions(),
             {input<"a">(a), input<"b">(b), output<"out">(out)}, parallel);
}

Result transform_points(In<Mat4> matrix, In<Vec3> point, Out<Vec3> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::transform_points, Conventions(),
             {input<"matrix">(matrix), input<"point">(point), output<"out">(out)}, parallel);
}

Result transform_directions(In<Mat4> matrix, In<Vec3> direction, Out<Vec3> out, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::transform_directions, Conventions(),
             {input<"matrix">(matrix), input<"direction">(direction), output<"out">(out)}, parallel);
}

Result project_points(In<Mat4> view_projection, In<Vec3> point, Out<Vec4> clip, ParallelFor parallel) {
  return map(&Kernels::transform, &TransformKernels::project_points, Conventions(),
             {input<"view_projection">(view_projection), input<"point">(point), output<"clip">(clip)}, parallel);
}

}  // namespace vantage
