// Arbitrary frusta and bounds, each beside its exact counterpart.
#pragma once

#include <optional>
#include <tuple>

#include "fuzz/input.hpp"
#include "support/cameras.hpp"
#include "vantage/cull.hpp"

namespace vantage::fuzz {

using test::exact;
using test::Point;

struct View {
  test::Camera camera;
  /// Relative to `apex`. Unknown for an arbitrary matrix, which is no camera's.
  std::optional<std::vector<test::ExactPlane>> planes;
  Point apex{};
  double secant = 1;  ///< Of the angle to a corner.

  explicit View(Input& input) {
    using test::Maker;
    camera.maker = test::all_makers[input.below(6)];
    camera.clip = test::clip_number(input.below(16));
    camera.eye = input.point(), camera.front = input.point(), camera.target = input.point(), camera.up = input.point();
    const bool tame = !input.one_in(8);
    const auto size = [&] { return tame ? std::abs(input.real()) : input.real(); };
    const float n = size() / 8, f = n + size() * 4;
    camera.lens = {size() / 3, size(), n, f};
    camera.box = {input.real(), input.real(), input.real(), input.real(), n, f};
    if (input.one_in(4)) camera.origin = {double{input.real()} * 1e6, input.real(), 0.1 * input.real()};
    camera.planes.resize(input.below(13));
    for (Plane& plane : camera.planes) plane = {input.point(), size()};
    if (camera.maker == Maker::from_planes) camera.eye = {};
    apex = exact(camera.origin) + exact(camera.eye);
    camera = test::completed(camera);

    if (camera.maker == Maker::from_planes) {
      planes.emplace();
      for (const Plane& plane : camera.planes) {
        const double norm = length(exact(plane.normal));
        planes->push_back(norm == 0 ? test::ExactPlane{{}, plane.offset < 0 ? HUGE_VAL : -HUGE_VAL}
                                    : test::ExactPlane{exact(plane.normal) / -norm, plane.offset / -norm});
      }
    } else if (test::uses_matrix(camera.maker)) {
      for (std::size_t changes = input.below(4); changes != 0; --changes)
        camera.matrix.m[input.below(16)] = input.real();
    } else if (!fallback_is_in_doubt(
                   camera.maker == Maker::look_at ? exact(camera.target) - exact(camera.eye) : exact(camera.front),
                   exact(camera.up))) {
      planes.emplace(camera.volume.planes.begin(), camera.volume.planes.end());
      const auto [left, right, bottom, top, near_z, far_z] = camera.box;
      const double corner = std::hypot(std::fmax(std::abs(left), std::abs(right)),
                                       std::fmax(std::abs(bottom), std::abs(top)), double{near_z});
      if (!camera.is_orthographic()) secant = corner / near_z;
    }
  }
};

class Objects {
 public:
  const std::size_t count;

  explicit Objects(Input& input)
      : count(input.count()),
        kind_(static_cast<detail::BoundsKind>(input.below(3))),
        first_(input, input.reals(count, 3), 3, Use::read),
        second_(input, input.reals(count, round() ? 1 : 3), round() ? 1 : 3, Use::read) {
    if (input.one_in(4)) {
      Words ids(count);
      for (std::uint32_t& id : ids) id = input.one_in(32) ? input.bits() : input.below(count);
      ids_.emplace(input, ids, 1, Use::read);
    }
    if (input.one_in(3)) matrices_.emplace(input, input.reals(count, 16), 16, Use::read);
    if (input.one_in(4)) {
      Words words(6 * count);
      for (std::size_t c = 0; c < 3 * count; ++c) {
        const double coordinate = double{input.real()} * (input.one_in(16) ? 1e6 : 1.1);
        std::memcpy(&words[2 * c], &coordinate, sizeof coordinate);
      }
      positions_.emplace(input, words, 6, Use::read, 2);
    }
  }

  bool round() const { return kind_ == detail::BoundsKind::spheres; }
  bool is_transformed() const { return matrices_.has_value(); }

  Bounds bounds() const {
    Bounds all = Spheres{first_.in<Vec3>(), second_.in<float>()};
    if (kind_ == detail::BoundsKind::boxes) all = Boxes{first_.in<Vec3>(), second_.in<Vec3>()};
    if (kind_ == detail::BoundsKind::centered_boxes) all = CenteredBoxes{first_.in<Vec3>(), second_.in<Vec3>()};
    if (ids_) all = indexed(all, ids_->in<std::uint32_t>());
    if (matrices_) all = transformed(all, matrices_->in<Mat4>());
    return positions_ ? positioned(all, positions_->in<DVec3>()) : all;
  }

  struct Exact {
    test::ExactBound bound;
    double terms;       ///< The sizes of all that was added up to place it. Not finite if the bound is not.
    double factor = 0;  ///< The larger of its local size and its matrix's.
  };

  Exact exact_bound(std::size_t i) const {
    const std::size_t shape = ids_ ? ids_->item<std::uint32_t>(i) : i;
    if (shape >= count) return {{}, NAN};
    Point center = exact(first_.item<Vec3>(shape));
    Point half = round() ? Point{1, 1, 1} * second_.item<float>(shape) : exact(second_.item<Vec3>(shape));
    if (kind_ == detail::BoundsKind::boxes)
      std::tie(center, half) = std::pair((center + half) / 2, (half - center) / 2);
    Point c[4] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}};
    if (matrices_) {
      const auto matrix = matrices_->item<Mat4>(i);
      for (std::size_t k = 0; k < 4; ++k) c[k] = {matrix.m[4 * k], matrix.m[4 * k + 1], matrix.m[4 * k + 2]};
    }
    const Point position = positions_ ? exact(positions_->item<DVec3>(i)) : Point{};
    const double stretch = matrices_ ? length(c[0]) + length(c[1]) + length(c[2]) : 1;
    return {{c[0] * center.x + c[1] * center.y + c[2] * center.z + c[3] + position,
             {c[0] * half.x, c[1] * half.y, c[2] * half.z},
             round()},
            (length(center) + length(half)) * stretch + length(c[3]) + length(position),
            std::fmax(length(center) + length(half), stretch)};
  }

 private:
  detail::BoundsKind kind_;
  Array first_, second_;
  std::optional<Array> ids_, matrices_, positions_;
};

}  // namespace vantage::fuzz
