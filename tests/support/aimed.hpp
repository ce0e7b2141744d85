// Bounds that just touch a camera's volume, at a face, an edge or a corner.
//
// Each is aimed from outside at a point of the exact volume. Its place is rounded to float, and its size is then the
// least float that still holds that point. So it is visible by construction, and no test of planes has to say so.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "support/cameras.hpp"
#include "vantage/bounds.hpp"

namespace vantage::test {

using detail::BoundsKind;

enum class Transform { none, similar, sheared };  ///< Both mirror at times, and have local centres that cancel.
enum class Position { none, common, each };

struct Recipe {
  BoundsKind kind = BoundsKind::spheres;
  Transform transform = Transform::none;
  Position position = Position::none;

  static constexpr std::size_t count = 27;
  static Recipe number(std::size_t n) {
    return {static_cast<BoundsKind>(n % 3), static_cast<Transform>(n / 3 % 3), static_cast<Position>(n / 9 % 3)};
  }
  std::string name() const {
    constexpr const char* kinds[] = {"spheres", "boxes", "centred boxes"};
    constexpr const char* transforms[] = {"", ", transformed", ", sheared"};
    constexpr const char* positions[] = {"", ", one origin", ", positioned"};
    return std::string(kinds[static_cast<int>(kind)]) + transforms[static_cast<int>(transform)] +
           positions[static_cast<int>(position)];
  }
};

class AimedBounds {
 public:
  /// A centre and a radius (in second.x), a min and a max, or a centre and a half extent.
  struct Shape {
    Vec3 first, second;
  };

  std::vector<Shape> shapes;
  std::vector<Mat4> matrices;
  std::vector<DVec3> positions;

  explicit AimedBounds(std::uint32_t seed) : random_(seed), state_(seed) {
    for (std::size_t i = 0; i < 2 * pool; ++i) maps_.push_back(random_map(i >= pool));
  }

  /// With a `gap` they miss instead, each by up to that share of its distances from the origin and its size.
  void aim(const Camera& camera, Recipe recipe, std::size_t count, double gap = 0) {
    recipe_ = recipe;
    volume_ = camera.volume;
    eye_ = exact(camera.eye);
    origin_ = exact(camera.origin);
    camera_scale_ = length(eye_) + camera.unknown_reach();
    shapes.resize(count);
    matrices.resize(count);
    positions.resize(count);
    for (std::size_t i = 0; i < count; ++i) aim_one(i, gap);
  }

  Bounds bounds() const {
    const In<Vec3> first = field(shapes, &Shape::first), second = field(shapes, &Shape::second);
    Bounds all = Boxes{first, second};
    if (recipe_.kind == BoundsKind::centered_boxes) all = CenteredBoxes{first, second};
    if (recipe_.kind == BoundsKind::spheres) {
      all = Spheres{first, strided<float>(second.view().at[0], shapes.size(), sizeof(Shape))};
    }
    if (recipe_.transform != Transform::none) all = transformed(all, matrices);
    if (recipe_.position == Position::common) all = positioned(all, DVec3{origin_.x, origin_.y, origin_.z});
    if (recipe_.position == Position::each) all = positioned(all, positions);
    return all;
  }

  /// Worked out from the floats that bounds() refers to.
  ExactBound exact_bound(std::size_t i) const {
    const Point second = exact(shapes[i].second);
    const bool round = recipe_.kind == BoundsKind::spheres;
    Point half = round ? Point{second.x, second.x, second.x} : second;
    if (recipe_.kind == BoundsKind::boxes) half = (second - exact(shapes[i].first)) / 2;
    return {offset_of(i) + (exact(positions[i]) - origin_ - eye_),
            {column(i, 0) * half.x, column(i, 1) * half.y, column(i, 2) * half.z},
            round};
  }

