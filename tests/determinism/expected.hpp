// Written by `cmake --build build/release --target update-hashes`. A change here changes users' results.
#pragma once

inline constexpr unsigned long long hash_with_fma = 0x37BB65D3EEE7EEE9;
inline constexpr unsigned long long hash_without_fma = 0x24591AD721A343BE;
