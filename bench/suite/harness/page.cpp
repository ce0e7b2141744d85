#include "suite/harness/page.hpp"

#include <benchmark/benchmark.h>
#include <algorithm>

#include <fstream>

#include "vantage/cull.hpp"

namespace vantage::bench {
namespace {

report::Machine this_machine() {
#ifdef __clang__
  report::Machine machine{"unknown CPU", __VERSION__, {}};
#else
  report::Machine machine{"unknown CPU", "GCC " __VERSION__, {}};
#endif
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) machine.cpu = line.substr(line.find(": ") + 2);
  }
  for (const auto& cache : benchmark::CPUInfo::Get().caches) {
    if (cache.type != "Instruction") machine.caches.push_back({cache.level, static_cast<std::size_t>(cache.size)});
  }
  return machine;
}

/// Of the first few cameras, the one that comes nearest to seeing a quarter of the scene.
report::SceneView view_of(const scenes::Scene& scene) {
  const Spheres spheres{field(scene.spheres, &scenes::Sphere::center), field(scene.spheres, &scenes::Sphere::radius)};
  const auto seen_by = [&](const scenes::Camera& camera) {
    std::vector<std::uint32_t> visible(scene.spheres.size());
    visible.resize(require(cull(scenes::frustum_of(camera), spheres, visible)));
    return visible;
  };
  const auto cameras = std::span(scene.cameras).first(std::min<std::size_t>(scene.cameras.size(), 16));
  const scenes::Camera& best = *std::ranges::min_element(cameras, {}, [&](const scenes::Camera& camera) {
    return std::abs(std::ssize(seen_by(camera)) - std::ssize(scene.spheres) / 4);
  });
  return {scene, best, seen_by(best)};
}

report::ContenderKind kind_of(const Contender& who) {
  using enum report::ContenderKind;
  if (who.role == Role::vantage) return who.isa == Backend::scalar ? scalar : simd;
  return who.role == Role::floor ? floor : peer;
}

/// The page shows a family of peers, or the floor, by its fastest build.
bool is_shown(const Timing& timing, const Outcome& outcome) {
  if (timing.who->role == Role::vantage) return true;
  for (const Timing& other : outcome.timings) {
    if (other.who->family == timing.who->family && other.ns_per_item < timing.ns_per_item) return false;
  }
  return timing.who->role != Role::yardstick;
}

}  // namespace

report::Report report_of(const std::vector<Outcome>& outcomes, const scenes::Scene* scene) {
  report::Report page{this_machine(), {}, view_of(scene != nullptr ? *scene : scenes::generate_city(20000))};
  for (const Outcome& outcome : outcomes) {
    const Case& of = *outcome.of;
    for (const Timing& timing : outcome.timings) {
      if (!is_shown(timing, outcome)) continue;
      const Contender& who = *timing.who;
      page.rows.push_back({of.call, of.layout, of.size, who.role == Role::vantage ? who.name : who.family, kind_of(who),
                           timing.ns_per_item, timing.error > 0 ? std::optional(timing.error) : std::nullopt,
                           static_cast<double>(outcome.bytes) / static_cast<double>(of.size)});
    }
  }
  return page;
}

}  // namespace vantage::bench
