#include "peers/cull.hpp"

extern "C" {
int cull_spheres_ispc(int n, const void* x, const void* y, const void* z, const void* radius, const void* planes,
                      void* visible);
void basis_from_euler_ispc(int n, const void* yaw, const void* pitch, const void* roll, void* const* out);
}

namespace vantage::peers {
namespace {

std::size_t cull_spheres(const Arguments& a) {
  const Cull& cull = *static_cast<const Cull*>(a.extra);
  const auto& center = a.arrays[0].at;
  return static_cast<std::size_t>(cull_spheres_ispc(static_cast<int>(a.count), center[0], center[1], center[2],
                                                    a.arrays[1].at[0], cull.cameras->planes, cull.output));
}

std::size_t basis_from_euler(const Arguments& a) {
  void* out[9];
  for (std::size_t k = 0; k < 9; ++k) out[k] = a.arrays[3 + k / 3].at[k % 3];
  basis_from_euler_ispc(static_cast<int>(a.count), a.arrays[0].at[0], a.arrays[1].at[0], a.arrays[2].at[0], out);
  return a.count;
}

const Offer offer{{"cull_spheres", "soa", "ispc", cull_spheres}, {"basis_from_euler", "soa", "ispc", basis_from_euler}};

}  // namespace
}  // namespace vantage::peers
