// The scalar back end's frusta: six planes worked out in double, which need no margin of their own.
#pragma once

#include "reference/polytope.hpp"

namespace vantage::reference {

inline Volume volume_of(Shape shape, Vector<double> eye, Vector<double> front, double zoom, double margin,
                        const CameraPlanes& planes) {
  const auto vec3 = [](Vector<double> v) {
    return Vec3{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
  };
  Volume volume{vec3(eye),  shape, vec3(front), static_cast<float>(zoom), {}, static_cast<float>(margin),
                side_count, {}};
  if (!(std::abs(eye.x) <= max_eye && std::abs(eye.y) <= max_eye && std::abs(eye.z) <= max_eye)) return {};
  for (std::size_t side = 0; side < side_count; ++side) {
    const HalfSpace<double>& plane = planes[side];
    if (std::isnan(magnitude_sum(plane.normal) + plane.offset)) return {};
    const Vec3 normal = vec3(plane.normal * row_scale);
    volume.rows[side] = {normal.x, normal.y, normal.z, static_cast<float>(plane.offset * row_scale)};
  }
  return volume;
}

inline Volume frustum_of_lens(const Frame<double>& frame, Vector<float> eye, LensOf<float> lens) {
  const ViewBoxOf<double> box = box_of({lens.fov_y, lens.aspect, lens.near_z, lens.far_z});
  if (!is_good(lens) || std::hypot(box.right, box.top, box.near_z) > max_secant * box.near_z) return {};
  return volume_of(Shape::planes, to<double>(eye), frame.front, box.near_z / box.top, 0,
                   planes_of(frame, 1, box, true));
}

inline Volume frustum_look_to(const Settings&, Vector<float> front, Vector<float> up, LensOf<float> lens,
                              Vector<float> eye) {
  return frustum_of_lens(frame_of<double>(to<double>(front), to<double>(up)), eye, lens);
}

inline Volume frustum_look_at(const Settings&, Vector<float> from, Vector<float> target, Vector<float> up,
                              LensOf<float> lens, Vector<float> eye) {
  return frustum_of_lens(frame_of<double>(front_between(from, target), to<double>(up)), eye, lens);
}

template <bool Perspective>
Volume frustum_of_box(const Settings& settings, Vector<float> front, Vector<float> up, Vector<float> eye,
                      ViewBoxOf<float> given) {
  if (!is_good(given) || (Perspective && given.near_z <= 0)) return {};
  const ViewBoxOf<double> box{given.left, given.right, given.bottom, given.top, given.near_z, given.far_z};
  const Frame<double> frame = frame_of<double>(to<double>(front), to<double>(up));
  return volume_of(Perspective ? Shape::planes : Shape::slabs, to<double>(eye), frame.front,
                   (Perspective ? 2 * box.near_z : 2) / std::abs(box.top - box.bottom), 0,
                   planes_of(frame, settings.hand, box, Perspective));
}

/// Where three planes meet. Their normals need not be unit.
inline Vector<double> meeting_point(const HalfSpace<double>& a, const HalfSpace<double>& b,
                                    const HalfSpace<double>& c) {
  const Vector<double> sum = cross(b.normal, c.normal) * a.offset + cross(c.normal, a.normal) * b.offset +
                             cross(a.normal, b.normal) * c.offset;
  return sum / -dot(a.normal, cross(b.normal, c.normal));
}

/// Each plane is widened by what the rounding of the matrix's elements can have done to it.
inline Volume frustum_of_matrix(const Settings& settings, const Matrix<float>& matrix) {
  for (const float element : matrix.m) {
    if (!std::isfinite(element)) return {};
  }
  const auto row = [&](int r) { return HalfSpace<double>{to<double>(matrix.row(r)), matrix.at(r, 3)}; };
  const HalfSpace<double> x = row(0), y = row(1), z = row(2), w = row(3);
  // Each plane is inside where w_share w + sign row >= 0.
  struct Recipe {
    const HalfSpace<double>* row;
    double sign, w_share;
  };
  const double flip = settings.clip.flip_y ? -1 : 1;
  const Recipe low{&z, 1, settings.clip.depth == Depth::zero_to_one ? 0.0 : 1.0};
  const Recipe high{&z, -1, 1};
  const bool reversed = settings.clip.reversed_z;
  const Recipe recipes[side_count] = {{&x, 1, 1},     {&x, -1, 1},           {&y, flip, 1},
                                      {&y, -flip, 1}, reversed ? high : low, reversed ? low : high};
  const auto inward = [&](const Recipe& recipe) {
    return HalfSpace<double>{w.normal * recipe.w_share + recipe.row->normal * recipe.sign,
                             w.offset * recipe.w_share + recipe.row->offset * recipe.sign};
  };

  const bool affine = length(w.normal) == 0;
  const HalfSpace<double> axis = affine ? inward(recipes[near_side]) : w;
  const Vector<double> eye = meeting_point(x, y, axis);
  const Vector<double> front = axis.normal / length(axis.normal);
  double secant = 0;
  for (const Side across : {left_side, right_side}) {
    for (const Side along : {bottom_side, top_side}) {
      const Vector<double> edge = cross(inward(recipes[across]).normal, inward(recipes[along]).normal);
      if (!affine) secant = std::fmax(secant, length(edge) / std::abs(dot(edge, front)));
    }
  }
  if (secant > max_secant || (affine && w.offset <= 0) || (length(z.normal) == 0 && z.offset == 0)) return {};

  CameraPlanes planes;
  for (std::size_t side = 0; side < side_count; ++side) {
    const Recipe& recipe = recipes[side];
    const HalfSpace<double> plane = inward(recipe);
    const double error = margins::matrix * (recipe.w_share * length(w.normal) + length(recipe.row->normal));
    const double shift =
        affine ? margins::matrix * (recipe.w_share * w.offset + std::abs(recipe.row->offset)) : 2 * error * length(eye);
    const Vector<double> normal = plane.normal + front * (error * secant);
    planes[side] = {normal / -length(normal), (plane.at(eye) + shift) / -length(normal)};
    if (length(plane.normal) <= 2 * error * secant) planes[side] = {{0, 0, 0}, -HUGE_VAL};
  }
  if (!affine) {
    return volume_of(Shape::planes, eye, front, length(cross(y.normal, front)) / length(w.normal), 0, planes);
  }
  const double face = 2 * w.offset * (1 / length(x.normal) + 1 / length(y.normal));
  return volume_of(Shape::slabs, eye, front, length(y.normal) / w.offset,
                   3 * margins::matrix * (magnitude_sum(eye) + face), planes);
}

}  // namespace vantage::reference
