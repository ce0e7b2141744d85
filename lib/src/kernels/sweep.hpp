// Does a Sweep: runs a test over many bounds, a block at a time, and turns its bits into the output.
#pragma once

#include "kernels/find.hpp"
#include "kernels/tile.hpp"

namespace vantage::VANTAGE_ISA {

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

/// The candidates of a block in which every bound is one.
struct WholeBlock {
  std::uint64_t words[block_words];

  constexpr WholeBlock() {
    for (std::uint64_t& word : words) word = ~std::uint64_t{0};
  }
};
static constexpr WholeBlock whole_block;

/// Gives the words of a run's candidates that are not outside.
VANTAGE_INLINE auto kept_words(const std::uint64_t* candidates, Run run, Found& found) {
  if (run.count % 64 != 0) found.outside[run.count / 64] |= ~low_bits(run.count % 64);
  return [&found, among = candidates != nullptr ? candidates + run.first / 64 : whole_block.words](std::size_t w) {
    return among[w] & ~found.outside[w];
  };
}

/// Writes a run's part of `words`, and counts the set bits.
template <class WordAt>
VANTAGE_INLINE std::size_t write_words(WordAt word_at, Run run, std::uint64_t* words) {
  std::uint64_t* const to = words + run.first / 64;
  std::size_t seen = 0, w = 0;
  do {
    seen += count_bits(to[w] = word_at(w));
  } while (++w != words_for(run.count));
  return seen;
}

/// Writes a run's part of the output, and returns how many have been seen so far.
VANTAGE_INLINE std::size_t deliver(const Sweep& job, Run run, Found& found, std::size_t seen) {
  const auto kept = kept_words(job.candidates, run, found);
  if (job.indices != nullptr) {
    const std::uint32_t first_index = job.first_index + static_cast<std::uint32_t>(run.first);
    const auto in_place = [&](std::size_t w) -> auto& { return found.outside[w] = kept(w); };
    return seen + list_bits(in_place, run.count, first_index, job.indices + seen);
  }
  if (std::uint64_t* const crossing = job.crossing) {
    for (std::size_t w = 0; w < words_for(run.count); ++w) crossing[run.first / 64 + w] = kept(w) & ~found.inside[w];
  }
  return seen + write_words(kept, run, job.words);
}

/// Writes the words between two runs.
VANTAGE_INLINE void deliver_nothing(const Sweep& job, std::size_t first, std::size_t end) {
  for (std::size_t w = first / 64; w < words_for(end); ++w) {
    job.words[w] = 0;
    if (job.crossing != nullptr) job.crossing[w] = 0;
  }
}

/// Moves the bits of a last group that overlapped the one before, for want of padding to read, to their places.
VANTAGE_INLINE void undo_overlap(const Sweep& job, Run run, std::size_t readable, Found& found) {
  const std::size_t end = run.first + whole_groups(run.count), last = (run.count - 1) / group_size;
  if (end <= readable) return;
  put_group(found.outside, last, group_at(found.outside, last) >> (end - readable));
  if (job.crossing != nullptr) put_group(found.inside, last, group_at(found.inside, last) >> (end - readable));
}

using FindIn = void (*)(const void* finder, Run, Found&);

/// One copy serves every test and loader.
VANTAGE_NOINLINE inline std::size_t sweep_runs(const Sweep& job, std::size_t readable, FindIn find_in,
                                               const void* finder) {
  std::size_t seen = 0;
  for (std::size_t first = 0; first < job.count;) {
    const Run run = next_run(job.candidates, job.count, first);
    if (run.first != first && job.indices == nullptr) deliver_nothing(job, first, run.first);
    if (run.count == 0) break;
    Found found;
    find_in(finder, run, found);
    undo_overlap(job, run, readable, found);
    seen = deliver(job, run, found, seen);
    first = run.end();
  }
  return seen;
}

/// Does a job through find_in(run, found), a block at a time, which reads no bound from `readable` on.
template <class Find>
VANTAGE_INLINE std::size_t sweep(const Sweep& job, std::size_t readable, const Find& find_in) {
  return sweep_runs(
      job, readable, [](const void* finder, Run run, Found& found) { (*static_cast<const Find*>(finder))(run, found); },
      &find_in);
}

/// The same by one test.
template <class Test, Finding Wanted = Finding::outside, class Against, class Load>
VANTAGE_INLINE std::size_t sweep_by(const Against& against, const Load& load, std::size_t readable, const Sweep& job) {
  return sweep(job, readable, [&](Run run, Found& found) { find<Test, Wanted>(against, load, run, readable, found); });
}

/// The same by the test for a volume's shape.
template <template <class> class Test, Finding Wanted = Finding::outside, class Load>
VANTAGE_INLINE std::size_t sweep_in_blocks(const Placed& placed, const Load& load, std::size_t readable,
                                           const Sweep& job) {
  return sweep(job, readable,
               [&](Run run, Found& found) { find_by_shape<Test, Wanted>(placed, load, run, readable, found); });
}

}  // namespace vantage::VANTAGE_ISA
