// The whole frame of examples/frame, on the generated city and on each scene that --scene names.
#if __has_include(<glm/glm.hpp>)

#include "peers/frame.hpp"

#include "../../../examples/frame/check.hpp"
#include "../../../examples/frame/cull_frame.hpp"
#include "scenes/scene.hpp"
#include "suite/case.hpp"

namespace vantage::bench {
namespace {

glm::vec3 to_glm(const Vec3& v) { return {v.x, v.y, v.z}; }

/// Scenes hold only world boxes, so each becomes an instance of one of 64 meshes, scaled to fit. One in eight casts no
/// shadow.
frame::World world_of(const scenes::Scene& scene) {
  frame::World world;
  for (float size = 1; world.meshes.size() < 64; size += 0.125F)
    world.meshes.push_back({glm::vec3(0), glm::vec3(size)});
  for (const scenes::Box& box : scene.boxes) {
    const auto mesh = static_cast<std::uint32_t>(world.instances.size() * 7 % world.meshes.size());
    const glm::vec3 scale = (to_glm(box.max) - to_glm(box.min)) / world.meshes[mesh].max;
    const std::uint32_t shadows =
        world.instances.size() % 8 != 0 ? frame::casts_sun_shadow | frame::casts_lamp_shadow : 0;
    world.instances.push_back(
        {{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}, to_glm(box.min)}, mesh, frame::drawn | shadows});
  }
  return world;
}

/// Shadows end at the median object's distance from the first camera, and the lamp reaches a tenth of that.
std::vector<frame::Shot> shots_of(const scenes::Scene& scene) {
  std::vector<float> distances;
  distances.reserve(scene.spheres.size());
  for (const scenes::Sphere& sphere : scene.spheres) {
    distances.push_back(glm::distance(to_glm(sphere.center), to_glm(scene.cameras[0].eye)) + sphere.radius);
  }
  const auto median = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, median);
  const float reach = std::max(*median, 1e-6F);

  std::vector<frame::Shot> shots;
  for (const scenes::Camera& camera : scene.cameras) {
    const auto* given = std::get_if<Lens>(&camera.projection);
    const Lens lens = given != nullptr ? *given : Lens{1, 1, reach / 1000, reach * 10};
    const glm::vec3 eye = to_glm(camera.eye);
    const glm::vec3 front = to_glm(camera.front);
    // The plain frame has no infinite far plane.
    shots.push_back({eye,
                     front,
                     to_glm(camera.up),
                     lens.fov_y,
                     lens.aspect,
                     lens.near_z,
                     std::min(lens.far_z, reach * 1000),
                     {0.4F, -1, 0.2F},
                     {reach / 27, reach / 9, reach / 3, reach},
                     eye + front * (reach / 10),
                     reach / 10});
  }
  return shots;
}

struct FrameJob : Workload {
  frame::World world;
  std::vector<frame::Shot> shots;
  frame::DrawLists lists{world};
  frame::FrameCuller culler{world};

  explicit FrameJob(const scenes::Scene& scene) : world(world_of(scene)), shots(shots_of(scene)) {}

  const frame::Shot& shot(std::size_t step) const { return shots[step % shots.size()]; }
  void reset() override { lists.counts = {}; }
  double check(const Contender&, std::size_t step) override {
    if (!agrees_with_plain_frame(world, shot(step), lists)) throw WrongResult("the draw lists are wrong");
    return 0;
  }
};

void add_contenders(Case& to, std::size_t cameras) {
  to.headline = true;
  to.targets = {{"glm", 10}};
  to.cycle = cameras;
  to.add_backends(
      on<FrameJob>([](FrameJob& job, std::size_t step) { require(job.culler.cull(job.shot(step), job.lists)); }));
  for (const PeerLoop& peer : peer_loops("frame", "instances")) {
    to.add_peer(peer, on<FrameJob>([loop = peer.loop](FrameJob& job, std::size_t step) {
                  const peers::Frame whole{job.world, job.shot(step), job.lists};
                  loop({job.world.instances.size(), {}, &whole});
                }));
  }
}

const Registration registration([](Suite& suite) {
  constexpr std::size_t objects = 16384;
  constexpr std::size_t cameras = 16;
  add_contenders(suite.add("frame", "city", objects,
                           [] { return std::make_unique<FrameJob>(scenes::generate_city(objects, cameras)); }),
                 cameras);
  for (const scenes::Scene* scene : suite.scenes) {
    add_contenders(suite.add("frame", "scene-" + scene->name, scene->boxes.size(),
                             [scene] { return std::make_unique<FrameJob>(*scene); }),
                   scene->cameras.size());
  }
});

}  // namespace
}  // namespace vantage::bench

#endif
