// Four benchmarks that a busy machine disturbs in different ways. TRANSFORM_PASSES sets the work of one of them.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace {

std::vector<std::uint32_t> shuffled(std::size_t count) {
  std::vector<std::uint32_t> values(count);
  std::iota(values.begin(), values.end(), 0U);
  std::shuffle(values.begin(), values.end(), std::mt19937(1));
  return values;
}

// Bound by arithmetic throughput, like a SIMD kernel.
void transform(benchmark::State& state) {
  // Volatile, so that the builds differ in their work and not in their code.
  static const volatile int passes = TRANSFORM_PASSES;
  std::vector<float> values(2048, 1.0F);
  for ([[maybe_unused]] auto _ : state) {
    for (int pass = 0; pass < passes; ++pass) {
      for (float& value : values) value = value * 0.5F + 1.0F;
      benchmark::DoNotOptimize(values.data());
      benchmark::ClobberMemory();
    }
  }
}

// Bound by latency.
void hash(benchmark::State& state) {
  const auto values = shuffled(4096);
  std::uint64_t digest = 0;
  for ([[maybe_unused]] auto _ : state) {
    for (const std::uint32_t value : values) digest = (digest ^ value) * 0x100000001b3;
    benchmark::DoNotOptimize(digest);
  }
}

// Bound by branches and the allocator.
void sort(benchmark::State& state) {
  const auto values = shuffled(4096);
  for ([[maybe_unused]] auto _ : state) {
    auto copy = values;
    std::sort(copy.begin(), copy.end());
    benchmark::DoNotOptimize(copy.data());
  }
}

// Bound by the caches.
void gather(benchmark::State& state) {
  const auto indices = shuffled(65536);
  for ([[maybe_unused]] auto _ : state) {
    std::uint32_t sum = 0;
    for (const std::uint32_t index : indices) sum += indices[index];
    benchmark::DoNotOptimize(sum);
  }
}

BENCHMARK(transform);
BENCHMARK(hash);
BENCHMARK(sort);
BENCHMARK(gather);

}  // namespace

BENCHMARK_MAIN();
