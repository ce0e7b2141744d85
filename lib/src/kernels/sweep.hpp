// Does a Sweep: runs a test over many bounds, a block at a time, and turns its bits into the output.
#pragma once

#include "kernels/find.hpp"
#include "kernels/tile.hpp"

namespace vantage::VANTAGE_ISA {

/// Up to this many bounds, each group is best listed as soon as it is tested.
inline constexpr std::size_t short_list = has_compress ? 512 : 128;

/// Tests and lists in one loop, for at least a group of bounds, and at most a short list unless `Long`.
template <class Test, bool Long, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t list_inside(const Placed& placed, const Load& given_load,
                                                         const Sweep& job) {
  const Test test(placed);
  const Load load = given_load;
  const std::size_t count = job.count;
  std::uint32_t* to = job.indices;
  const auto visible_from = [&](std::size_t first) {
    const auto bits_at = [&](std::size_t i) {
      return GroupBits{bits_in_order<Load>(test.judge(load(i)).outside), 0, 0};
    };
    return static_cast<Group>(~group_bits(first, bits_at).outside);
  };
  Int firsts = static_cast<std::int32_t>(job.first_index);
  const auto list = [&](unsigned bits) {
    VANTAGE_UNROLL
    for (std::size_t i = 0; i < group_size; i += width, firsts += Int(width))
      to += append_indices(to, bits >> i & all_lanes, firsts);
  };
  // The part of a group comes first, so that there is room to store every vector whole.
  const std::size_t head = (count - 1) % group_size + 1;
  unsigned wanted = (1U << head) - 1;
  Int after = static_cast<std::int32_t>(job.first_index + head);
  const std::size_t at_once = Long && count > short_list ? head : count;
  for (std::size_t i = 0, next = head; i != at_once;
       i = next, next += group_size, wanted = ~0U, after += Int(group_size)) {
    list(visible_from(i) & wanted);
    firsts = after;
  }
  if (at_once != count) {
    // A listing that waits for its own test fills the scheduler, so it follows some groups behind.
    constexpr std::size_t lag = has_compress ? 16 : 8;
    Group waiting[lag] = {};
    firsts -= Int(lag * group_size);
    std::size_t slot = 0;
    for (std::size_t i = head; i != count; i += group_size, slot = (slot + 1) % lag) {
      list(waiting[slot]);
      waiting[slot] = visible_from(i);
    }
    for (std::size_t left = 0; left < lag; ++left) list(waiting[(slot + left) % lag]);
  }
  return static_cast<std::size_t>(to - job.indices);
}

/// The next block from `first` in which every word has a candidate, or an empty one at `count`.
VANTAGE_INLINE Run next_run(const std::uint64_t* candidates, std::size_t count, std::size_t first) {
  std::size_t end = first + 64 * block_words;
  if (candidates != nullptr) {
    while (first < count && candidates[first / 64] == 0) first += 64;
    if (first >= count) return {count, 0};
    end = first + 64;
    while (end < count && end - first < 64 * block_words && candidates[end / 64] != 0) end += 64;
  }
  return {first, (end < count ? end : count) - first};
}

/// Writes a run's part of the output, and returns how many have been seen so far.
VANTAGE_NOINLINE inline std::size_t deliver(const Sweep& job, Run run, Found& found, std::size_t seen) {
  std::uint64_t* outside = found.outside;
  const std::size_t words = words_for(run.count);
  if (run.count % 64 != 0) outside[words - 1] |= ~low_bits(run.count % 64);
  if (job.indices != nullptr) {
    const std::uint32_t first_index = job.first_index + static_cast<std::uint32_t>(run.first);
    return seen + list_bits([&](std::size_t w) { return ~outside[w]; }, run.count, first_index, job.indices + seen);
  }
  std::uint64_t* to = job.words + run.first / 64;
  const std::uint64_t* candidates = job.candidates;
  for (std::size_t w = 0; w < words; ++w) {
    to[w] = candidates != nullptr ? candidates[run.first / 64 + w] & ~outside[w] : ~outside[w];
    seen += count_bits(to[w]);
  }
  if (job.crossing == nullptr) return seen;
  for (std::size_t w = 0; w < words; ++w) job.crossing[run.first / 64 + w] = to[w] & ~found.inside[w];
  return seen;
}

/// Does a job through find_in(run, found), a block at a time.
template <class Find>
VANTAGE_INLINE std::size_t sweep(const Sweep& job, Find find_in) {
  std::size_t seen = 0;
  for (std::size_t first = 0; first < job.count;) {
    const Run run = next_run(job.candidates, job.count, first);
    if (run.count == 0) break;
    Found found;
    find_in(run, found);
    seen = deliver(job, run, found, seen);
    first = run.end();
  }
  return seen;
}

template <template <class> class Test, Finding Wanted = Finding::outside, class Load>
VANTAGE_NOINLINE std::size_t sweep_in_blocks(const Placed& placed, const Load& load, std::size_t readable,
                                             const Sweep& job) {
  return sweep(job, [&](Run run, Found& found) {
    with_shape(placed.volume->shape,
               [&]<class ShapeType>() { find<Test<ShapeType>, Wanted>(placed, load, run, readable, found); });
  });
}

template <template <class> class Test, class Load>
VANTAGE_INLINE std::size_t sweep_plainly(const Placed& placed, const Load& load, std::size_t readable,
                                         const Sweep& job) {
  constexpr bool balls = std::is_same_v<decltype(load(0)), Balls>;
  if (job.indices != nullptr && (balls || job.count <= short_list) && placed.volume->shape == Shape::pyramid)
    return list_inside<Test<Pyramid>, balls>(placed, load, job);
  return sweep_in_blocks<Test>(placed, load, readable, job);
}

}  // namespace vantage::VANTAGE_ISA
