#include "vantage/camera.hpp"

#include "api/map.hpp"
#include "backends/tables/camera.hpp"

namespace vantage {

Result look_at(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> view, Hand hand, ParallelFor parallel) {
  return map(&Kernels::camera, &CameraKernels::look_at, Conventions(hand),
             {input<"eye">(eye), input<"target">(target), input<"up">(up), input<"eye">(eye), output<"view">(view)},
             parallel);
}

Result look_at(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> view, Clip clip, ParallelFor parallel) {
  if (const char* fault = Conventions(clip).fault) return failure(Error::bad_argument, fault);
  return look_at(eye, target, up, view, clip.hand, parallel);
}

Result look_to(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> view, Hand hand, ParallelFor parallel) {
  return map(&Kernels::camera, &CameraKernels::look_to, Conventions(hand),
             {input<"front">(front), input<"up">(up), input<"eye">(eye), output<"view">(view)}, parallel);
}

Result look_to(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> view, Clip clip, ParallelFor parallel) {
  if (const char* fault = Conventions(clip).fault) return failure(Error::bad_argument, fault);
  return look_to(eye, front, up, view, clip.hand, parallel);
}

Result perspective(In<Lens> lens, Out<Mat4> projection, Clip clip, ParallelFor parallel) {
  return map(&Kernels::camera, &CameraKernels::perspective, Conventions(clip),
             {input<"lens">(lens), projective(output<"projection">(projection))}, parallel);
}

}  // namespace vantage
