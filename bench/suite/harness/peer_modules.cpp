// Loads the modules that bench/peers has built.
#include <dlfcn.h>

#include <map>
#include <utility>

#include "suite/case.hpp"

namespace vantage::bench {
namespace {

using Loops = std::map<std::pair<std::string, std::string>, std::vector<PeerLoop>>;

void load(const std::string& path, Loops& loops) {
  const std::size_t start = path.rfind('/') + 1;
  const std::string build = path.substr(start, path.rfind('.') - start);
  // Looking at the name first keeps code for instructions that the CPU lacks from being loaded.
  for (const Backend isa : backends()) {
    void* const module = build.ends_with(name(isa)) ? dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
    if (module == nullptr) continue;
    auto* const entry_at = reinterpret_cast<peers::EntryAt*>(dlsym(module, peers::entry_at_symbol));
    for (std::size_t i = 0; const peers::Entry* entry = entry_at(i); ++i) {
      loops[{entry->call, entry->layout}].push_back({entry->family, entry->family + ("-" + build), isa, entry->loop});
    }
  }
}

}  // namespace

std::vector<PeerLoop> peer_loops(const std::string& call, const std::string& layout) {
  static const Loops loops = [] {
    Loops all;
    for (const char* path : std::initializer_list<const char*>{VANTAGE_PEER_MODULES}) load(path, all);
    return all;
  }();
  const auto found = loops.find({call, layout});
  return found == loops.end() ? std::vector<PeerLoop>() : found->second;
}

}  // namespace vantage::bench
