// Written by `cmake --build build/release --target update-hashes`. A change here changes users' results.
#pragma once

inline constexpr unsigned long long hash_with_fma = 0x0905F083921951F5;
inline constexpr unsigned long long hash_without_fma = 0x273CE96021DCF215;
