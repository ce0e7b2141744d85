// Written by `cmake --build build/release --target update-hashes`. A change here changes users' results.
#pragma once

inline constexpr unsigned long long hash_with_fma = 0x09D1111C36ED3563;
inline constexpr unsigned long long hash_without_fma = 0xA6C59C7AEF4C11E1;