  /// The S of the contract's second rule, with the terms that it gains for transformed and positioned bounds.
  double scale_of(std::size_t i) const {
    const ExactBound bound = exact_bound(i);
    double scale = length(bound.center + eye_) + camera_scale_ + bound.size();
    if (recipe_.transform != Transform::none) {
      scale += length(local_center(i)) * std::max({length(column(i, 0)), length(column(i, 1)), length(column(i, 2))});
    }
    if (recipe_.position == Position::each) scale += length(offset_of(i));
    return scale + length(origin_) * (recipe_.position == Position::none ? 2 : 1e-10);
  }

 private:
  static constexpr std::size_t pool = 256;

  /// A matrix of floats by its columns, and its inverse by its rows.
  struct Map {
    Point columns[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, inverse[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double shrink = 1;

    Point apply(Point p) const { return columns[0] * p.x + columns[1] * p.y + columns[2] * p.z; }
    static Point dots(const Point (&rows)[3], Point p) { return {dot(rows[0], p), dot(rows[1], p), dot(rows[2], p)}; }
  };

  Map random_map(bool sheared) {
    const Point x = direction(random_), y = unit(cross(x, direction(random_)));
    const Point axes[3] = {x, y, cross(x, y) * (random_.below(2) != 0 ? 1 : -1)};
    const double scale = log_between(random_, 1e-2F, 1e2F);
    Map map;
    Point(&c)[3] = map.columns;
    for (std::size_t a = 0; a < 3; ++a) {
      const Point skewed = (axes[a] + x * random_.between(0, 3)) * log_between(random_, 0.1F, 10);
      c[a] = exact(rounded((sheared ? skewed : axes[a]) * scale));
    }
    for (std::size_t a = 0; a < 3; ++a) {
      map.inverse[a] = cross(c[(a + 1) % 3], c[(a + 2) % 3]) / dot(c[0], cross(c[1], c[2]));
    }
    map.shrink = 1 / scale;
    return map;
  }

  Point column(std::size_t i, std::size_t c) const {
    if (recipe_.transform == Transform::none) return c < 3 ? identity_.columns[c] : Point{};
    return {matrices[i].m[4 * c], matrices[i].m[4 * c + 1], matrices[i].m[4 * c + 2]};
  }
  Point local_center(std::size_t i) const {
    const Point first = exact(shapes[i].first);
    return recipe_.kind == BoundsKind::boxes ? (first + exact(shapes[i].second)) / 2 : first;
  }
  Point offset_of(std::size_t i) const {
    const Point local = local_center(i);
    return column(i, 0) * local.x + column(i, 1) * local.y + column(i, 2) * local.z + column(i, 3);
  }

  // The soak draws billions of numbers, for which the Mersenne twister is too slow.
  std::uint32_t bits() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state_ >> 32);
  }
  double share() { return bits() * 0x1p-32; }
  Point in_cube() { return {2 * share() - 1, 2 * share() - 1, 2 * share() - 1}; }
  /// From 2^low to 2^high, evenly over the exponents.
  double magnitude(int low, int high) {
    return std::bit_cast<double>((static_cast<std::uint64_t>(1023 + low) << 52) +
                                 (std::uint64_t{bits()} * static_cast<std::uint64_t>(high - low) << 20));
  }
  /// The nearest float that is not on the other side of `value` from `towards`.
  static float rounded_towards(double value, double towards) {
    const auto nearest = static_cast<float>(value);
    const std::uint32_t step = std::signbit(towards) == std::signbit(nearest) ? 1 : ~0U;
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(nearest) + ((nearest - value) * towards < 0 ? step : 0));
  }
  static Vec3 rounded_towards(Point p, Point towards) {
    return {rounded_towards(p.x, towards.x), rounded_towards(p.y, towards.y), rounded_towards(p.z, towards.z)};
  }

  struct Contact {
    Point point, outwards;
  };

