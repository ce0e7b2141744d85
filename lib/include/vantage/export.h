#pragma once

/* Marks what a shared build exports. Users need no definition: the library exports functions only. */
#if !defined(VANTAGE_BUILDING_SHARED)
#define VANTAGE_API
#elif defined(_WIN32)
#define VANTAGE_API __declspec(dllexport)
#else
#define VANTAGE_API __attribute__((visibility("default")))
#endif
