// Lists the back ends and keeps the one in use. Everything is constant-initialised, so calls work before main.
#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <iterator>

#include "backends/cpu.hpp"
#include "backends/kernels.hpp"

// A namespace cannot be a template's argument.
#define VANTAGE_DECLARE_BACKEND(isa, lanes)                                                                         \
  namespace isa {                                                                                                   \
  extern const CameraKernels camera_kernels;                                                                        \
  extern const OrientationKernels orientation_kernels;                                                              \
  extern const TransformKernels transform_kernels;                                                                  \
  extern const FrustumKernels frustum_kernels;                                                                      \
  extern const CullKernels cull_kernels;                                                                            \
  extern const IndexKernels index_kernels;                                                                          \
  constexpr Kernels all{Backend::isa,     lanes,         &camera_kernels, &orientation_kernels, &transform_kernels, \
                        &frustum_kernels, &cull_kernels, &index_kernels};                                           \
  }

namespace vantage {

VANTAGE_DECLARE_BACKEND(scalar, 1)
#if defined(VANTAGE_HAS_SSE2)
VANTAGE_DECLARE_BACKEND(sse2, 4)
#endif
#if defined(VANTAGE_HAS_AVX2)
VANTAGE_DECLARE_BACKEND(avx2, 8)
#endif
#if defined(VANTAGE_HAS_AVX512)
VANTAGE_DECLARE_BACKEND(avx512, 16)
#endif
#if defined(VANTAGE_HAS_NEON)
VANTAGE_DECLARE_BACKEND(neon, 4)
#endif
#if defined(VANTAGE_HAS_WASM)
VANTAGE_DECLARE_BACKEND(wasm, 4)
#endif

namespace {

/// Each needs all that the one before it needs, so those that a CPU runs are a prefix.
constexpr const Kernels* built[] = {
    &scalar::all,
#if defined(VANTAGE_HAS_SSE2)
    &sse2::all,
#endif
#if defined(VANTAGE_HAS_AVX2)
    &avx2::all,
#endif
#if defined(VANTAGE_HAS_AVX512)
    &avx512::all,
#endif
#if defined(VANTAGE_HAS_NEON)
    &neon::all,
#endif
#if defined(VANTAGE_HAS_WASM)
    &wasm::all,
#endif
};

constexpr auto built_ids = [] {
  std::array<Backend, std::size(built)> ids{};
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = built[i]->backend;
  return ids;
}();

}  // namespace

constinit std::atomic<const Kernels*> kernels_in_use{nullptr};

const Kernels& choose_default_kernels() {
  const std::span<const Backend> usable = backends();
  const char* wanted = std::getenv("VANTAGE_BACKEND");
  const Kernels* chosen = built[usable.size() - 1];
  for (std::size_t i = 0; wanted != nullptr && i < usable.size(); ++i) {
    if (std::strcmp(wanted, name(usable[i])) == 0) chosen = built[i];
  }
  // Another thread may have called use_backend meanwhile.
  const Kernels* earlier = nullptr;
  return kernels_in_use.compare_exchange_strong(earlier, chosen, std::memory_order_relaxed) ? *chosen : *earlier;
}

std::span<const Backend> backends() {
  std::size_t count = 1;
  while (count < built_ids.size() && cpu_runs(built_ids[count])) ++count;
  return {built_ids.data(), count};
}

Backend backend() { return kernels().backend; }

Result use_backend(Backend wanted) {
  const std::span<const Backend> usable = backends();
  for (std::size_t i = 0; i < usable.size(); ++i) {
    if (usable[i] != wanted) continue;
    kernels_in_use.store(built[i], std::memory_order_relaxed);
    return {};
  }
  return {Error::unsupported, 0, "backend: not one that this build has and this CPU runs"};
}

const char* name(Backend backend) {
  constexpr const char* names[] = {"scalar", "sse2", "avx2", "avx512", "neon", "wasm"};
  const auto index = static_cast<std::size_t>(backend);
  return index < std::size(names) ? names[index] : "unknown";
}

}  // namespace vantage
