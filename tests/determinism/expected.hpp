// Written by `cmake --build build/release --target update-hashes`. A change here changes users' results.
#pragma once

inline constexpr unsigned long long hash_with_fma = 0x1BCA772601408684;
inline constexpr unsigned long long hash_without_fma = 0xEAF96BB5B3996260;
