#pragma once

// Vectors stay in registers only if every call around them is inlined and every loop over components is unrolled.
// VANTAGE_OPAQUE hides how an integer or a pointer was computed. VANTAGE_RARELY moves a branch out of its loop, where
// GCC would leave an [[unlikely]] one in it to be jumped over.
#if defined(_MSC_VER) && !defined(__clang__)
#define VANTAGE_INLINE __forceinline
#define VANTAGE_FLATTEN
#define VANTAGE_NOINLINE __declspec(noinline)
#define VANTAGE_UNROLL
#define VANTAGE_OPAQUE(variable)
#define VANTAGE_RARELY(condition) (condition)
#else
#define VANTAGE_INLINE inline __attribute__((always_inline))
#define VANTAGE_FLATTEN __attribute__((flatten))
#define VANTAGE_NOINLINE __attribute__((noinline))
#define VANTAGE_UNROLL _Pragma("GCC unroll 16")
#define VANTAGE_OPAQUE(variable) asm("" : "+r"(variable))
#define VANTAGE_RARELY(condition) __builtin_expect_with_probability(condition, true, 0.001)
#endif
