// Random cameras for every way to make a Frustum, each with its exact volume.
#pragma once

#include <vector>

#include "support/oracle.hpp"
#include "support/random.hpp"
#include "vantage/frustum.hpp"

namespace vantage::test {

enum class Maker {
  look_to,
  look_at,
  off_center,
  orthographic,
  from_planes,
  perspective_matrix,
  off_center_matrix,
  oblique_matrix,
  orthographic_matrix
};

inline constexpr Maker all_makers[] = {Maker::look_to,           Maker::look_at,        Maker::off_center,
                                       Maker::orthographic,      Maker::from_planes,    Maker::perspective_matrix,
                                       Maker::off_center_matrix, Maker::oblique_matrix, Maker::orthographic_matrix};

inline const char* name(Maker maker) {
  constexpr const char* names[] = {"look_to",           "look_at",        "off_center",
                                   "orthographic",      "from_planes",    "perspective matrix",
                                   "off-centre matrix", "oblique matrix", "orthographic matrix"};
  return names[static_cast<int>(maker)];
}

inline bool uses_matrix(Maker maker) { return maker >= Maker::perspective_matrix; }

/// The 16 valid ones.
inline Clip clip_number(std::uint32_t n) {
  return {(n & 1) != 0 ? Hand::left : Hand::right, (n & 2) != 0 ? Depth::minus_one_to_one : Depth::zero_to_one,
          (n & 4) != 0, (n & 8) != 0};
}

struct Camera {
  Maker maker = Maker::look_to;
  Vec3 eye{0, 0, 0}, front{0, 0, -1}, target{0, 0, -1}, up{0, 1, 0};
  Lens lens{};
  ViewBox box{};
  Clip clip = webgpu;
  Mat4 matrix{};
  std::vector<Plane> planes{};
  DVec3 origin{};  ///< What the frustum is translated by.
  ExactVolume volume{};

  bool is_orthographic() const { return maker == Maker::orthographic || maker == Maker::orthographic_matrix; }
  bool has_lens() const { return maker <= Maker::look_at || maker == Maker::perspective_matrix; }
  /// Whether rounding leaves the far plane as sharp as the others.
  bool has_sharp_far_plane() const {
    return !uses_matrix(maker) || is_orthographic() ||
           (maker != Maker::oblique_matrix && clip.reversed_z && clip.depth == Depth::zero_to_one);
  }
  /// What S gains because an orthographic matrix does not tell where its eye is.
  double unknown_reach() const {
    if (maker != Maker::orthographic_matrix) return 0;
    return double{box.right} - box.left + box.top - box.bottom + box.far_z - box.near_z;
  }

  /// On the back end in use.
  Frustum frustum() const { return at_home().translated(origin); }

