#include "backends/cpu.hpp"

#if defined(__x86_64__) || defined(_M_X64)

#include <atomic>
#include <cstdint>

#if defined(_MSC_VER)
#include <intrin.h>
#else
#include <cpuid.h>
#endif

namespace vantage {
namespace {

struct Registers {
  std::uint32_t eax, ebx, ecx, edx;
};

Registers cpuid(int leaf) {
#if defined(_MSC_VER)
  int values[4];
  __cpuidex(values, leaf, 0);
  return {std::uint32_t(values[0]), std::uint32_t(values[1]), std::uint32_t(values[2]), std::uint32_t(values[3])};
#else
  Registers values{};
  __cpuid_count(leaf, 0, values.eax, values.ebx, values.ecx, values.edx);
  return values;
#endif
}

/// The registers that the operating system saves (XCR0). Faults unless the CPU reports OSXSAVE.
std::uint32_t saved_state() {
#if defined(_MSC_VER) && !defined(__clang__)
  return static_cast<std::uint32_t>(_xgetbv(0));
#else
  std::uint32_t low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
#endif
}

Backend detect_widest() {
  constexpr std::uint32_t fma = 1U << 12, popcnt = 1U << 23, osxsave = 1U << 27, avx = 1U << 28;
  constexpr std::uint32_t bmi = 1U << 3, avx2 = 1U << 5, bmi2 = 1U << 8;
  constexpr std::uint32_t f = 1U << 16, dq = 1U << 17, cd = 1U << 28, bw = 1U << 30, vl = 1U << 31;
  constexpr std::uint32_t ymm_state = 0x06, zmm_state = 0xE0;
  const auto has = [](std::uint32_t bits, std::uint32_t wanted) { return (bits & wanted) == wanted; };

  if (cpuid(0).eax < 7 || !has(cpuid(1).ecx, fma | popcnt | osxsave | avx)) return Backend::sse2;
  const std::uint32_t features = cpuid(7).ebx;
  const std::uint32_t state = saved_state();
  if (!has(features, bmi | avx2 | bmi2) || !has(state, ymm_state)) return Backend::sse2;
  return has(features, f | dq | cd | bw | vl) && has(state, zmm_state) ? Backend::avx512 : Backend::avx2;
}

/// Kept, because a virtual machine takes microseconds over each cpuid. Scalar until it is known.
constinit std::atomic<Backend> widest{Backend::scalar};

}  // namespace

bool cpu_runs(Backend backend) {
  if (widest.load(std::memory_order_relaxed) == Backend::scalar)
    widest.store(detect_widest(), std::memory_order_relaxed);
  return backend <= widest.load(std::memory_order_relaxed);
}

}  // namespace vantage

#else

// Every AArch64 CPU has NEON, and an engine without SIMD does not load the WebAssembly module at all.
bool vantage::cpu_runs(Backend) { return true; }

#endif
