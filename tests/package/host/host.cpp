// A host program, after the headers whose macros (near, far, min, max, None, Status, Bool) break other libraries.
//
//     host [BACK_ENDS]      fails unless the back ends are these, as in scalar,sse2
#if defined(_WIN32)
#include <windows.h>
#elif defined(__linux__)
#include <X11/Xlib.h>
#endif

#include <array>
#include <bit>
#include <cfloat>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <span>
#include <string>
#include <vector>

// <windows.h> defines these with Microsoft's library, whose own headers withstand them.
#if !defined(min)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif

#include <vantage/vantage.h>

#include <vantage/vantage.hpp>

namespace vt = vantage;

namespace {

struct Object {
  vt::Vec3 center;
  float radius;
  const char* name;
};

/// Of every four objects, the first is in view and the last has a NaN.
bool culls_rightly() {
  const float nan = std::bit_cast<float>(0x7FC00000);
  const Object kinds[] = {
      {{0, 0, -10}, 1, "ahead"}, {{0, 0, 10}, 1, "behind"}, {{50, 0, -10}, 1, "aside"}, {{nan, 0, 10}, 1, "lost"}};
  std::vector<Object> objects(100);
  for (std::size_t i = 0; i < objects.size(); ++i) objects[i] = kinds[i % 4];
  const vt::Spheres spheres{vt::field(objects, &Object::center), vt::field(objects, &Object::radius)};
  const vt::Frustum frustum = vt::Frustum::look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {vt::radians(90), 1, 2, 200});

  std::vector<std::uint32_t> visible(objects.size());
  if (vt::cull(frustum, spheres, visible).count != 50 || visible[48] != 96 || visible[49] != 99) return false;
  vt::SceneIndex index;
  return index.build(spheres) && vt::cull_unordered(frustum, index, visible).count == 50;
}

}  // namespace

int main(int argc, char** argv) {
  std::string ran;
  for (const vt::Backend backend : vt::backends()) {
    if (!vt::use_backend(backend) || !culls_rightly()) {
      std::printf("wrong result on %s\n", vt::name(backend));
      return 1;
    }
    if (!ran.empty()) ran += ',';
    ran += vt::name(backend);
  }
  std::printf("culled on %s\n", ran.c_str());
  return argc > 1 && ran != argv[1] ? 1 : 0;
}
