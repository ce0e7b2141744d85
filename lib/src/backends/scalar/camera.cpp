#include "backends/tables/camera.hpp"

#include "reference/driver.hpp"
#include "reference/frustum.hpp"
#include "reference/matrix.hpp"

namespace vantage::scalar {

using reference::map;

namespace {

/// The frustum costs more than all the rest, so is worked out only if it is wanted.
void euler_camera(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
  using namespace reference;
  const Stream& frusta = streams[11];
  for (std::size_t i = first; i < first + count; ++i) {
    const auto angle = [&](std::size_t stream) { return read_item<float>(streams[stream], i); };
    const auto position = read_item<Vector<float>>(streams[3], i);
    const auto lens = read_item<LensOf<float>>(streams[4], i);
    const auto camera = reference::euler_camera(settings, angle(0), angle(1), angle(2), position, lens);
    write_item(streams[5], i, camera);
    if (frusta.access == Access::absent) continue;
    write_item(frusta, i, frustum_look_to(settings, std::get<0>(camera), std::get<1>(camera), lens, position));
  }
}

}  // namespace

extern constinit const CameraKernels camera_kernels{
    .look_at = map<reference::look_at<float>>,
    .look_to = map<reference::look_to<float>>,
    .look_at_inverse = map<reference::look_at_inverse<float>>,
    .look_to_inverse = map<reference::look_to_inverse<float>>,
    .perspective = map<reference::perspective<float>>,
    .off_center = map<reference::off_center<float>>,
    .orthographic = map<reference::orthographic<float>>,
    .euler_camera = euler_camera,
};

}  // namespace vantage::scalar
