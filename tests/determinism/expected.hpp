// Written by `cmake --build build/release --target update-hashes`. A change here changes users' results.
#pragma once

inline constexpr unsigned long long hash_with_fma = 0x245BE0732CE591E9;
inline constexpr unsigned long long hash_without_fma = 0x15EE7EC86CC2A6A0;
