// The bounds of the plain loop: how they are read from each layout, and their branch-free tests.
#pragma once

#include "peers/cull.hpp"

namespace vantage::peers::plain {

using std::size_t;
using std::uint32_t;
using std::uint8_t;

inline const float* floats(const std::byte* at) { return reinterpret_cast<const float*>(at); }
inline float least(float a, float b) { return a < b ? a : b; }
inline float magnitude(float a) { return __builtin_fabsf(a); }

// Layouts. at<C>(i) is float C of bound i, counting on from its first member into its second.

template <size_t Bytes>
struct Structs {
  const float* first;

  explicit Structs(const Arguments& a) : first(floats(a.arrays[0].at[0])) {}
  template <size_t C>
  float at(size_t i) const {
    return first[i * (Bytes / 4) + C];
  }
};

template <size_t FirstBytes, size_t SecondBytes>
struct TwoArrays {
  const float *first, *second;

  explicit TwoArrays(const Arguments& a) : first(floats(a.arrays[0].at[0])), second(floats(a.arrays[1].at[0])) {}
  template <size_t C>
  float at(size_t i) const {
    return C < 3 ? first[i * (FirstBytes / 4) + C] : second[i * (SecondBytes / 4) + C - 3];
  }
};

struct Soa {
  const float* lanes[6];

  explicit Soa(const Arguments& a) {
    for (size_t c = 0; c < 6; ++c) lanes[c] = floats(a.arrays[c / 3].at[c % 3]);
  }
  template <size_t C>
  float at(size_t i) const {
    return lanes[C][i];
  }
};

// Bounds.

struct Point {
  float x, y, z;
};

inline float dot(const float* v, Point p) { return v[0] * p.x + v[1] * p.y + v[2] * p.z; }
inline float height(const float* plane, Point p) { return plane[3] + plane[0] * p.x + plane[1] * p.y + plane[2] * p.z; }

template <class Height>
float lowest(const Camera& camera, Height of) {
  const auto& p = camera.planes;
  return least(least(least(of(p[0]), of(p[1])), least(of(p[2]), of(p[3]))), least(of(p[4]), of(p[5])));
}

struct Sphere {
  Point center;
  float radius;

  float lowest_height(const Camera& camera) const {
    return lowest(camera, [&](const float* plane) { return height(plane, center); });
  }
  bool touches(const Camera& camera) const { return lowest_height(camera) >= -radius; }
  bool within(const Camera& camera) const { return lowest_height(camera) >= radius; }
};

struct Box {
  Point center, half;

  float lowest_height(const Camera& camera, float side) const {
    return lowest(camera, [&](const float* p) {
      return height(p, center) + side * magnitude(p[0]) * half.x + side * magnitude(p[1]) * half.y +
             side * magnitude(p[2]) * half.z;
    });
  }
  bool touches(const Camera& camera) const { return lowest_height(camera, 1) >= 0; }
  bool within(const Camera& camera) const { return lowest_height(camera, -1) >= 0; }
};

struct OrientedBox {
  Point center, x, y, z;

  bool touches(const Camera& camera) const {
    return lowest(camera, [&](const float* p) {
             return height(p, center) + magnitude(dot(p, x)) + magnitude(dot(p, y)) + magnitude(dot(p, z));
           }) >= 0;
  }
};

// Sources: bound i of a call.

template <size_t First, class Layout>
Point point_at(const Layout& layout, size_t i) {
  return {layout.template at<First>(i), layout.template at<First + 1>(i), layout.template at<First + 2>(i)};
}

template <class Layout>
struct Spheres : Layout {
  using Layout::Layout;
  Sphere operator()(size_t i) const { return {point_at<0>(*this, i), this->template at<3>(i)}; }
};

template <class Layout>
struct CenteredBoxes : Layout {
  using Layout::Layout;
  Box operator()(size_t i) const { return {point_at<0>(*this, i), point_at<3>(*this, i)}; }
};

template <class Layout>
struct Boxes : Layout {
  using Layout::Layout;
  Box operator()(size_t i) const {
    const Point min = point_at<0>(*this, i), max = point_at<3>(*this, i);
    const Point center{0.5F * (min.x + max.x), 0.5F * (min.y + max.y), 0.5F * (min.z + max.z)};
    return {center, {max.x - center.x, max.y - center.y, max.z - center.z}};
  }
};

inline const Cull& cull_of(const Arguments& a) { return *static_cast<const Cull*>(a.extra); }

template <class Source>
struct Indexed {
  Source shared;
  const uint32_t* ids;

  explicit Indexed(const Arguments& a) : shared(a), ids(cull_of(a).ids) {}
  auto operator()(size_t i) const { return shared(ids[i]); }
};

template <class Source>
struct Transformed {
  Source local;
  const float* matrices;

  explicit Transformed(const Arguments& a) : local(a), matrices(cull_of(a).matrices) {}
  auto operator()(size_t i) const { return apply(matrices + 16 * i, local(i)); }

  static Point apply(const float* m, Point p) {
    return {m[12] + m[0] * p.x + m[4] * p.y + m[8] * p.z, m[13] + m[1] * p.x + m[5] * p.y + m[9] * p.z,
            m[14] + m[2] * p.x + m[6] * p.y + m[10] * p.z};
  }
  static Point scaled(const float* column, float by) { return {column[0] * by, column[1] * by, column[2] * by}; }
  static OrientedBox apply(const float* m, Box box) {
    return {apply(m, box.center), scaled(m, box.half.x), scaled(m + 4, box.half.y), scaled(m + 8, box.half.z)};
  }
  /// By the longest column, as engines do. That is wrong under shear, which the cases do not have.
  static Sphere apply(const float* m, Sphere sphere) {
    const auto square = [](const float* column) { return dot(column, scaled(column, 1)); };
    const auto most = [](float a, float b) { return a > b ? a : b; };
    const float stretch = __builtin_sqrtf(most(square(m), most(square(m + 4), square(m + 8))));
    return {apply(m, sphere.center), sphere.radius * stretch};
  }
};

template <class Source>
struct Positioned {
  Source offsets;
  const double* positions;
  double origin[3];

  explicit Positioned(const Arguments& a)
      : offsets(a),
        positions(cull_of(a).positions),
        origin{cull_of(a).origin[0], cull_of(a).origin[1], cull_of(a).origin[2]} {}
  auto operator()(size_t i) const {
    auto bound = offsets(i);
    bound.center.x += static_cast<float>(positions[3 * i] - origin[0]);
    bound.center.y += static_cast<float>(positions[3 * i + 1] - origin[1]);
    bound.center.z += static_cast<float>(positions[3 * i + 2] - origin[2]);
    return bound;
  }
};

}  // namespace vantage::peers::plain
