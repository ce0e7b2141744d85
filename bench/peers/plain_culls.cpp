// The plain loop: a branch-free six-plane test that the compiler vectorises, then a branch-free pass that gathers the
// indices. The layout is known at compile time, and the flags between the passes stay in the first cache.
#include "peers/plain_bounds.hpp"

namespace vantage::peers::plain {
namespace {

constexpr size_t tile = 1024;

template <class Id, class TestTile>
size_t gather_tiles(const Arguments& a, Id id_of, TestTile test_tile) {
  uint32_t* const visible = static_cast<uint32_t*>(cull_of(a).output);
  const size_t n = a.count;
  size_t count = 0;
  for (size_t first = 0; first < n; first += tile) {
    const size_t size = n - first < tile ? n - first : tile;
    alignas(64) uint32_t flags[tile];
    test_tile(first, size, flags);
#pragma GCC unroll 8
    for (size_t i = 0; i < size; ++i) {
      visible[count] = id_of(first + i);
      count += flags[i];
    }
  }
  return count;
}

template <class Test, class Id>
size_t gather(const Arguments& a, Test is_visible, Id id_of) {
  return gather_tiles(a, id_of, [&](size_t first, size_t size, uint32_t* flags) {
    for (size_t i = 0; i < size; ++i) flags[i] = is_visible(first + i);
  });
}

constexpr auto own_index = [](size_t i) { return static_cast<uint32_t>(i); };

template <class Source>
[[gnu::flatten]] size_t list(const Arguments& a) {
  return gather(
      a, [camera = *cull_of(a).cameras, bound = Source(a)](size_t i) { return bound(i).touches(camera); }, own_index);
}

/// GCC vectorises no loop over items of six floats, and Clang none over matrices. So the boxes are first copied to SoA.
template <class Source>
[[gnu::flatten]] size_t transformed_boxes(const Arguments& a) {
  const Source local(a);
  const float* const matrices = cull_of(a).matrices;
  const Camera camera = *cull_of(a).cameras;
  alignas(64) float lanes[6][tile];
  const auto stage = [&](size_t first, size_t size) {
    for (size_t i = 0; i < size; ++i) {
      const auto [center, half] = local(first + i);
      const float floats[] = {center.x, center.y, center.z, half.x, half.y, half.z};
      for (size_t c = 0; c < 6; ++c) lanes[c][i] = floats[c];
    }
  };
  return gather_tiles(a, own_index, [&](size_t first, size_t size, uint32_t* flags) {
    stage(first, size);
    for (size_t i = 0; i < size; ++i) {
      const Box box{{lanes[0][i], lanes[1][i], lanes[2][i]}, {lanes[3][i], lanes[4][i], lanes[5][i]}};
      flags[i] = Transformed<Source>::apply(matrices + 16 * (first + i), box).touches(camera);
    }
  });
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
[[gnu::flatten]] size_t boxes_in_range(const Arguments& a) {
  const auto is_visible = [range = cull_of(a).max_distance, camera = *cull_of(a).cameras, bound = Source(a)](size_t i) {
    const Box box = bound(i);
    const Point offset = from_eye(camera, box.center);
    const auto gap = [](float along, float half) {
      const float beyond = magnitude(along) - half;
      return beyond > 0 ? beyond : 0;
    };
    const Point nearest{gap(offset.x, box.half.x), gap(offset.y, box.half.y), gap(offset.z, box.half.z)};
    const uint32_t touches = box.touches(camera), in_range = squared(nearest) <= range * range;
    return touches & in_range;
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
    {"cull_boxes-transformed", "packed", "plain", transformed_boxes<PackedBoxes>},
    {"cull_boxes-instanced", "packed", "plain", transformed_boxes<Indexed<PackedBoxes>>},
    {"cull_spheres-indexed", "packed", "plain", list<Indexed<PackedSpheres>>},
    {"cull_spheres-positioned", "packed", "plain", list<Positioned<PackedSpheres>>},
    {"cull_spheres-subset", "packed", "plain", sublist<PackedSpheres>},
    {"cull_boxes-subset", "packed", "plain", sublist<PackedBoxes>},
    {"cull_spheres-layers", "packed", "plain", filtered<PackedSpheres, true, false, false>},
    {"cull_spheres-distance", "packed", "plain", filtered<PackedSpheres, false, true, false>},
    {"cull_boxes-distance", "packed", "plain", boxes_in_range<PackedBoxes>},
    {"cull_spheres-filters", "packed", "plain", filtered<PackedSpheres, true, true, true>},
    {"cull_spheres-detail", "packed", "plain", detailed<PackedSpheres>},
};

}  // namespace
}  // namespace vantage::peers::plain
