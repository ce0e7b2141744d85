#include <algorithm>
#include <vector>

#include "determinism/hashes.hpp"
#include "support/random.hpp"
#include "vantage/vantage.hpp"

namespace vantage::test {
namespace {

constexpr std::size_t n = 333, words = (n + 63) / 64;

template <class Integers>
void add_all(Hash& hash, const Integers& integers) {
  for (const auto integer : integers) hash.add(static_cast<std::uint64_t>(integer));
}

void add_points(Hash& hash, std::span<const Vec3> points) {
  for (const Vec3& p : points) hash.add_float(p.x), hash.add_float(p.y), hash.add_float(p.z);
}

/// One of each kind, from one camera.
std::vector<Frustum> make_frusta(Random& random, Hash& hash) {
  const Vec3 eye = random.point(20), front = random.point(1), up = random.point(1);
  const Lens lens{random.between(0.5F, 2), random.between(0.5F, 2), 0.5F, random.between(40, 90)};
  const ViewBox box{-9, random.between(1, 20), random.between(-20, -1), 7, 8, 60};
  std::vector<Frustum> all{Frustum::look_to(eye, front, up, lens), Frustum::look_at(eye, front, up, lens),
                           Frustum::off_center(eye, front, up, box, Hand::left),
                           Frustum::orthographic(eye, front, up, box, Hand::right), Frustum()};
  hash.add_result(euler_camera(eye, front.x, front.y, front.z, lens, {.frusta = {&all.back(), 1}}, y_up_right, vulkan));
  Mat4 view, projections[3], product;
  const Clip reversed{Hand::right, Depth::zero_to_one, true};
  hash.add_result(look_to(eye, front, up, view, Hand::right));
  hash.add_result(perspective(lens, projections[0], opengl));
  hash.add_result(off_center(box, projections[1], reversed));
  hash.add_result(orthographic(box, projections[2], opengl));
  for (std::size_t p = 0; p < 3; ++p) {
    hash.add_result(multiply(projections[p], view, product));
    all.push_back(Frustum::from_matrix(product, p == 1 ? reversed : opengl));
  }
  all.push_back(all[0].translated({1.1, -2.2, 3.3}));
  for (const Frustum& frustum : all) {
    Vec3 corners[8];
    hash.add_result(frustum.corners(corners));
    add_points(hash, corners);
  }
  Plane planes[9];
  for (Plane& plane : planes) plane = {random.point(1), random.between(15, 40)};
  all.insert(all.end(), {all[0].without_near(), all[5].without_far(), Frustum::from_planes(planes)});
  return all;
}

struct Scene {
  std::vector<Vec3> first, second;
  std::vector<float> radii;
  std::vector<Mat4> matrices;
  std::vector<DVec3> positions;
  std::vector<std::uint32_t> ids;

  explicit Scene(Random& random) {
    for (std::size_t i = 0; i < n; ++i) {
      first.push_back(random.point(40));
      second.push_back(random.point(6));
      radii.push_back(random.between(-1, 6));
      Mat4& matrix = matrices.emplace_back();
      for (float& element : matrix.m) element = random.between(-1, 1);
      positions.push_back({random.between(-9, 9) * 1.1, 0.1, random.between(-9, 9) * 1.1});
      ids.push_back(random.below(n + 1));
    }
    first[5].x = NAN, second[50].y = HUGE_VALF, radii[7] = HUGE_VALF, second[9].z = NAN, matrices[11].m[4] = NAN;
  }

