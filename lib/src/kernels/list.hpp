// Tests bounds and lists the visible in one loop, so that the listing gets the ports that the test leaves idle.
#pragma once

#include "kernels/find.hpp"

namespace vantage::VANTAGE_ISA {

/// Up to this many bounds, the fixed cost of find() and a listing afterwards outweighs what they can save.
inline constexpr std::size_t short_list = has_compress ? 512 : 128;

/// Whether test_and_list can do a job, and faster than find() and a listing afterwards, which can glance and skips
/// empty words.
template <class Test, class Load>
VANTAGE_INLINE bool lists_in_loop(const Sweep& job) {
  constexpr bool at_any_length = !can_glance<Test, Load> && (width > 4 || requires { requires Load::transposes; });
  return job.lists_all_seen() && (at_any_length || job.count <= short_list);
}

/// Appends vectors of indices, each of which follows the one before.
class Listing {
 public:
  /// Starts with the set `lanes` among the first `count`.
  VANTAGE_INLINE Listing(std::uint32_t* out, std::uint32_t first_index, unsigned lanes, std::size_t count)
      : to_(out), firsts_(static_cast<std::int32_t>(first_index)) {
    to_ += append_indices(to_, lanes & ((1U << count) - 1), firsts_);
    firsts_ += Int(static_cast<std::int32_t>(count));
  }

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
  Int firsts_;
};

/// For at least a vector of bounds, and only if lists_in_loop.
template <class Test, class Against, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t test_and_list(const Against& against, const Load& given_load,
                                                           const Sweep& job) {
  Test test(against);
  Load load = given_load;
  const std::size_t count = job.count;
  const auto outside_from = [&](std::size_t i) { return bits_of(test.judge(load(i)).outside); };
  const auto visible = [](unsigned outside) { return bits_in_order<Load>(outside) ^ all_lanes; };

  // The part of a vector comes first, so that there is room to store every one whole.
  const std::size_t head = (count - 1) % width + 1;
  // Whatever waits for a test fills the scheduler, so even the bits are put in order some vectors behind it.
  // A test that can glance only gets short lists, which wait whole.
  constexpr std::size_t lag = can_glance<Test, Load> ? short_list / width : has_compress ? 16 : 8;
  Group outside[1 + lag];
  std::size_t i = 0, tested = 0;
  for (std::size_t next = head; i != count && tested != 1 + lag; i = next, next += width)
    outside[tested++] = static_cast<Group>(outside_from(i));

  Listing listing(job.indices, job.first_index, visible(outside[0]), head);
  Group* const waiting = outside + 1;
  std::size_t slot = 0;
  for (; !can_glance<Test, Load> && i != count; i += width, slot = (slot + 1) % lag) {
    listing.append(visible(waiting[slot]));
    waiting[slot] = static_cast<Group>(outside_from(i));
  }
  for (std::size_t left = 0; left != tested - 1; ++left) listing.append(visible(waiting[(slot + left) % lag]));
  return static_cast<std::size_t>(listing.end() - job.indices);
}

}  // namespace vantage::VANTAGE_ISA
