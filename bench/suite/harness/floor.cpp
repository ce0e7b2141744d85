#include "suite/harness/floor.hpp"

#include <algorithm>
#include <cstdint>

namespace vantage::bench {
namespace {

constexpr std::size_t line = 64;

using Word [[gnu::may_alias]] = std::uint32_t;
using Vector16 [[gnu::vector_size(16), gnu::may_alias]] = std::uint32_t;
using Vector32 [[gnu::vector_size(32), gnu::may_alias]] = std::uint32_t;
using Vector64 [[gnu::vector_size(64), gnu::may_alias]] = std::uint32_t;

/// Volatile, so that each load and store happens although nothing depends on it.
template <Region::Use Use, class Unit>
[[gnu::always_inline]] inline void touch(std::byte* at) {
  volatile Unit* unit = reinterpret_cast<Unit*>(at);
  Unit value{};
  if constexpr (Use != Region::Use::write) value = *unit;
  if constexpr (Use != Region::Use::read) *unit = value;
}

template <Region::Use Use, class Vector>
[[gnu::always_inline]] inline void move_bytes(std::byte* at, std::byte* end) {
  constexpr std::ptrdiff_t width = sizeof(Vector);
  for (; at < end && reinterpret_cast<std::uintptr_t>(at) % width != 0; at += 4) touch<Use, Word>(at);
#pragma GCC unroll 4
  for (; end - at >= width; at += width) touch<Use, Vector>(at);
  for (; at < end; at += 4) touch<Use, Word>(at);
}

/// Of items with gaps between them, a word in each cache line.
template <Region::Use Use>
[[gnu::always_inline]] inline void move_items(std::byte* at, std::byte* end, std::size_t bytes, std::size_t stride) {
  if (bytes <= line) {
#pragma GCC unroll 4
    for (; at < end; at += stride) {
      touch<Use, Word>(at);
      touch<Use, Word>(at + bytes - 4);
    }
  }
  for (; at < end; at += stride) {
    for (std::size_t offset = 0; offset < bytes; offset += line) touch<Use, Word>(at + offset);
    touch<Use, Word>(at + bytes - 4);
  }
}

template <Region::Use Use, class Vector>
[[gnu::always_inline]] inline void move_piece(const Region& region, std::size_t begin, std::size_t end) {
  auto* const first = static_cast<std::byte*>(region.first);
  if (region.bytes != region.stride) {
    return move_items<Use>(first + begin * region.stride, first + end * region.stride, region.bytes, region.stride);
  }
  // Pieces meet at the ends of cache lines, so that only a region's own ends go word by word.
  const auto cut = [&](std::size_t item) {
    std::byte* at = first + item * region.stride;
    return item == region.count ? at : std::max(first, at - reinterpret_cast<std::uintptr_t>(at) % line);
  };
  move_bytes<Use, Vector>(cut(begin), cut(end));
}

/// Each region in 2^shift pieces.
template <class Vector>
[[gnu::always_inline]] inline void move_with(std::span<const Region> regions, unsigned shift) {
  using enum Region::Use;
  for (std::size_t piece = 0; piece < std::size_t{1} << shift; ++piece) {
    for (const Region& region : regions) {
      const std::size_t begin = piece * region.count >> shift, end = (piece + 1) * region.count >> shift;
      if (region.use == read) move_piece<read, Vector>(region, begin, end);
      if (region.use == write) move_piece<write, Vector>(region, begin, end);
      if (region.use == update) move_piece<update, Vector>(region, begin, end);
    }
  }
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void move_avx2(std::span<const Region> regions, unsigned shift) {
  move_with<Vector32>(regions, shift);
}
[[gnu::target("avx512f")]] void move_avx512(std::span<const Region> regions, unsigned shift) {
  move_with<Vector64>(regions, shift);
}
#endif

void move(std::span<const Region> regions, unsigned shift) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return move_avx512(regions, shift);
  if (__builtin_cpu_supports("avx2")) return move_avx2(regions, shift);
#endif
  move_with<Vector16>(regions, shift);
}

}  // namespace

void move_in_turn(std::span<const Region> regions) { move(regions, 0); }

void move_abreast(std::span<const Region> regions) {
  unsigned shift = 0;
  while (bytes_moved(regions) >> shift > 2048) ++shift;
  move(regions, shift);
}

std::size_t bytes_moved(std::span<const Region> regions) {
  std::size_t bytes = 0;
  for (const Region& region : regions) bytes += region.count * std::min(region.stride, region.bytes + line - 4);
  return bytes;
}

}  // namespace vantage::bench
