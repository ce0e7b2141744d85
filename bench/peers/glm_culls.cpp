// Culls as most engines write them: one object at a time, leaving at the first plane that it lies outside.
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

#include "peers/cull.hpp"

namespace vantage::peers {
namespace {

struct Box {
  glm::vec3 min, max;
};

/// test_object(i, test) calls test with the centre, and a function that gives the object's reach along a unit vector.
template <class TestObject>
std::size_t early_out(const Arguments& a, TestObject test_object) {
  const Cull& cull = *static_cast<const Cull*>(a.extra);
  const Camera camera = *cull.cameras;
  auto* __restrict visible = static_cast<std::uint32_t*>(cull.output);
  const std::size_t n = a.count;
  std::size_t count = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const bool touches = test_object(i, [&](glm::vec3 center, auto reach) {
      for (const auto& plane : camera.planes) {
        const glm::vec3 normal(plane[0], plane[1], plane[2]);
        if (glm::dot(normal, center) + plane[3] < -reach(normal)) return false;
      }
      return true;
    });
    if (touches) visible[count++] = static_cast<std::uint32_t>(i);
  }
  return count;
}

std::size_t spheres(const Arguments& a) {
  return early_out(a, [all = reinterpret_cast<const glm::vec4*>(a.arrays[0].at[0])](std::size_t i, auto test) {
    return test(glm::vec3(all[i]), [&](glm::vec3) { return all[i].w; });
  });
}

std::size_t boxes(const Arguments& a) {
  return early_out(a, [all = reinterpret_cast<const Box*>(a.arrays[0].at[0])](std::size_t i, auto test) {
    const glm::vec3 center = 0.5F * (all[i].min + all[i].max), half = all[i].max - center;
    return test(center, [&](glm::vec3 normal) { return glm::dot(glm::abs(normal), half); });
  });
}

std::size_t transformed_boxes(const Arguments& a) {
  const auto* matrices = reinterpret_cast<const glm::mat4*>(static_cast<const Cull*>(a.extra)->matrices);
  return early_out(a, [=, all = reinterpret_cast<const Box*>(a.arrays[0].at[0])](std::size_t i, auto test) {
    const glm::mat4& m = matrices[i];
    const glm::vec3 center = 0.5F * (all[i].min + all[i].max), half = all[i].max - center;
    return test(glm::vec3(m * glm::vec4(center, 1)),
                [&](glm::vec3 normal) { return glm::dot(glm::abs(normal * glm::mat3(m)), half); });
  });
}

const Offer offer{
    {"cull_spheres", "packed", "glm", spheres},
    {"cull_boxes", "packed", "glm", boxes},
    {"cull_boxes-transformed", "packed", "glm", transformed_boxes},
};

}  // namespace
}  // namespace vantage::peers
