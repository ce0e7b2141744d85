// Bounds whose distances and sizes on screen are known exactly.
#pragma once

#include "cull/answers.hpp"

namespace vantage::test {

/// What the filters measure, from a camera's eye.
struct Measures {
  double nearest, farthest, distance, screen_size, depth;

  Measures(const Camera& camera, const ExactBound& bound) : distance(length(bound.center)) {
    const Point offset = abs(bound.center),
                half{bound.reach({1, 0, 0}), bound.reach({0, 1, 0}), bound.reach({0, 0, 1})};
    const Point gap = offset - half;
    nearest = bound.round ? distance - bound.size() : length(gap + abs(gap)) / 2;
    farthest = bound.round ? distance + bound.size() : length(offset + half);
    const double height = double{camera.box.top} - camera.box.bottom;
    screen_size = 2 * bound.size() / (camera.is_orthographic() ? height : height * distance / camera.box.near_z);
    depth = dot(bound.center, unit(exact(camera.front)));
  }
};

/// Visible bounds of every size, at distances from 1 to about 100.
class MeasuredScene {
 public:
  static constexpr std::size_t count = 301;
  Camera camera;
  AimedBounds aimed{1};

  template <class Check>
  void for_each(Check check) {
    Random random(2);
    std::size_t turn = 0;
    for (const Maker maker : {Maker::look_to, Maker::off_center, Maker::orthographic, Maker::off_center_matrix}) {
      for (std::size_t k = 0; k < 6; ++k) {
        const Recipe recipe = Recipe::number(k + 9 * (++turn / 2 % 3));
        camera = random_camera(maker, {.farthest_eye = 30, .scale_bits = 0}, random);
        camera.lens.far_z = camera.box.far_z = 100;
        if (recipe.position != Position::none) camera.origin = {2e7, -3e6, 1e5};
        camera = completed(camera);
        aimed.aim(camera, recipe, count);
        SCOPED_TRACE(name(maker) + (", " + recipe.name()));
        check();
      }
    }
  }

  Measures measures(std::size_t i) const { return {camera, aimed.exact_bound(i)}; }
  double room(std::size_t i) const { return 1e-5 * aimed.scale_of(i); }
};

}  // namespace vantage::test
