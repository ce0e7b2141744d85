// What the three x86 instruction sets share.
#pragma once

#include <immintrin.h>

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE void store_low(void* to, Quad value) { _mm_storel_pi(static_cast<__m64*>(to), value); }
VANTAGE_INLINE void store_high(void* to, Quad value) { _mm_storeh_pi(static_cast<__m64*>(to), value); }

}  // namespace vantage::VANTAGE_ISA
