// Tests bounds and lists the visible in one loop, so that the listing gets the ports that the test leaves idle.
#pragma once

#include "kernels/find.hpp"

namespace vantage::VANTAGE_ISA {

/// Up to this many bounds, each vector is best listed as soon as it is tested.
inline constexpr std::size_t short_list = has_compress ? 512 : 128;

/// Whether that is faster than find() and a listing afterwards, which can glance and skips empty words.
template <class Test, class Load>
VANTAGE_INLINE bool lists_in_loop(std::size_t count) {
  return count <= short_list || (!can_glance<Test, Load> && (width > 4 || requires { requires Load::transposes; }));
}

/// Appends vectors of indices, each of which follows the one before.
class Listing {
 public:
  VANTAGE_INLINE explicit Listing(std::uint32_t* out) : to_(out) {}

  VANTAGE_INLINE void go_to(std::size_t index) { firsts_ = static_cast<std::int32_t>(index); }
  VANTAGE_INLINE std::uint32_t* end() const { return to_; }

  VANTAGE_INLINE void append(unsigned lanes) {
    const Int firsts = std::exchange(firsts_, firsts_ + Int(width));
    // When little is visible, the list's end can sit at a page's end for many vectors, and stores across that are slow.
    // Four lanes seldom cross a page.
    if (width > 4 && VANTAGE_RARELY(ends_a_page())) {
      VANTAGE_OPAQUE(lanes);  // Or this could be asked first, and be mispredicted.
      if (lanes == 0) return;
    }
    to_ += append_indices(to_, lanes, firsts);
  }

 private:
  VANTAGE_INLINE bool ends_a_page() const {
    return ((reinterpret_cast<std::uintptr_t>(to_) + sizeof(Int)) & (page - sizeof(Int))) == 0;
  }

  std::uint32_t* to_;
  Int firsts_ = 0;
};

/// For at least a vector of bounds.
template <class Test, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t test_and_list(const Placed& placed, const Load& given_load,
                                                           const Sweep& job) {
  Test test(placed);
  Load load = given_load;
  const std::size_t count = job.count, first_index = job.first_index;
  const auto outside_from = [&](std::size_t i) { return bits_of(test.judge(load(i)).outside); };
  const auto visible = [](unsigned outside) { return bits_in_order<Load>(outside) ^ all_lanes; };

  // The part of a vector comes first, so that there is room to store every one whole.
  const std::size_t head = (count - 1) % width + 1;
  const std::size_t at_once = can_glance<Test, Load> || count <= short_list ? count : head;
  Listing listing(job.indices);
  unsigned wanted = (1U << head) - 1;
  for (std::size_t i = 0, next = head; i != at_once; i = next, next += width, wanted = ~0U) {
    listing.go_to(first_index + i);
    listing.append(visible(outside_from(i)) & wanted);
  }
  if (at_once != count) {
    // Whatever waits for a test fills the scheduler, so even the bits are put in order some vectors behind it.
    constexpr std::size_t lag = has_compress ? 16 : 8;
    Group waiting[lag];
    for (Group& none_visible : waiting) none_visible = all_lanes;
    std::size_t slot = 0;
    listing.go_to(first_index + head - lag * width);
    for (std::size_t i = head; i != count; i += width, slot = (slot + 1) % lag) {
      listing.append(visible(waiting[slot]));
      waiting[slot] = static_cast<Group>(outside_from(i));
    }
    for (std::size_t left = 0; left < lag; ++left) listing.append(visible(waiting[(slot + left) % lag]));
  }
  return static_cast<std::size_t>(listing.end() - job.indices);
}

}  // namespace vantage::VANTAGE_ISA
