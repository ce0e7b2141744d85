#include "index/model.hpp"

#include <algorithm>
#include <cmath>

namespace vantage::test {

namespace {

Frustum through_matrix(const Vec3& eye, const Vec3& front) {
  Mat4 view, projection, product{};
  EXPECT_TRUE(look_to(eye, front, {0, 1, 0}, view, opengl));
  EXPECT_TRUE(perspective(Lens{1.5F, 1.5F, 1, 200}, projection, opengl));
  for (int i = 0; i < 16; ++i) {
    for (int k = 0; k < 4; ++k) product.m[i] += projection.m[4 * k + i % 4] * view.m[i / 4 * 4 + k];
  }
  return Frustum::from_matrix(product, opengl);
}

}  // namespace

Object::Object(Vec3 middle, Vec3 extent)
    : center(middle),
      half(extent),
      min{middle.x - extent.x, middle.y - extent.y, middle.z - extent.z},
      max{middle.x + extent.x, middle.y + extent.y, middle.z + extent.z},
      radius(extent.x) {}

Bounds Model::bounds() const {
  if (kind == Kind::spheres) return Spheres{field(objects, &Object::center), field(objects, &Object::radius)};
  if (kind == Kind::boxes) return Boxes{field(objects, &Object::min), field(objects, &Object::max)};
  return CenteredBoxes{field(objects, &Object::center), field(objects, &Object::half)};
}

Indices Model::visible(const Frustum& frustum, const CullOptions& options) const {
  Indices list(objects.size());
  const Result seen = cull(frustum, bounds(), list, options);
  EXPECT_TRUE(seen) << seen.message;
  list.resize(seen.count);
  std::erase_if(list, [&](std::uint32_t i) { return !has(i - options.first_index); });
  return list;
}

Object small_object(Random& random, Vec3 center) {
  return {center, {random.between(0, 1), random.between(0, 1), random.between(0, 1)}};
}

Object odd_object(Random& random) {
  constexpr float odd[] = {NAN,    -NAN,  HUGE_VALF, -HUGE_VALF, FLT_MAX, -FLT_MAX, 1e37F, 1e31F,
                           -9e29F, 2e19F, 3e17F,     1e9F,       -1e6F,   1e-40F,   -0.0F, -30};
  const Object usual = small_object(random, random.point(reach));
  float numbers[6] = {usual.center.x, usual.center.y, usual.center.z, usual.half.x, usual.half.y, usual.half.z};
  do {
    const std::size_t which = random.below(6);
    numbers[which] = odd[random.below(std::size(odd))];
  } while (random.below(3) == 0);
  return {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
}

Model even_scene(Kind kind, std::size_t count, Random& random) {
  Model model{kind, {}};
  for (std::size_t i = 0; i < count; ++i) model.objects.push_back(small_object(random, random.point(reach)));
  return model;
}

Frustum some_camera(Random& random) {
  const Vec3 eye = random.point(reach);
  const Vec3 target = random.point(reach / 2);
  return Frustum::look_at(eye, target, {0, 1, 0}, {random.between(0.3F, 2), 1.5F, 0.5F, random.between(40, 300)});
}

Frustum some_view(Random& random, std::size_t number) {
  const Vec3 eye = random.point(reach);
  // Along an axis, a box reaches no farther than the sphere in it.
  const Vec3 front = random.below(4) == 0 ? Vec3{0, 0, -1} : random.point(1);
  const Vec3 up{0, 1, 0};
  std::vector<Plane> planes;
  switch (number % 9) {
    case 0:
      return some_camera(random);
    case 1:
      return Frustum::look_to(eye, front, up, {2.5F, 1, 0.1F, HUGE_VALF});
    case 2:
      return Frustum::orthographic(eye, front, up, {-60, 40, -50, 70, -30, 150}, Hand::right);
    case 3:
      return Frustum::off_center(eye, front, up, {-0.2F, 1, -1, 0.5F, 1, 200}, Hand::left);
    case 4:
      return through_matrix(eye, front);
    case 5:
      planes.resize(random.below(13));
      for (Plane& plane : planes) plane = {random.point(1), random.between(0, reach)};
      return Frustum::from_planes(planes);
    case 6:
      return Frustum::look_at({0, 0, 4 * reach}, {0, 0, 0}, up, {1.5F, 1, 1, 1e38F}).without_near();
    case 7: {
      constexpr float offsets[] = {-FLT_MAX, -1e37F, -1e20F, 0, 1e20F, 1e37F, FLT_MAX};
      planes = {{random.below(4) == 0 ? Vec3{} : front, offsets[random.below(std::size(offsets))]}};
      return Frustum::from_planes(planes);
    }
    default: {
      constexpr double distances[] = {1e6, 1e19, 1e30, 1e37, 1e300};
      const double distance = distances[random.below(std::size(distances))];
      return Frustum::look_to(eye, front, up, {2, 1, 1, HUGE_VALF}).translated(DVec3{distance, 0, -distance});
    }
  }
}

Indices listed(const Frustum& frustum, const SceneIndex& index, const CullOptions& options) {
  constexpr std::uint32_t guard = 0xDEADBEEF;
  constexpr std::size_t guards = 64;
  Indices list(index.size() + guards, guard);
  const Result seen = cull_unordered(frustum, index, list, options);
  EXPECT_TRUE(seen) << seen.message;
  EXPECT_EQ(Indices(list.end() - guards, list.end()), Indices(guards, guard));
  list.resize(seen.count);
  return list;
}

Indices found(const Frustum& frustum, const SceneIndex& index, const CullOptions& options) {
  // Counting is far quicker than comparing in a build that is not optimised.
  const Indices list = listed(frustum, index, options);
  Indices times(index.index_limit());
  for (const std::uint32_t i : list) ++times.at(i - options.first_index);
  Indices sorted;
  for (std::uint32_t i = 0; i < times.size(); ++i) {
    for (std::uint32_t t = 0; t < times[i]; ++t) sorted.push_back(i + options.first_index);
  }
  return sorted;
}

}  // namespace vantage::test
