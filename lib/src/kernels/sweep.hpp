// Runs a volume's test over many bounds, 64 to a word. A Load is a function that gives the bounds from i on.
// It may declare `any_order` if it gives them as load_unordered_fours does, and `branches` if it is too large to
// repeat.
#pragma once

#include <utility>

#include "kernels/bits.hpp"
#include "kernels/tile.hpp"
#include "simd/fours.hpp"

namespace vantage::VANTAGE_ISA {

template <class Load, class Test, class Solids>
VANTAGE_INLINE unsigned bits_outside(const Test& test, const Solids& solids) {
  const unsigned bits = bits_of(test.outside(solids));
  if constexpr (requires { requires Load::any_order; }) return bits_of_unordered_fours(bits);
  return bits;
}

/// Sets bit i of `outside` if the run's bound i is. The bits after those are unspecified. At least a group lies before
/// `readable`.
///
/// This loop only stores bits. Anything more that waits for them fills the scheduler and halves its speed.
template <class Test, class Against, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE void find_outside(const Against& against, const Load& given_load, Run run,
                                                   std::size_t readable, std::uint64_t* outside) {
  const Test test(against);
  const Load load = given_load;
  auto* to = reinterpret_cast<std::byte*>(outside);
  const auto put = [&](unsigned bits) {
    put_group(to, 0, bits);
    to += sizeof(Group);
  };
  const std::size_t end = run.first + whole_groups(run.count);
  // With no padding to read, the last group overlaps the one before.
  const auto start_of = [last = readable - group_size](std::size_t i) { return i < last ? i : last; };
  if constexpr (has_spare_registers && !requires { Load::branches; }) {
    // Loading a step ahead keeps the test from waiting in the scheduler.
    auto next = load(start_of(run.first));
    for (std::size_t i = run.first; i != end; i += group_size)
      put(bits_outside<Load>(test, std::exchange(next, load(start_of(i + group_size)))));
  } else {
    for (std::size_t i = run.first; i != end; i += group_size)
      put(group_from(start_of(i), [&](std::size_t j) { return bits_outside<Load>(test, load(j)); }));
  }
  if (end > readable) put(unsigned{read<Group>(to -= sizeof(Group))} >> (end - readable));
}

/// Lists each vector's visible bounds as it is tested. At least a vector can be read.
template <class Test, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t list_inside(const Placed& placed, const Load& given_load,
                                                         const Sweep& job) {
  const Test test(placed);
  const Load load = given_load;
  const std::size_t count = job.count;
  std::uint32_t* to = job.indices;
  // The part of a vector comes first, so that there is room to store every vector whole.
  std::size_t step = (count - 1) % width + 1;
  unsigned wanted = all_lanes >> (width - step);
  Int firsts = static_cast<std::int32_t>(job.first_index);
  Int steps = static_cast<std::int32_t>(step);
  for (std::size_t i = 0; i < count; i += step, firsts += steps, step = width, steps = width, wanted = all_lanes)
    to += append_indices(to, ~bits_outside<Load>(test, load(i)) & wanted, firsts);
  return static_cast<std::size_t>(to - job.indices);
}

inline constexpr std::size_t block_words = 64;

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
VANTAGE_NOINLINE inline std::size_t deliver(const Sweep& job, Run run, std::uint64_t* outside, std::size_t seen) {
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
  return seen;
}

/// Does a job through find(run, outside), a block at a time.
template <class Find>
VANTAGE_INLINE std::size_t sweep(const Sweep& job, Find find) {
  std::size_t seen = 0;
  for (std::size_t first = 0; first < job.count;) {
    const Run run = next_run(job.candidates, job.count, first);
    if (run.count == 0) break;
    std::uint64_t outside[block_words];
    find(run, outside);
    seen = deliver(job, run, outside, seen);
    first = run.end();
  }
  return seen;
}

template <template <class> class Test, class Load>
VANTAGE_NOINLINE std::size_t sweep_in_blocks(const Placed& placed, const Load& load, std::size_t readable,
                                             const Sweep& job) {
  return sweep(job, [&](Run run, std::uint64_t* outside) {
    with_shape(placed.volume->shape,
               [&]<class ShapeType>() { find_outside<Test<ShapeType>>(placed, load, run, readable, outside); });
  });
}

template <template <class> class Test, class Load>
VANTAGE_INLINE std::size_t sweep_shape(const Placed& placed, const Load& load, std::size_t readable, const Sweep& job) {
  if constexpr (has_compress) {
    // One pass starts sooner. From about this size, two run faster.
    if (job.indices != nullptr && job.count >= width && job.count <= 512) {
      return with_shape(placed.volume->shape,
                        [&]<class ShapeType>() { return list_inside<Test<ShapeType>>(placed, load, job); });
    }
  }
  return sweep_in_blocks<Test>(placed, load, readable, job);
}

}  // namespace vantage::VANTAGE_ISA
