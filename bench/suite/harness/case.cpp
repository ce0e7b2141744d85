#include "suite/case.hpp"

#include "suite/harness/floor.hpp"

namespace vantage::bench {
namespace {

std::vector<void (*)(Suite&)>& registered() {
  static std::vector<void (*)(Suite&)> functions;
  return functions;
}

}  // namespace

std::string Case::name() const { return call + "/" + layout + "/" + std::to_string(size); }

void Case::add_backends(const Run& run) {
  for (const Backend isa : backends()) contenders.push_back({Role::vantage, "vantage", vantage::name(isa), isa, run});
}

void Case::add_yardsticks(const std::string& family, const Run& run) {
  for (const Backend isa : backends()) {
    if (isa != Backend::scalar)
      contenders.push_back({Role::yardstick, family, family + "-" + vantage::name(isa), isa, run});
  }
}

void Case::add_peer(const PeerLoop& peer, Run run) {
  contenders.push_back({Role::peer, peer.family, peer.name, peer.isa, std::move(run)});
}

void Case::add_floor() {
  contenders.push_back({Role::floor, "floor", "floor", Backend::scalar,
                        [](Workload& data, std::size_t) { move_in_turn(data.traffic); }});
  // Beyond the caches, several streams at once move faster than one.
  if (size <= 65536) return;
  contenders.push_back({Role::floor, "floor", "floor-abreast", Backend::scalar,
                        [](Workload& data, std::size_t) { move_abreast(data.traffic); }});
}

Case& Suite::add(std::string call, std::string layout, std::size_t size,
                 std::function<std::unique_ptr<Workload>()> prepare) {
  cases.push_back({std::move(call), std::move(layout), size, std::move(prepare)});
  return cases.back();
}

Registration::Registration(void (*add_cases)(Suite&)) { registered().push_back(add_cases); }

void add_registered_cases(Suite& suite) {
  for (const auto add_cases : registered()) add_cases(suite);
}

}  // namespace vantage::bench