  /// Three solids, each plain, transformed, positioned, and with every step.
  static constexpr std::size_t kinds = 12;
  Bounds bounds(std::size_t kind) const {
    const Bounds solids[] = {Spheres{first, radii}, Boxes{first, second}, CenteredBoxes{first, second}};
    const Bounds& solid = solids[kind % 3];
    const Bounds all[] = {solid, transformed(solid, matrices), positioned(solid, positions),
                          positioned(transformed(indexed(solid, ids), matrices), DVec3{1.1, 2.2, 3.3})};
    return all[kind / 3];
  }
};

/// Random bounds are never within rounding of a plane, so they would hide a difference in a test's arithmetic. This
/// walks each object out of the frustum, by bisection, until it lies on the last float that is kept.
void hash_boundary(Hash& hash, const Frustum& frustum, Scene scene, std::size_t kind, const CullOptions& options) {
  constexpr std::size_t count = 32;
  const auto seen = [&] {
    std::uint64_t bits = 0;
    hash.add_result(cull_bits(frustum, scene.bounds(kind).slice(0, count), {&bits, 1}, options));
    hash.add(bits);
    return bits;
  };
  // Some of the objects start inside, and all are pushed along x.
  for (std::size_t i = 0; i < count; ++i) scene.ids[i] = static_cast<std::uint32_t>(i);
  float step = 128;
  for (int round = 0; round < 30; ++round, step /= 2) {
    const std::uint64_t bits = seen();
    for (std::size_t i = 0; i < count; ++i) {
      scene.first[i].x += (bits >> i & 1) != 0 ? step : -step;
      if (kind % 3 == 1) scene.second[i].x = scene.first[i].x + 1;
    }
  }
}

template <class Source>
void hash_several_views(Hash& hash, std::span<const Frustum> frusta, const Source& source, const CullOptions& options) {
  std::vector<std::uint32_t> masks(n), counts(frusta.size());
  std::vector<std::uint64_t> rows(words * frusta.size());
  hash.add_result(cull_views(frusta, source, masks, options));
  hash.add_result(cull_many(frusta, source, rows, options));
  hash.add_result(count_visible(frusta, source, counts, options));
  add_all(hash, masks), add_all(hash, rows), add_all(hash, counts);
}

void hash_one_view(Hashes& hashes, const Frustum& frustum, const Bounds& bounds, CullOptions options) {
  std::vector<std::uint32_t> visible(n);
  std::vector<std::uint8_t> lod(n);
  std::vector<float> depth(n);
  std::vector<Containment> states(n);
  hashes["classify"].add_result(classify(frustum, bounds, states, options));
  add_all(hashes["classify"], states);
  const float distances[] = {20, 45}, sizes[] = {0.3F, 0.1F};
  options.detail = {lod, distances, sizes, depth};
  Hash& hash = hashes["cull"];
  visible.resize(hash.add_result(cull(frustum, bounds, visible, options)));
  for (const std::uint32_t i : visible) hash.add(i), hash.add(lod[i]), hash.add_float(depth[i]);
}

void hash_world_bounds(Hash& hash, const Bounds& bounds) {
  std::vector<Vec3> low(n), high(n);
  std::vector<float> radii(n);
  hash.add_result(world_boxes(bounds, low, high));
  add_points(hash, low), add_points(hash, high);
  hash.add_result(world_spheres(bounds, low, radii));
  add_points(hash, low);
  for (const float radius : radii) hash.add_float(radius);
}

void hash_index(Hashes& hashes, std::span<const Frustum> frusta, const Bounds& bounds, const CullOptions& options) {
  SceneIndex index;
  hashes["index"].add_result(index.build(bounds));
  hash_several_views(hashes["index"], frusta, index, options);
  std::vector<std::uint32_t> visible(n);
  visible.resize(hashes["index"].add_result(cull_unordered(frusta[0], index, visible, options)));
  add_all(hashes["index order"], visible);
}

}  // namespace

void hash_culls(Hashes& hashes) {
  Random random(1);
  const Scene scene(random);
  for (std::size_t kind = 0; kind < Scene::kinds; ++kind) {
    const std::vector<Frustum> frusta = make_frusta(random, hashes["frusta"]);
    const Bounds bounds = scene.bounds(kind);
    const CullOptions plain{.filter = {.viewpoint = frusta.data()}};
    const CullOptions filtered{.layers = scene.ids, .filter = {0xF3, {}, 9, 55, 0.05F, frusta.data()}, .exact = true};
    hash_world_bounds(hashes["world bounds"], bounds);
    for (const CullOptions& options : {plain, filtered}) {
      hash_several_views(hashes["several views"], frusta, bounds, options);
      if (kind < 4) hash_index(hashes, frusta, bounds, options);
      for (const Frustum& frustum : frusta) {
        hash_one_view(hashes, frustum, bounds, options);
        hash_boundary(hashes[options.exact ? "filtered boundary" : "boundary"], frustum, scene, kind, options);
      }
    }
  }
}

}  // namespace vantage::test