  Frustum at_home() const {
    if (uses_matrix(maker)) return Frustum::from_matrix(matrix, clip);
    if (maker == Maker::look_to) return Frustum::look_to(eye, front, up, lens);
    if (maker == Maker::look_at) return Frustum::look_at(eye, target, up, lens);
    if (maker == Maker::from_planes) return Frustum::from_planes(planes);
    return (maker == Maker::off_center ? Frustum::off_center : Frustum::orthographic)(eye, front, up, box, clip.hand);
  }
};

/// Of the near plane of an oblique projection: its depth is near_z - x * across - y * along in view space.
struct Slant {
  float across = 0, along = 0;
};

/// Every step in float, as a typical maths library takes them.
inline Mat4 float_view_projection(const Camera& camera, Slant slant = {}) {
  using Floats = reference::Vector<float>;
  const auto normalised = [](Floats v) { return v * (1 / length(v)); };
  const float hand = camera.clip.hand == Hand::right ? 1 : -1;
  const Floats front = normalised(reference::to<float>(camera.front));
  const Floats side = normalised(cross(front, reference::to<float>(camera.up)));
  const Floats axes[3] = {side * hand, cross(side, front), front * -hand};
  float view[4][4] = {{}, {}, {}, {0, 0, 0, 1}};
  for (int r = 0; r < 3; ++r) {
    view[r][0] = axes[r].x, view[r][1] = axes[r].y, view[r][2] = axes[r].z;
    view[r][3] = -dot(axes[r], reference::to<float>(camera.eye));
  }

  const auto [left, right, bottom, top, n, f] = camera.box;
  const float low = camera.clip.depth == Depth::zero_to_one ? 0 : -1;
  const float at_near = camera.clip.reversed_z ? 1 : low, at_far = camera.clip.reversed_z ? low : 1;
  const float flip = camera.clip.flip_y ? -1 : 1;
  float p[4][4] = {};
  if (camera.is_orthographic()) {
    p[0][0] = 2 / (right - left), p[0][3] = -(right + left) / (right - left);
    p[1][1] = flip * 2 / (top - bottom), p[1][3] = -flip * (top + bottom) / (top - bottom);
    p[2][2] = -hand * (at_far - at_near) / (f - n), p[2][3] = (at_near * f - at_far * n) / (f - n);
    p[3][3] = 1;
  } else {
    const float rate = (at_far - at_near) * (f >= FLT_MAX ? 1 : f / (f - n));
    p[0][0] = 2 * n / (right - left), p[0][2] = hand * (right + left) / (right - left);
    p[1][1] = flip * 2 * n / (top - bottom), p[1][2] = flip * hand * (top + bottom) / (top - bottom);
    p[2][0] = rate * slant.across, p[2][1] = rate * slant.along;
    p[2][2] = -hand * (f >= FLT_MAX ? at_far : (at_far * f - at_near * n) / (f - n)), p[2][3] = -rate * n;
    p[3][2] = -hand;
  }
  Mat4 product{};
  for (int e = 0; e < 16; ++e) {
    for (int k = 0; k < 4; ++k) product.m[e] += p[e % 4][k] * view[k][e / 4];
  }
  return product;
}

/// Fills in the volume, and the box and the matrix where they follow from the rest.
inline Camera completed(Camera camera, Slant slant = {}) {
  const Point direction = camera.maker == Maker::look_at
                              ? exact(reference::to<float>(camera.target) - reference::to<float>(camera.eye))
                              : exact(camera.front);
  const auto frame = reference::frame_of<double>(direction, exact(camera.up));
  const double hand = camera.maker <= Maker::look_at || camera.clip.hand == Hand::right ? 1 : -1;
  const auto [left, right, bottom, top, n, f] = camera.box;
  reference::ViewBoxOf<double> box{left, right, bottom, top, n, f};
  if (camera.has_lens()) {
    const Lens& lens = camera.lens;
    box = reference::box_of({lens.fov_y, lens.aspect, lens.near_z, lens.far_z});
    const float y = std::tan(lens.fov_y / 2) * lens.near_z;
    camera.box = {-y * lens.aspect, y * lens.aspect, -y, y, lens.near_z, lens.far_z};
  }
  reference::CameraPlanes planes = reference::planes_of(frame, hand, box, !camera.is_orthographic());
  if (camera.maker == Maker::oblique_matrix) {
    const auto outside = [](Point normal, double offset) {
      return ExactPlane{normal / length(normal), offset / length(normal)};
    };
    const Point inwards = frame.front + frame.side * (hand * slant.across) + frame.up * slant.along;
    const double share = box.far_z >= FLT_MAX ? 1 : box.far_z / (box.far_z - box.near_z);
    planes[near_side] = outside(-inwards, box.near_z);
    planes[far_side] = outside(inwards * share - frame.front, -share * box.near_z);
  }
  camera.volume = volume_between(planes, frame.front);
  if (uses_matrix(camera.maker)) camera.matrix = float_view_projection(camera, slant);
  return camera;
}

/// What random cameras are drawn from.
struct CameraRange {
  float least_tangent = 0.2F, most_tangent = 1.5F;  ///< Of half the angle of view, along either axis.
  float farthest_eye = 1e6F;                        ///< In near distances, as is the next.
  float least_depth = 2, most_depth = 1e7F;
  int scale_bits = 4;        ///< The near distance is 2 to a power within this of 0.
  bool translated = false;   ///< By up to 2^40 near distances.
  float ortho_standoff = 1;  ///< An orthographic near plane lies up to this many heights from the eye.
};

inline constexpr CameraRange extreme_cameras{1e-3F, 1e3F, 1e8F, 1.001F, 1e9F, 56, false, 4};

inline float log_between(Random& random, float low, float high) {
  return low * std::exp2(random.between(0, std::log2(high / low)));
}

inline Point direction(Random& random) {
  for (;;) {
    const Point p = exact(random.point(1));
    if (length(p) > 0.1 && length(p) < 1) return unit(p);
  }
}

/// Rounds the planes to float at any length, among spare ones. False if that has changed the volume's shape.
inline bool take_planes(Camera& camera, Random& random) {
  reference::CameraPlanes planes;
  camera.planes.assign(side_count + random.below(7), Plane{{0, 0, 0}, 1});
  const std::size_t turn = random.below(12);
  for (std::size_t s = 0; s < side_count; ++s) {
    const ExactPlane& wanted = camera.volume.planes[s];
    const double scale = -log_between(random, 1e-3F, 1e3F);
    const Plane given{rounded(wanted.normal * scale), static_cast<float>(wanted.at(-exact(camera.eye)) * scale)};
    camera.planes[(s + turn) % camera.planes.size()] = given;
    const double size = length(exact(given.normal));
    planes[s] = {exact(given.normal) / -size, (given.offset + dot(exact(given.normal), exact(camera.eye))) / -size};
  }
  camera.volume = volume_between(planes, -planes[near_side].normal);
  for (const Point& corner : camera.volume.corners) {
    if (!(camera.volume.clearance({corner, {}, true}) <= 1e-12 * length(corner))) return false;
  }
  return true;
}

inline Camera random_camera(Maker maker, const CameraRange& range, Random& random) {
  Camera camera;
  camera.maker = maker;
  camera.clip = clip_number(random.bits());
  const auto bits = static_cast<float>(range.scale_bits);
  const float n = std::exp2(random.between(-bits, bits));
  if (random.below(4) != 0) camera.eye = random.point(n * log_between(random, 1, range.farthest_eye));
  if (range.translated) {
    const Point origin = direction(random) * (double{n} * log_between(random, 1, 0x1p40F));
    camera.origin = {origin.x, origin.y, origin.z};
  }
  // Some look along an axis, or nearly so.
  const float spread = random.below(4) != 0 ? 1e3F : random.below(2) != 0 ? 0 : 1e-3F;
  const Point front = unit(Point{0, 0, -1} + direction(random) * spread);
  camera.front = rounded(front * log_between(random, 1e-3F, 1e3F));
  camera.target = rounded(exact(camera.eye) + front * (100 * n));
  const Point across = spread == 0 ? Point{0, 1, 0} : unit(cross(front, direction(random)));
  // A float view matrix made from an up that is nearly along the view belongs to some other camera.
  const bool steep = !uses_matrix(maker) && random.below(4) == 0;
  camera.up = rounded(steep ? front + across * log_between(random, 1e-8F, 1e-2F) : across);

  const float x = log_between(random, range.least_tangent, range.most_tangent);
  const float y = log_between(random, std::max(range.least_tangent, x / 8), std::min(range.most_tangent, x * 8));
  const bool endless = maker != Maker::orthographic_matrix && random.below(5) == 0;
  const float depth = log_between(random, range.least_depth, range.most_depth);
  camera.lens = {2 * std::atan(y), x / y, n, endless ? HUGE_VALF : n * depth};
  const float left = random.between(-1, 0.5F), bottom = random.between(-1, 0.5F);
  camera.box = {n * x * left,
                n * x * random.between(left + 0.5F, 1),
                n * y * bottom,
                n * y * random.between(bottom + 0.5F, 1),
                n,
                camera.lens.far_z};
  if (camera.is_orthographic()) {
    camera.box.near_z = (camera.box.top - camera.box.bottom) * range.ortho_standoff * random.between(-1, 1);
    camera.box.far_z = camera.box.near_z + std::max(camera.lens.far_z - n, std::abs(camera.box.near_z) / 1024);
  }
  Slant slant;
  if (maker == Maker::oblique_matrix) slant = {random.between(-0.4F, 0.4F) / x, random.between(-0.4F, 0.4F) / y};
  camera = completed(camera, slant);
  return maker != Maker::from_planes || take_planes(camera, random) ? camera : random_camera(maker, range, random);
}

}  // namespace vantage::test
