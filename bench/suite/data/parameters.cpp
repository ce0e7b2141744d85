#include "suite/data/parameters.hpp"

#include <algorithm>

#include "reference/matrix.hpp"

namespace vantage::bench::parameters {
namespace {

constexpr Region::Use read = Region::Use::read;

void put(float* item, std::initializer_list<double> values) {
  for (const double value : values) *item++ = static_cast<float>(value);
}
void put(float* item, Vector v) { put(item, {v.x, v.y, v.z}); }
void put(float* item, const Mat4& matrix) { std::ranges::copy(matrix.m, item); }
void put_number(float* item, double value) { *item = static_cast<float>(value); }
Vector before(const float* item) { return {item[-3], item[-2], item[-1]}; }

void put_quat(Random& random, float* item, double size) {
  const double half = random.between(-reference::pi, reference::pi);
  const Vector axis = random.direction() * (size * std::sin(half));
  put(item, {axis.x, axis.y, axis.z, size * std::cos(half)});
}

reference::LensOf<double> any_lens(Random& r) {
  return {r.between(0.5, 1.8), r.between(0.6, 2), r.between(0.5, 1), r.between(10, 40)};
}

void put_view_projection(Random& random, float* item) {
  const Settings gl{.clip = opengl};
  const Vector facing = random.direction();
  const auto view = reference::look_to(gl, facing, random.perpendicular_to(facing), random.in_cube(-5, 5));
  for (const double element : reference::multiply_matrices(gl, reference::perspective(gl, any_lens(random)), view).m) {
    put_number(item++, element);
  }
}

}  // namespace

constinit const Parameter angle{1, read, [](Random& r, float* item) { put_number(item, r.between(-3.14, 3.14)); }};
constinit const Parameter share{1, read, [](Random& r, float* item) { put_number(item, r.between(0, 1)); }};
constinit const Parameter distance{1, read, [](Random& r, float* item) { put_number(item, r.between(1, 5)); }};
constinit const Parameter point{3, read, [](Random& r, float* item) { put(item, r.in_cube(-5, 5)); }};
constinit const Parameter direction{3, read,
                                    [](Random& r, float* item) { put(item, r.direction() * r.between(0.5, 2)); }};
constinit const Parameter scale{3, read, [](Random& r, float* item) { put(item, r.in_cube(0.5, 2)); }};
constinit const Parameter corner{3, read, [](Random& r, float* item) { put(item, before(item) + r.in_cube(0.5, 2)); }};
constinit const Parameter up{3, read, [](Random& r, float* item) { put(item, r.perpendicular_to(before(item))); }};
constinit const Parameter quat{4, read, [](Random& r, float* item) { put_quat(r, item, 1); }};
constinit const Parameter any_quat{4, read, [](Random& r, float* item) { put_quat(r, item, r.between(0.5, 2)); }};
constinit const Parameter rotation{16, read, [](Random& r, float* item) { put(item, r.transform(1, {})); }};
constinit const Parameter transform{16, read,
                                    [](Random& r, float* item) { put(item, r.transform(1.5, r.in_cube(-5, 5))); }};
constinit const Parameter view_projection{16, read, put_view_projection};

constinit const Parameter front{
    3, read, [](Random& r, float* item) {
      const double height = r.between(-0.99, 0.99);
      put(item, r.perpendicular_to({0, 1, 0}) * std::sqrt(1 - height * height) + Vector{0, height, 0});
    }};

constinit const Parameter lens{4, read, [](Random& r, float* item) {
                                 const auto [fov_y, aspect, near_z, far_z] = any_lens(r);
                                 put(item, {fov_y, aspect, near_z, far_z});
                               }};

constinit const Parameter view_box{6, read, [](Random& r, float* item) {
                                     put(item, {r.between(-1, -0.2), r.between(0.2, 1), r.between(-1, -0.2),
                                                r.between(0.2, 1), r.between(0.5, 1), r.between(10, 40)});
                                   }};

}  // namespace vantage::bench::parameters
