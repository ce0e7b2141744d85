// View matrices.
#pragma once

#include "kernels/frame.hpp"

namespace vantage::VANTAGE_ISA {

/// View space has right along +X, and looks along -Z when right-handed and +Z when left-handed.
VANTAGE_INLINE Mat4s view_matrix(const Settings& settings, const Frame& frame, const Vec3s& eye) {
  const Vec3s x = frame.side ^ hand_sign(settings);
  const Vec3s& y = frame.up;
  const Vec3s z = frame.front ^ -hand_sign(settings);
  const Vec3s back = -eye;
  const Float zero = 0.0F;
  return {
      {x.x, y.x, z.x, zero, x.y, y.y, z.y, zero, x.z, y.z, z.z, zero, dot(x, back), dot(y, back), dot(z, back), 1.0F}};
}

VANTAGE_INLINE void write_view(const Settings& settings, const ScaledAim& aim, const Vec3s& eye, Sink<Mat4s> view) {
  view.write(view_matrix(settings, frame_of(aim), eye));
}

VANTAGE_INLINE void write_inverse_view(const Settings& settings, const ScaledAim& aim, const Vec3s& eye,
                                       Sink<Mat4s> camera_to_world) {
  Frame frame = frame_of(aim);
  camera_to_world.write(affine(frame.side ^ hand_sign(settings), frame.up, frame.front ^ -hand_sign(settings), eye));
}

}  // namespace vantage::VANTAGE_ISA
