// One vector's worth of items from or to a stream, in whichever way its layout allows.
// `access` is the stream's own; a loop that passes a constant keeps only that branch.
#pragma once

#include "data/stream.hpp"
#include "simd/prefetch.hpp"
#include "simd/transpose.hpp"

namespace vantage::VANTAGE_ISA {

/// Matrices of any form. A 3x4 gets its last row.
template <class At>
VANTAGE_INLINE Pack<16> load_matrices(At at, Form form) {
  const auto arranged = [&]<Form F>(const auto& stored) {
    Pack<16> matrix;
    VANTAGE_UNROLL
    for (int element = 0; element < 16; ++element) {
      const int index = detail::matrix_index(F, element);
      matrix.c[element] = index >= 0 ? stored.c[index] : Float(element == 15 ? 1.0F : 0.0F);
    }
    return matrix;
  };
  if (form <= Form::rows) {
    Pack<16> stored = load_items<16>(at);
    return form == Form::together ? stored : arranged.template operator()<Form::rows>(stored);
  }
  Pack<12> stored = load_items<12>(at);
  if (form == Form::columns_3x4) return arranged.template operator()<Form::columns_3x4>(stored);
  return arranged.template operator()<Form::rows_3x4>(stored);
}

template <class At>
VANTAGE_INLINE void store_matrices(At at, Form form, const Pack<16>& matrix) {
  const auto arranged = [&]<Form F>() {
    Pack<16> stored = matrix;
    VANTAGE_UNROLL
    for (int element = 0; element < 16; ++element) {
      if (const int index = detail::matrix_index(F, element); index >= 0) stored.c[index] = matrix.c[element];
    }
    return stored;
  };
  if (form <= Form::rows)
    return store_items<16>(at, form == Form::together ? matrix : arranged.template operator()<Form::rows>());
  const Pack<16> stored = form == Form::columns_3x4 ? arranged.template operator()<Form::columns_3x4>()
                                                    : arranged.template operator()<Form::rows>();
  VANTAGE_UNROLL
  for (std::size_t c = 0; c < 12; c += 4) {
    store_fours(moved(at, static_cast<std::ptrdiff_t>(4 * c)), stored.c[c], stored.c[c + 1], stored.c[c + 2],
                stored.c[c + 3]);
  }
}

/// What a loop that was compiled for `known` does with a stream of K components. Packed matrices go as strided ones
/// unless the loop is theirs alone: that takes the same shuffles, and spares a copy of them.
template <std::size_t K>
VANTAGE_INLINE Access access_in(Access known, const Stream& stream) {
  if (known != Access::any) return known;
  if (K != 16) return stream.access;
  return stream.access == Access::repeated ? Access::repeated : Access::strided;
}

/// Asks for the `bytes` that lie a distance after `address`. A CPU's own prefetcher stops at each page, and falls
/// behind whenever a loop pauses to do something else.
///
/// Only uncached arrays are long enough to let this pass their end. If the page there is not mapped, an Intel CPU walks
/// the page tables for every line, which can double the time of a short cull.
VANTAGE_INLINE void read_ahead(const void* address, std::size_t bytes, std::size_t distance) {
  // As an integer, since the address may lie past the array. A prefetch never faults.
  const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(address) + distance;
  VANTAGE_UNROLL
  for (std::size_t line = 0; line < bytes; line += 64) {
    prefetch(reinterpret_cast<const void*>(ahead + line));  // NOLINT(performance-no-int-to-ptr)
  }
}

/// A distance in items: as wanted, but no more than follow those that a loop reads.
VANTAGE_INLINE std::size_t ahead_within(std::size_t wanted, std::size_t following) {
  return wanted < following ? wanted : following;
}

/// read_ahead for a vector of items that have gaps between them. Only 64 ahead, a loop still waits for memory.
VANTAGE_INLINE void read_items_ahead(const std::byte* first, std::size_t stride, std::size_t items_ahead = 160) {
  Strided items{first, stride};
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < width; ++i) read_ahead(items(i), 1, items_ahead * stride);
}

/// Items i to i + width.
template <std::size_t K>
VANTAGE_INLINE Pack<K> load_stream(const Stream& stream, Access access, std::size_t i) {
  Pack<K> items;
  if (access == Access::packed) return load_packed<K>(stream.at[0] + i * 4 * K);
  if (access == Access::repeated) {
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < K; ++c) items.c[c] = Float(read<float>(stream.at[0] + 4 * c));
    return items;
  }
  if constexpr (K == 3 || K == 4) {
    if (access == Access::lanes) {
      VANTAGE_UNROLL
      for (std::size_t c = 0; c < K; ++c) items.c[c] = load_vector(stream.at[c] + 4 * i);
      return items;
    }
  }
  Strided<const std::byte> at{(K == 4 && stream.w_first ? stream.at[3] : stream.at[0]) + i * stream.stride,
                              stream.stride};
  if constexpr (K == 16) {
    return load_matrices(at, stream.form);
  } else {
    items = load_items<K>(at);
    if constexpr (K == 4) {
      if (stream.w_first) return {{items.c[1], items.c[2], items.c[3], items.c[0]}};
    }
    return items;
  }
}

template <std::size_t K>
VANTAGE_INLINE void store_stream(const Stream& stream, Access access, std::size_t i, const Pack<K>& items) {
  if (access == Access::packed) return store_packed<K>(stream.at[0] + i * 4 * K, items);
  if constexpr (K == 3 || K == 4) {
    if (access == Access::lanes) {
      VANTAGE_UNROLL
      for (std::size_t c = 0; c < K; ++c) store_vector(stream.at[c] + 4 * i, items.c[c]);
      return;
    }
  }
  const Strided at{(K == 4 && stream.w_first ? stream.at[3] : stream.at[0]) + i * stream.stride, stream.stride};
  if constexpr (K == 16) {
    store_matrices(at, stream.form, items);
  } else if constexpr (K == 4) {
    store_items<4>(at, stream.w_first ? Pack<4>{{items.c[3], items.c[0], items.c[1], items.c[2]}} : items);
  } else {
    store_items<K>(at, items);
  }
}

}  // namespace vantage::VANTAGE_ISA
