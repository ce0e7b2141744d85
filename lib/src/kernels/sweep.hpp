// Runs a volume's test over many bounds, 64 to a word.
#pragma once

#include "kernels/bits.hpp"
#include "kernels/tile.hpp"
#include "simd/unordered.hpp"

namespace vantage::VANTAGE_ISA {

template <class Load>
VANTAGE_INLINE unsigned bits_in_order(unsigned bits) {
  if constexpr (requires { requires Load::any_order; }) return bits_of_unordered_fours(bits);
  return bits;
}

/// Sets bit i of `outside` if bound first + i is, for i below `count`. The bits after those are
/// unspecified. load(i) gives the bounds from i on, and at least a vector lies before `readable`.
///
/// This loop only stores bits. Anything more that waits for them fills the scheduler and halves its speed.
template <class Test, class Load>
VANTAGE_INLINE void find_outside(const Test& test, const Load& load, std::size_t first, std::size_t count,
                                 std::size_t readable, std::uint8_t* outside) {
  using Group = std::conditional_t<width == 16, std::uint16_t, std::uint8_t>;
  constexpr std::size_t step = 8 * sizeof(Group);
  const auto bits_from = [&](std::size_t i) { return bits_in_order<Load>(bits_of(test.outside(load(i)))); };
  const auto put = [&](unsigned bits) {
    const auto group = static_cast<Group>(bits);
    std::memcpy(outside, &group, sizeof group);
    outside += sizeof group;
  };
  const std::size_t whole = first + count / step * step;
  for (std::size_t i = first; i != whole; i += step)
    put(width == 4 ? bits_from(i) | bits_from(i + 4) << 4 : bits_from(i));
  if (count % step == 0) return;
  unsigned last = 0;
  for (std::size_t i = whole; i < first + count; i += width) {
    // The last vector overlaps the one before, unless there is padding to read.
    const std::size_t start = i + width <= readable ? i : readable - width;
    last |= bits_from(start) >> (i - start) << (i - whole);
  }
  put(last);
}

VANTAGE_INLINE std::size_t whole_vectors(std::size_t count) { return (count + width - 1) / width * width; }

inline constexpr std::size_t block_words = 32;

/// Bounds to test in one go.
struct Run {
  std::size_t first, count;
};

/// The next block from `first` in which every word has a candidate. It clears the words that it skips.
VANTAGE_INLINE Run next_run(const Sweep& job, std::size_t first) {
  std::size_t end = first + 64 * block_words;
  if (job.candidates != nullptr) {
    for (; first < job.count && job.candidates[first / 64] == 0; first += 64) job.words[first / 64] = 0;
    if (first >= job.count) return {job.count, 0};
    end = first + 64;
    while (end < job.count && end - first < 64 * block_words && job.candidates[end / 64] != 0) end += 64;
  }
  return {first, (end < job.count ? end : job.count) - first};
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

template <class Test, class Against, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t sweep(const Against& against, const Load& given_load, std::size_t readable,
                                                   const Sweep& job) {
  const Test test(against);
  const Load load = given_load;
  std::size_t seen = 0;
  for (std::size_t first = 0; first < job.count;) {
    const Run run = next_run(job, first);
    std::uint64_t outside[block_words];
    find_outside(test, load, run.first, run.count, readable, reinterpret_cast<std::uint8_t*>(outside));
    seen = deliver(job, run, outside, seen);
    first = run.first + run.count;
  }
  return seen;
}

template <template <class> class Test, class Load>
VANTAGE_INLINE std::size_t sweep_shape(const Placed& placed, const Load& load, std::size_t readable, const Sweep& job) {
  return with_shape(placed.volume->shape,
                    [&]<class ShapeType>() { return sweep<Test<ShapeType>>(placed, load, readable, job); });
}

}  // namespace vantage::VANTAGE_ISA
