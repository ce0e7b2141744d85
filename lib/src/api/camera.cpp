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

Result look_at_inverse(In<Vec3> eye, In<Vec3> target, In<Vec3> up, Out<Mat4> camera_to_world, Hand hand,
                       ParallelFor parallel) {
  return map(&Kernels::camera, &CameraKernels::look_at_inverse, Conventions(hand),
             {input<"eye">(eye), input<"target">(target), input<"up">(up), input<"eye">(eye),
              output<"camera_to_world">(camera_to_world)},
             parallel);
}

Result look_to_inverse(In<Vec3> eye, In<Vec3> front, In<Vec3> up, Out<Mat4> camera_to_world, Hand hand,
                       ParallelFor parallel) {
  return map(&Kernels::camera, &CameraKernels::look_to_inverse, Conventions(hand),
             {input<"front">(front), input<"up">(up), input<"eye">(eye), output<"camera_to_world">(camera_to_world)},
             parallel);
}

Result perspective(In<Lens> lens, Out<Mat4> projection, Clip clip, ParallelFor parallel) {
  return map(&Kernels::camera, &CameraKernels::perspective, Conventions(clip),
             {input<"lens">(lens), projective(output<"projection">(projection))}, parallel);
}

Result off_center(In<ViewBox> box, Out<Mat4> projection, Clip clip, ParallelFor parallel) {
  return map(&Kernels::camera, &CameraKernels::off_center, Conventions(clip),
             {input<"box">(box), projective(output<"projection">(projection))}, parallel);
}

Result orthographic(In<ViewBox> box, Out<Mat4> projection, Clip clip, ParallelFor parallel) {
  return map(&Kernels::camera, &CameraKernels::orthographic, Conventions(clip),
             {input<"box">(box), output<"projection">(projection)}, parallel);
}

Result euler_camera(In<Vec3> position, In<float> yaw, In<float> pitch, In<float> roll, In<Lens> lens,
                    const CameraOutputs& out, Axes rest, Clip clip, ParallelFor parallel) {
  Conventions conventions(rest, clip);
  conventions.require(rest.hand == clip.hand, "clip: its hand must be that of the rest pose");
  return map(&Kernels::camera, &CameraKernels::euler_camera, conventions,
             {input<"yaw">(yaw), input<"pitch">(pitch), input<"roll">(roll), input<"position">(position),
              input<"lens">(lens), optional_output<"out.basis.front">(out.basis.front),
              optional_output<"out.basis.up">(out.basis.up), optional_output<"out.basis.right">(out.basis.right),
              optional_output<"out.view">(out.view), projective(optional_output<"out.projection">(out.projection)),
              projective(optional_output<"out.view_projection">(out.view_projection)),
              optional_output<"out.frusta">(as_out(out.frusta))},
             parallel);
}

}  // namespace vantage
