// Written by `cmake --build build/release --target update-hashes`. A change here changes users' results.
#pragma once

inline constexpr unsigned long long hash_with_fma = 0xCC533F045628583E;
inline constexpr unsigned long long hash_without_fma = 0xD93822494022CCD6;
