#include "backends/cpu.hpp"

namespace vantage {

bool cpu_runs([[maybe_unused]] Backend backend) {
#if defined(__x86_64__)
  // Unlike xsimd's detection before 14.1, this knows when the operating system has AVX switched off.
  __builtin_cpu_init();
  if (backend == Backend::avx2) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  }
  if (backend == Backend::avx512) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl");
  }
#endif
  return true;
}

}  // namespace vantage
