// Loops that take one matrix at a time, with a column in each quad. Where every item has a matrix of its own, that is
// faster than the driver's transposes. All three streams must have Form::together.
#pragma once

#include "simd/streams.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE bool all_together(const Stream* streams) {
  return streams[0].form == Form::together && streams[1].form == Form::together && streams[2].form == Form::together;
}

/// Calls use(columns, address in the second stream, address in the third) for each matrix of the first.
template <class Use>
VANTAGE_INLINE void for_each_by_columns(const Stream* streams, std::size_t first, std::size_t count, Use use) {
  const Spaced matrices{streams[0].at[0], streams[0].stride};
  const Spaced in{streams[1].at[0], streams[1].stride};
  const Spaced out{streams[2].at[0], streams[2].stride};
  for (std::size_t i = first; i < first + count; ++i) {
    Pack<4> columns;
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < 4; ++c) columns.c[c] = load_in_every_quad(matrices(i) + 16 * c);
    use(columns, in(i), out(i));
  }
}

/// Each vector of the output matrix is Formula(columns, that vector of the second matrix).
template <auto Formula>
VANTAGE_INLINE void map_matrices(const Stream* streams, std::size_t first, std::size_t count) {
  for_each_by_columns(streams, first, count, [](const Pack<4>& columns, const std::byte* in, std::byte* out) {
    VANTAGE_UNROLL
    for (std::size_t at = 0; at < 64; at += sizeof(Float))
      store_vector(out + at, Formula(columns, load_vector(in + at)));
  });
}

/// The output item is the first K lanes of Formula(columns, {x, y, z}).
template <auto Formula, std::size_t K>
VANTAGE_INLINE void map_vectors(const Stream* streams, std::size_t first, std::size_t count) {
  for_each_by_columns(streams, first, count, [](const Pack<4>& columns, const std::byte* in, std::byte* out) {
    const Float result = Formula(columns, {read<float>(in), read<float>(in + 4), read<float>(in + 8)});
    if constexpr (K == 4) {
      quad_of<0>(result).store_unaligned(floats(out));
    } else {
      store_low(out, quad_of<0>(result));
      store_low(out + 4, quad_of<0>(shuffle<1, 2, 1, 2>(result, result)));
    }
  });
}

}  // namespace vantage::VANTAGE_ISA
