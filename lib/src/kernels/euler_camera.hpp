// From a position, angles and a lens to everything that a renderer needs.
#pragma once

#include "kernels/euler.hpp"
#include "kernels/projection.hpp"
#include "kernels/view.hpp"
#include "kernels/volume.hpp"

namespace vantage::VANTAGE_ISA {

/// projection x view, leaving out the products with a symmetric perspective's zeros.
VANTAGE_INLINE Mat4s projected(const Mat4s& projection, const Mat4s& view) {
  Mat4s both;
  VANTAGE_UNROLL
  for (std::size_t c = 0; c < 16; c += 4) {
    both.m[c] = projection.m[0] * view.m[c];
    both.m[c + 1] = projection.m[5] * view.m[c + 1];
    both.m[c + 2] = projection.m[10] * view.m[c + 2];
    both.m[c + 3] = projection.m[11] * view.m[c + 2];
  }
  both.m[14] = mul_add(projection.m[10], view.m[14], projection.m[14]);
  return both;
}

VANTAGE_INLINE void write_camera(const Settings& settings, const Frame& frame, const Vec3s& position,
                                 const Lenses& lens, Sink<Vec3s> front, Sink<Vec3s> up, Sink<Vec3s> right,
                                 Sink<Mat4s> view, Sink<Mat4s> projection, Sink<Mat4s> view_projection,
                                 Sink<Volume> frusta) {
  write_basis(settings, frame, front, up, right);
  if (view.wanted()) view.write(view_matrix(settings, frame, position));
  if (projection.wanted() || view_projection.wanted()) {
    const Mat4s matrix = perspective_matrix(settings, perspective(settings, lens));
    projection.write_if_wanted(matrix);
    if (view_projection.wanted()) view_projection.write(projected(matrix, view_matrix(settings, frame, position)));
  }
  if (frusta.wanted()) {
    // A frustum's margins are for axes that were made this way.
    const ScaledAim exact = scaled(aim_of(frame.front, precise_cross(frame.front, frame.up)));
    write_lens_volumes(settings, with_lens(settings, exact, lens), position, frusta);
  }
}

}  // namespace vantage::VANTAGE_ISA
