// The plain loop: a branch-free six-plane test that the compiler vectorises, then a branch-free pass that gathers the
// indices. The layout is known at compile time, and the flags between the passes stay in the first cache.
#include "peers/cull.hpp"

namespace vantage::peers {
namespace {

using std::size_t;
using std::uint32_t;
using std::uint8_t;

const float* floats(const std::byte* at) { return reinterpret_cast<const float*>(at); }
float least(float a, float b) { return a < b ? a : b; }
float magnitude(float a) { return __builtin_fabsf(a); }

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

float dot(const float* v, Point p) { return v[0] * p.x + v[1] * p.y + v[2] * p.z; }
float height(const float* plane, Point p) { return plane[3] + plane[0] * p.x + plane[1] * p.y + plane[2] * p.z; }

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

const Cull& cull_of(const Arguments& a) { return *static_cast<const Cull*>(a.extra); }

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

// Loops.

constexpr size_t tile = 1024;

template <class Test, class Id>
size_t gather(const Arguments& a, Test is_visible, Id id_of) {
  uint32_t* const visible = static_cast<uint32_t*>(cull_of(a).output);
  const size_t n = a.count;
  size_t count = 0;
  for (size_t first = 0; first < n; first += tile) {
    const size_t size = n - first < tile ? n - first : tile;
    alignas(64) uint32_t flags[tile];
    for (size_t i = 0; i < size; ++i) flags[i] = is_visible(first + i);
#pragma GCC unroll 8
    for (size_t i = 0; i < size; ++i) {
      visible[count] = id_of(first + i);
      count += flags[i];
    }
  }
  return count;
}

constexpr auto own_index = [](size_t i) { return static_cast<uint32_t>(i); };

template <class Source>
[[gnu::flatten]] size_t list(const Arguments& a) {
  return gather(
      a, [camera = *cull_of(a).cameras, bound = Source(a)](size_t i) { return bound(i).touches(camera); }, own_index);
}

template <class Source>
[[gnu::flatten]] size_t sublist(const Arguments& a) {
  return gather(
      a, [camera = *cull_of(a).cameras, bound = Indexed<Source>(a)](size_t i) { return bound(i).touches(camera); },
      [ids = cull_of(a).ids](size_t i) { return ids[i]; });
}

Point from_eye(const Camera& camera, Point p) {
  return {p.x - camera.eye[0], p.y - camera.eye[1], p.z - camera.eye[2]};
}
float squared(Point p) { return p.x * p.x + p.y * p.y + p.z * p.z; }

template <class Source, bool Layers, bool Distance, bool ScreenSize>
[[gnu::flatten]] size_t filtered(const Arguments& a) {
  const auto is_visible = [cull = cull_of(a), camera = *cull_of(a).cameras, bound = Source(a)](size_t i) {
    const Sphere sphere = bound(i);
    const float square = squared(from_eye(camera, sphere.center));
    const float range = cull.max_distance + sphere.radius, sight = sphere.radius * (camera.zoom / cull.min_screen_size);
    uint32_t visible = sphere.touches(camera);
    if constexpr (Layers) visible &= (cull.layers[i] & cull.layer_mask) != 0;
    if constexpr (Distance) visible &= square <= range * range;
    if constexpr (ScreenSize) visible &= square <= sight * sight;
    return visible;
  };
  return gather(a, is_visible, own_index);
}

template <class Source>
[[gnu::flatten]] size_t detailed(const Arguments& a) {
  const size_t count = list<Source>(a);
  const Cull cull = cull_of(a);
  const Camera camera = *cull.cameras;
  const Source bound(a);
  for (size_t k = 0; k < count; ++k) {
    const uint32_t i = static_cast<const uint32_t*>(cull.output)[k];
    const Point offset = from_eye(camera, bound(i).center);
    int level = 0;
    for (const float threshold : cull.lod_distances) level += squared(offset) > threshold * threshold;
    cull.lod[i] = static_cast<uint8_t>(level);
    cull.depth[i] = dot(camera.front, offset);
  }
  return count;
}

template <class Item, class Value>
[[gnu::noinline, gnu::flatten]] void fill(Item* __restrict out, size_t first, size_t end, Value given) {
  const Value value = given;
  for (size_t i = first; i < end; ++i) out[i] = static_cast<Item>(value(i, out[i]));
}

/// Calls use(camera's index, first, end) for each camera and each block of objects, so that they are read once.
template <class Use>
size_t for_each_camera(const Arguments& a, Use use) {
  const size_t block = cull_of(a).camera_count == 1 ? a.count : tile;
  for (size_t first = 0; first < a.count; first += block) {
    for (size_t c = 0; c < cull_of(a).camera_count; ++c)
      use(c, first, a.count - first < block ? a.count : first + block);
  }
  return 0;
}

/// Bytes, since no compiler vectorises the packing of bits.
template <class Source>
size_t bytes(const Arguments& a) {
  return for_each_camera(a, [&](size_t c, size_t first, size_t end) {
    fill(static_cast<uint8_t*>(cull_of(a).output) + c * a.count, first, end,
         [camera = cull_of(a).cameras[c], bound = Source(a)](size_t i, uint8_t) { return bound(i).touches(camera); });
  });
}

template <class Source>
size_t masks(const Arguments& a) {
  return for_each_camera(a, [&](size_t c, size_t first, size_t end) {
    fill(static_cast<uint32_t*>(cull_of(a).output), first, end,
         [camera = cull_of(a).cameras[c], bound = Source(a), bit = 1U << c](size_t i, uint32_t mask) {
           return (mask & (bit - 1)) | (bound(i).touches(camera) ? bit : 0);
         });
  });
}

template <class Source>
[[gnu::flatten]] size_t counts(const Arguments& a) {
  return for_each_camera(a, [&](size_t c, size_t first, size_t end) {
    const Camera camera = cull_of(a).cameras[c];
    const Source bound(a);
    uint32_t& total = static_cast<uint32_t*>(cull_of(a).output)[c];
    uint32_t count = first == 0 ? 0 : total;
    for (size_t i = first; i < end; ++i) count += bound(i).touches(camera);
    total = count;
  });
}

template <class Source>
size_t classes(const Arguments& a) {
  fill(static_cast<uint8_t*>(cull_of(a).output), 0, a.count,
       [camera = *cull_of(a).cameras, bound = Source(a)](size_t i, uint8_t) {
         return bound(i).touches(camera) + bound(i).within(camera);
       });
  return 0;
}

/// arrays[0] is the masks, arrays[1] the counts, and each further array a list.
size_t lists_from_masks(const Arguments& a) {
  const auto* const from = reinterpret_cast<const uint32_t*>(a.arrays[0].at[0]);
  const size_t n = a.count;
  for (size_t view = 0; a.arrays[2 + view].at[0] != nullptr; ++view) {
    auto* const to = reinterpret_cast<uint32_t*>(a.arrays[2 + view].at[0]);
    size_t count = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < n; ++i) {
      to[count] = own_index(i);
      count += (from[i] >> view) & 1;
    }
    reinterpret_cast<uint32_t*>(a.arrays[1].at[0])[view] = static_cast<uint32_t>(count);
  }
  return 0;
}

using PackedSpheres = Spheres<Structs<16>>;
using PackedBoxes = Boxes<Structs<24>>;

const Offer offer{
    {"cull_spheres", "packed", "plain", list<PackedSpheres>},
    {"cull_spheres", "soa", "plain", list<Spheres<Soa>>},
    {"cull_spheres", "split", "plain", list<Spheres<TwoArrays<12, 4>>>},
    {"cull_spheres", "mixed", "plain", list<Spheres<TwoArrays<32, 4>>>},
    {"cull_spheres", "stride20", "plain", list<Spheres<Structs<20>>>},
    {"cull_spheres", "stride32", "plain", list<Spheres<Structs<32>>>},
    {"cull_spheres", "stride44", "plain", list<Spheres<Structs<44>>>},
    {"cull_spheres", "stride64", "plain", list<Spheres<Structs<64>>>},
    {"cull_spheres", "stride100", "plain", list<Spheres<Structs<100>>>},
    {"cull_spheres", "stride256", "plain", list<Spheres<Structs<256>>>},
    {"cull_boxes", "packed", "plain", list<PackedBoxes>},
    {"cull_boxes", "soa", "plain", list<Boxes<Soa>>},
    {"cull_boxes", "split", "plain", list<Boxes<TwoArrays<12, 12>>>},
    {"cull_boxes", "stride32", "plain", list<Boxes<Structs<32>>>},
    {"cull_boxes", "stride100", "plain", list<Boxes<Structs<100>>>},
    {"cull_centered", "packed", "plain", list<CenteredBoxes<Structs<24>>>},
    {"cull_centered", "soa", "plain", list<CenteredBoxes<Soa>>},

    {"cull_bits_spheres", "packed", "plain", bytes<PackedSpheres>},
    {"cull_bits_spheres", "soa", "plain", bytes<Spheres<Soa>>},
    {"cull_bits_boxes", "packed", "plain", bytes<PackedBoxes>},
    {"cull_bits_boxes", "soa", "plain", bytes<Boxes<Soa>>},
    {"cull_bits_centered", "packed", "plain", bytes<CenteredBoxes<Structs<24>>>},
    {"cull_bits_centered", "soa", "plain", bytes<CenteredBoxes<Soa>>},
    {"cull_many_spheres", "packed", "plain", bytes<PackedSpheres>},
    {"cull_many_spheres", "soa", "plain", bytes<Spheres<Soa>>},
    {"count_visible_spheres", "soa", "plain", counts<Spheres<Soa>>},
    {"cull_views_spheres", "packed", "plain", masks<PackedSpheres>},
    {"cull_views_spheres", "soa", "plain", masks<Spheres<Soa>>},
    {"cull_views_boxes", "packed", "plain", masks<PackedBoxes>},
    {"classify_spheres", "packed", "plain", classes<PackedSpheres>},
    {"classify_boxes", "packed", "plain", classes<PackedBoxes>},
    {"lists_from_masks", "packed", "plain", lists_from_masks},

    {"cull_spheres-transformed", "packed", "plain", list<Transformed<PackedSpheres>>},
    {"cull_boxes-transformed", "packed", "plain", list<Transformed<PackedBoxes>>},
    {"cull_boxes-instanced", "packed", "plain", list<Transformed<Indexed<PackedBoxes>>>},
    {"cull_spheres-indexed", "packed", "plain", list<Indexed<PackedSpheres>>},
    {"cull_spheres-positioned", "packed", "plain", list<Positioned<PackedSpheres>>},
    {"cull_spheres-subset", "packed", "plain", sublist<PackedSpheres>},
    {"cull_boxes-subset", "packed", "plain", sublist<PackedBoxes>},
    {"cull_spheres-layers", "packed", "plain", filtered<PackedSpheres, true, false, false>},
    {"cull_spheres-distance", "packed", "plain", filtered<PackedSpheres, false, true, false>},
    {"cull_spheres-filters", "packed", "plain", filtered<PackedSpheres, true, true, true>},
    {"cull_spheres-detail", "packed", "plain", detailed<PackedSpheres>},
};

}  // namespace
}  // namespace vantage::peers
