// vantage-stack: measures the stack that the deepest calls use, and fails if one needs more than docs/contract.md
// tells users to give it. Each figure is the worst over the back ends of this CPU.
#include <cstdio>

#include "data/compiler.hpp"
#include "support/aimed.hpp"
#include "vantage/vantage.hpp"

namespace {

using namespace vantage;
using namespace vantage::test;

constexpr std::size_t allowed_bytes = std::size_t{64} * 1024;
/// Enough to be split between threads.
constexpr std::size_t objects = 70000;

constexpr std::size_t painted_bytes = 2 * allowed_bytes;
constexpr unsigned char paint = 0xA5;
/// Not read through a second array in its place, which some compilers' checks would fill.
volatile std::uintptr_t painted_at = 0;

/// Paints the stack below the caller.
VANTAGE_NOINLINE void paint_stack() {
  volatile unsigned char area[painted_bytes];
  for (volatile unsigned char& byte : area) byte = paint;
  painted_at = reinterpret_cast<std::uintptr_t>(&area[0]);
}  // NOLINT(*StackAddressEscape): that is the point

std::size_t paint_gone() {
  const auto* area = reinterpret_cast<const volatile unsigned char*>(painted_at);  // NOLINT(*-no-int-to-ptr)
  std::size_t untouched = 0;
  while (untouched < painted_bytes && area[untouched] == paint) ++untouched;
  return painted_bytes - untouched;
}

bool all_fit = true;

template <class Call>
void measure(const char* what, Call call) {
  std::size_t most = 0;
  for (const Backend chosen : backends()) {
    paint_stack();
    const bool succeeded = use_backend(chosen) && call();
    most = std::max(most, succeeded ? paint_gone() : SIZE_MAX);
  }
  std::printf("%5.1f KiB  %s\n", static_cast<double>(most) / 1024, what);
  all_fit = all_fit && most <= allowed_bytes;
}

constexpr auto in_turn = [](std::size_t pieces, Task task) {
  for (std::size_t piece = 0; piece < pieces; ++piece) task(piece);
};

void measure_culls() {
  Random random(1);
  AimedBounds aimed(2);
  const Camera camera = random_camera(Maker::look_to, {}, random);
  const std::vector<Frustum> views(2, camera.frustum());
  std::vector<std::uint32_t> out(objects), list(objects), ids(objects), layers(objects);
  std::vector<float> depth(objects);
  // Only a few are kept, so that they are picked out for their depth.
  for (std::size_t i = 0; i < objects; i += 32) layers[i] = 1;

  aimed.aim(camera, {}, objects);
  const Bounds plain = aimed.bounds();
  measure("plain spheres to indices", [&] { return cull(views[0], plain, out); });
  const CullOptions in_pieces{.layers = layers, .detail = {.depth = depth}, .parallel = in_turn};
  measure("the same with detail and a parallel-for", [&] { return cull(views[0], plain, out, in_pieces); });

  const Bounds wrapped = subset(positioned(transformed(indexed(plain, ids), aimed.matrices), aimed.positions), list);
  const CullOptions every{
      .layers = 1U, .filter = {.min_distance = 1e-9F}, .exact = true, .detail = {.depth = depth}, .parallel = in_turn};
  measure("masks with every wrapper and option", [&] { return cull_views(views, wrapped, out, every); });

  SceneIndex index;
  measure("building an index", [&] { return index.build(plain); });
  measure("masks of it with every option", [&] { return cull_views(views, index, out, every); });
  const std::span<std::uint32_t> lists[] = {out, list};
  measure("lists of it with every option", [&] { return cull_unordered(views, index, lists, ids, every); });

  aimed.aim(camera, {BoundsKind::boxes, Transform::sheared}, objects, 1e-4);
  const Bounds boxes = aimed.bounds();
  const CullOptions by_glance{.layers = layers, .parallel = in_turn};
  measure("transformed boxes to indices with a parallel-for", [&] { return cull(views[0], boxes, out, by_glance); });
}

/// Fewer items than a vector go through a copy on the stack.
void measure_batch_call() {
  Vec3 front, up, right;
  Mat4 view, projection, both;
  Frustum frustum;
  const CameraOutputs out{{front, up, right}, view, projection, both, {&frustum, 1}};
  measure("one euler_camera with every output",
          [&] { return euler_camera({0, 0, 0}, 0, 0, 0, Lens{1, 1, 1, 2}, out, y_up_right, opengl); });
}

}  // namespace

int main() {
  measure_culls();
  measure_batch_call();
  return all_fit ? 0 : 1;
}
