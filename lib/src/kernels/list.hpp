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
      : next_end_(reinterpret_cast<std::uintptr_t>(out) + sizeof(Int)), base_(index_base(first_index)) {
    next_end_ += sizeof *out * append_indices(out, lanes & ((1U << count) - 1), base_);
    base_ += Int(static_cast<std::int32_t>(count));
  }

  VANTAGE_INLINE std::uint32_t* end() const {
    return reinterpret_cast<std::uint32_t*>(next_end_ - sizeof(Int));  // NOLINT(performance-no-int-to-ptr)
  }

  VANTAGE_INLINE void append(unsigned lanes) {
    if (!spares_a_slow_store(lanes)) next_end_ += sizeof *end() * append_indices(end(), lanes, base_);
    base_ += Int(width);
  }

 private:
  /// When little is visible, the list's end can sit at a page's end for many vectors, and stores across that are slow.
  /// Four lanes seldom cross a page.
  VANTAGE_INLINE bool spares_a_slow_store(unsigned lanes) const {
    if (width == 4 || !VANTAGE_RARELY((next_end_ & (page - sizeof(Int))) == 0)) return false;
    VANTAGE_OPAQUE(lanes);  // Or this could be asked first, and be mispredicted.
    return lanes == 0;
  }

  std::uintptr_t next_end_;  ///< Of the next vector to be stored.
  Int base_;
};

/// For at least a vector of bounds, and only if lists_in_loop.
template <class Test, class Against, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t test_and_list(const Against& against, const Load& given_load,
                                                           const Sweep& job) {
  Test test(against);
  Load load = given_load;
  const std::size_t count = job.count;
  const auto seen_from = [&](std::size_t i) {
    return static_cast<Group>(bits_of(test.judge(load(i)).outside) ^ all_lanes);
  };

  // The part of a vector comes first, so that there is room to store every one whole.
  const std::size_t head = (count - 1) % width + 1;
  // Whatever waits for a test fills the scheduler, so even the bits are put in order this many bounds behind it.
  // A test that can glance only gets short lists, which wait whole.
  constexpr std::size_t lag = can_glance<Test, Load> ? short_list : (has_compress ? 16 : 8) * width;
  // A vector's bits wait at the number of its first bound, less whole lags, so that the loop needs no other counter.
  Group waiting[1 + lag];
  const std::size_t primed = count < head + lag ? count : head + lag;
  for (std::size_t i = 0, next = head; i != primed; i = next, next += width) waiting[i] = seen_from(i);

  Listing listing(job.indices, job.first_index, bits_in_order<Load>(waiting[0]), head);
  Group* ring = waiting + 1;
  VANTAGE_OPAQUE(ring);  // Or GCC would add the 1 in the loop.
  for (std::size_t before = primed - 1; !can_glance<Test, Load> && before != count - 1; before += width) {
    listing.append(bits_in_order<Load>(ring[before % lag]));
    ring[before % lag] = seen_from(before + 1);
  }
  for (std::size_t before = count - 1 - (primed - head); before != count - 1; before += width)
    listing.append(bits_in_order<Load>(ring[before % lag]));
  return static_cast<std::size_t>(listing.end() - job.indices);
}

}  // namespace vantage::VANTAGE_ISA
