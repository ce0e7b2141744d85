// Cuts a call's work into pieces for the caller's parallel-for.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>

#include "vantage/parallel.hpp"

namespace vantage {

/// Enough to balance any desktop CPU, and few enough for each to keep a count on the stack.
inline constexpr std::size_t max_pieces = 256;

/// Items 0 to n in equal pieces that start on a multiple of 1024, so that none shares a word of bits or a cache line.
class Pieces {
 public:
  /// `least` items are worth waking a thread for: about ten microseconds.
  Pieces(const ParallelFor& parallel, std::size_t n, std::size_t least) : n_(n), size_(n) {
    if (parallel.run == nullptr || n / 2 < least) return;
    size_ = (std::max(least, n / max_pieces + 1) + 1023) / 1024 * 1024;
    count_ = (n - 1) / size_ + 1;
  }

  std::size_t count() const { return count_; }
  std::size_t first(std::size_t piece) const { return piece * size_; }
  std::size_t size(std::size_t piece) const { return std::min(size_, n_ - first(piece)); }

 private:
  std::size_t n_, size_, count_ = 1;
};

/// work(i) for each i below count, on the caller's threads if there are any and more than one i.
template <class Work>
void run_pieces(const ParallelFor& parallel, std::size_t count, const Work& work) {
  if (parallel.run == nullptr || count <= 1) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  parallel.run(parallel.loop, count,
               Task{[](const void* erased, std::size_t i) { (*static_cast<const Work*>(erased))(i); }, &work});
}

/// The sum of work(i) for each i below count.
template <class Work>
std::size_t sum_of(const ParallelFor& parallel, std::size_t count, const Work& work) {
  std::atomic<std::size_t> sum = 0;
  run_pieces(parallel, count, [&](std::size_t i) { sum.fetch_add(work(i), std::memory_order_relaxed); });
  return sum.load(std::memory_order_relaxed);
}

/// Closes up `count` lists in `out`, where list i has sizes[i] entries from start_of(i), and returns their total size.
template <class StartOf>
std::size_t close_up(std::uint32_t* out, std::size_t count, const std::size_t* sizes, StartOf start_of) {
  std::size_t total = 0;
  for (std::size_t i = 0; i < count; total += sizes[i++]) {
    if (start_of(i) != total) std::memmove(out + total, out + start_of(i), sizes[i] * sizeof *out);
  }
  return total;
}

}  // namespace vantage