  Contact contact() {
    // Which of the three pairs of planes the point lies on: faces most often, then edges, then corners.
    constexpr std::uint8_t pairs[16] = {1, 1, 1, 2, 2, 2, 4, 4, 4, 4, 3, 5, 6, 3, 7, 7};
    const std::uint32_t choice = bits();
    double at[3] = {share(), share(), (choice & 128) != 0 ? share() : magnitude(-26, 0)};
    Point outwards{};
    for (std::size_t a = 0; a < 3; ++a) {
      const std::uint32_t high = choice >> (4 + a) & 1;
      const double on = pairs[choice & 15] >> a & 1;
      at[a] = on * high + (1 - on) * at[a];
      outwards = outwards + volume_.planes[2 * a + high].normal * (on * ((choice >> (8 + 8 * a) & 255) + 1));
    }
    const auto mix = [](Point a, Point b, double t) { return a * (1 - t) + b * t; };
    const auto on_cap = [&](const Point* c) { return mix(mix(c[0], c[1], at[0]), mix(c[2], c[3], at[0]), at[1]); };
    return {mix(on_cap(volume_.corners), on_cap(volume_.corners + 4), at[2]), outwards};
  }

  void aim_one(std::size_t i, double gap) {
    auto [point, outwards] = contact();
    const bool moved = recipe_.transform != Transform::none;
    const Map& map = moved ? maps_[bits() % pool + (recipe_.transform == Transform::sheared ? pool : 0)] : identity_;
    const double size = magnitude_sum(point) * magnitude(-16, 5);
    if (gap != 0) point = point + unit(outwards) * (gap * share() * (length(point + eye_) + camera_scale_ + size));

    // From the bound's nearest point to its centre, in local space.
    const Point slope = Map::dots(map.columns, outwards);
    Point inwards =
        recipe_.kind == BoundsKind::spheres
            ? slope * (1 / length(slope))
            : Point{std::copysign(share(), slope.x), std::copysign(share(), slope.y), std::copysign(share(), slope.z)};
    inwards = inwards * (size * map.shrink);

    // The last step takes up whatever the steps before it leave of the way to the point.
    const bool own_position = recipe_.position == Position::each;
    const auto any_offset = [&] { return exact(rounded(in_cube() * (size * magnitude(-4, 14)))); };
    const Point local = moved || own_position ? any_offset() * map.shrink : Point{};
    const Point rest = point - map.apply(local - inwards);
    Point translation = moved && own_position ? any_offset() : Point{};
    Point position = recipe_.position == Position::none ? Point{} : origin_;
    if (own_position) position = origin_ + (eye_ + rest - translation);
    const Point eye = eye_ - (position - origin_);
    if (moved && !own_position) translation = exact(rounded(eye + rest));
    positions[i] = {position.x, position.y, position.z};
    if (moved) {
      const Vec3 x = rounded(map.columns[0]), y = rounded(map.columns[1]), z = rounded(map.columns[2]);
      const Vec3 t = rounded(translation);
      matrices[i] = {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}};
    }
    shapes[i] = shape_around(Map::dots(map.inverse, (eye - translation) + point), inwards);
  }

  Shape shape_around(Point witness, Point inwards) const {
    // Its corners come in either order, which counts as swapped.
    if (recipe_.kind == BoundsKind::boxes) {
      return {rounded_towards(witness, -inwards), rounded_towards(witness + inwards * 2, inwards)};
    }
    const Vec3 center = rounded(witness + inwards);
    const Point reach = abs(exact(center) - witness);
    if (recipe_.kind == BoundsKind::spheres) return {center, {rounded_towards(length(reach), 1), 0, 0}};
    return {center, rounded_towards(reach, {1, 1, 1})};
  }

  Random random_;
  std::uint64_t state_;
  Map identity_;
  std::vector<Map> maps_;
  Recipe recipe_;
  ExactVolume volume_{};
  Point eye_{}, origin_{};
  double camera_scale_ = 0;
};

}  // namespace vantage::test
