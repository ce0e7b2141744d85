// Written by `cmake --build build/release --target update-hashes`. A change here changes users' results.
#pragma once

inline constexpr unsigned long long hash_with_fma = 0x157CEF94A5F8C720;
inline constexpr unsigned long long hash_without_fma = 0x03D9641EF8576638;
