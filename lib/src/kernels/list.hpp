// Tests bounds and lists the visible in one loop, so that the listing gets the ports that the test leaves idle.
#pragma once

#include "kernels/find.hpp"

namespace vantage::VANTAGE_ISA {

/// Up to this many bounds, each group is best listed as soon as it is tested.
inline constexpr std::size_t short_list = has_compress ? 512 : 128;

/// Whether that is faster than find() and a listing afterwards, which can glance and skips empty words. On eight lanes
/// SoA spheres gain only when they wait for memory.
template <class Test, class Load>
VANTAGE_INLINE bool lists_in_loop(const Load& load, std::size_t count) {
  if constexpr (can_glance<Test, Load>) {
    return count <= short_list;
  } else if constexpr (has_compress || requires { requires Load::transposes; }) {
    return true;
  } else {
    return count <= short_list || (width > 4 && load.uncached);
  }
}

/// With no branch, which Clang would make of a conditional.
VANTAGE_INLINE std::uint32_t* either(bool condition, std::uint32_t* yes, std::uint32_t* no) {
  std::uintptr_t mask = -std::uintptr_t{condition};
  VANTAGE_OPAQUE(mask);
  const auto address = [](std::uint32_t* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
  return reinterpret_cast<std::uint32_t*>(address(no) + ((address(yes) - address(no)) & mask));  // NOLINT(*-int-to-ptr)
}

/// Appends groups of indices, each of which follows the one before.
class Listing {
 public:
  VANTAGE_INLINE explicit Listing(std::uint32_t* out) : to_(out) {}

  VANTAGE_INLINE void go_to(std::size_t index) { firsts_ = static_cast<std::int32_t>(index); }
  VANTAGE_INLINE std::uint32_t* end() const { return to_; }

  /// A vector with nothing to list is stored at `spare`, if that is set. Four lanes seldom cross a page.
  VANTAGE_INLINE void append(unsigned bits, std::uint32_t* spare = nullptr) {
    VANTAGE_UNROLL
    for (std::size_t i = 0; i < group_size; i += width, firsts_ += Int(width)) {
      const unsigned lanes = bits >> i & all_lanes;
      to_ += append_indices(spare != nullptr && width > 4 ? either(lanes == 0, spare, to_) : to_, lanes, firsts_);
    }
  }

 private:
  std::uint32_t* to_;
  Int firsts_ = 0;
};

/// For at least a group of bounds.
template <class Test, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t test_and_list(const Placed& placed, const Load& given_load,
                                                           const Sweep& job) {
  Test test(placed);
  Load load = given_load;
  const std::size_t count = job.count, first_index = job.first_index;
  const auto visible_from = [&](std::size_t first) {
    const auto bits_at = [&](std::size_t i) {
      return GroupBits{bits_in_order<Load>(test.judge(load(i)).outside), 0, 0};
    };
    return static_cast<Group>(~group_bits<!can_glance<Test, Load>>(first, bits_at).outside);
  };

  // The part of a group comes first, so that there is room to store every vector whole.
  const std::size_t head = (count - 1) % group_size + 1;
  const std::size_t at_once = can_glance<Test, Load> || count <= short_list ? count : head;
  Listing listing(job.indices);
  unsigned wanted = (1U << head) - 1;
  for (std::size_t i = 0, next = head; i != at_once; i = next, next += group_size, wanted = ~0U) {
    listing.go_to(first_index + i);
    listing.append(visible_from(i) & wanted);
  }
  if (at_once != count) {
    // A listing that waits for its own test fills the scheduler, so it follows some groups behind.
    constexpr std::size_t lag = has_compress ? 16 : 8;
    Group waiting[lag] = {};
    // When little is visible, the list's end can sit at a page's end for many groups, and stores across that are slow.
    alignas(Int) std::uint32_t spare[width];
    std::size_t slot = 0;
    listing.go_to(first_index + head - lag * group_size);
    for (std::size_t i = head; i != count; i += group_size, slot = (slot + 1) % lag) {
      listing.append(waiting[slot], spare);
      waiting[slot] = visible_from(i);
    }
    for (std::size_t left = 0; left < lag; ++left) listing.append(waiting[(slot + left) % lag], spare);
  }
  return static_cast<std::size_t>(listing.end() - job.indices);
}

}  // namespace vantage::VANTAGE_ISA
