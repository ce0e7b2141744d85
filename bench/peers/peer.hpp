// What vantage-bench and a module of peers know of each other. Each compiler and instruction set has a module of its
// own, so no inline function of one build can stand in for another's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace vantage::peers {

/// Items `stride` bytes apart from at[0]; as SoA, component c of each from at[c].
struct Array {
  std::byte* at[4];
  std::size_t stride;
};

struct Arguments {
  std::size_t count;
  Array arrays[12];   ///< In the order of the library's own call.
  const void* extra;  ///< Whatever else a case and its loops agree on.
};

/// Does one call's work. A cull returns how many objects are visible.
using Loop = std::size_t (*)(const Arguments&);

struct Entry {
  const char* call;
  const char* layout;
  const char* family;  ///< Whose code it is: "plain", "glm".
  Loop loop;
};

/// Offers loops to vantage-bench. Define one at namespace scope in any source of this folder.
struct Offer {
  Offer(std::initializer_list<Entry>);
};

/// The one function that a module exports. It returns entry `index`, or null past the last.
using EntryAt = const Entry*(std::size_t index);
inline constexpr const char* entry_at_symbol = "vantage_peer_entry";

}  // namespace vantage::peers
