// Baseline code may use this too: it is the same for every instruction set.
#pragma once

#include "data/compiler.hpp"

#if !defined(__GNUC__) && defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace vantage {

/// Asks for the cache line of an address, which need not be valid.
VANTAGE_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) && !defined(__wasm__)
  __builtin_prefetch(address);
#elif defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace vantage
