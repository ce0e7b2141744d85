#include <vector>

#include "peers/peer.hpp"

namespace vantage::peers {
namespace {

std::vector<Entry>& entries() {
  static std::vector<Entry> all;
  return all;
}

}  // namespace

Offer::Offer(std::initializer_list<Entry> offered) { entries().insert(entries().end(), offered); }

extern "C" [[gnu::visibility("default")]] const Entry* vantage_peer_entry(std::size_t index) {
  return index < entries().size() ? &entries()[index] : nullptr;
}

}  // namespace vantage::peers
