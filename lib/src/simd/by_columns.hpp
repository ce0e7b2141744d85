// Loops that keep a matrix's columns in quads. That is mostly faster than the driver's transposes. All three streams
// must have Form::together.
#pragma once

#include <array>

#include "simd/fours.hpp"
#include "simd/streams.hpp"
#include "simd/walk.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE bool all_together(const Stream* streams) {
  return streams[0].form == Form::together && streams[1].form == Form::together && streams[2].form == Form::together;
}

VANTAGE_INLINE bool all_packed(const Stream* streams) {
  return streams[0].access == Access::packed && streams[1].access == Access::packed &&
         streams[2].access == Access::packed;
}

VANTAGE_INLINE Pack<4> columns_in_every_quad(const std::byte* matrix) {
  return {{load_in_every_quad(matrix), load_in_every_quad(matrix + 16), load_in_every_quad(matrix + 32),
           load_in_every_quad(matrix + 48)}};
}

/// Each vector of the output matrix is Formula(the first matrix's columns in every quad, that vector of the second).
template <auto Formula>
VANTAGE_INLINE void map_matrices(const Stream* streams, std::size_t first, std::size_t count) {
  const Spaced left{streams[0].at[0], streams[0].stride};
  const Spaced right{streams[1].at[0], streams[1].stride};
  const Spaced out{streams[2].at[0], streams[2].stride};
  const auto multiply = [&](const Pack<4>& columns, std::size_t i) {
    VANTAGE_UNROLL
    for (std::size_t at = 0; at < 64; at += sizeof(Float))
      store_vector(out(i) + at, Formula(columns, load_vector(right(i) + at)));
  };
  if (left.stride == 0) {
    const Pack<4> columns = columns_in_every_quad(left(0));
    for (std::size_t i = first; i < first + count; ++i) multiply(columns, i);
  } else {
    for (std::size_t i = first; i < first + count; ++i) multiply(columns_in_every_quad(left(i)), i);
  }
}

/// Quad q of vector c is column c of matrix 4 q + row.
template <class At>
VANTAGE_INLINE Pack<4> load_columns(At at, std::size_t row) {
  Pack<4> columns;
  VANTAGE_UNROLL
  for (std::size_t c = 0; c < 4; c += quads) {
    Float parts[4 * quads];
    VANTAGE_UNROLL
    for (std::size_t q = 0; q < quads; ++q) parts[4 * q] = load_vector(at(4 * q + row) + 16 * c);
    const Pack<quads> crossed = transpose_quads(parts);
    VANTAGE_UNROLL
    for (std::size_t q = 0; q < quads; ++q) columns.c[c + q] = crossed.c[q];
  }
  return columns;
}

/// Formula(columns_of(row), {x, y, z}) for each row of the triples at `at`.
template <auto Formula, class At, class Columns>
VANTAGE_INLINE Pack<4> products_by_row(At at, Columns columns_of) {
  // As in load_threes, the last row starts a float early.
  const Pack<4> rows = load_rows(at, -4);
  const auto product = [&]<int Row, int X>() {
    const Float v = rows.c[Row];
    return Formula(columns_of(Row), {shuffle<X, X, X, X>(v, v), shuffle<X + 1, X + 1, X + 1, X + 1>(v, v),
                                     shuffle<X + 2, X + 2, X + 2, X + 2>(v, v)});
  };
  return {{product.template operator()<0, 0>(), product.template operator()<1, 0>(),
           product.template operator()<2, 0>(), product.template operator()<3, 1>()}};
}

/// The output item is the first K lanes of a quad of Formula(columns, {x, y, z}). The second stream must not repeat. If
/// the matrix does, an output of four must be packed.
template <auto Formula, std::size_t K, bool OneMatrix>
VANTAGE_FLATTEN VANTAGE_NOINLINE void map_vectors(const Stream* streams, const Settings&, std::size_t first,
                                                  std::size_t count, driver::Direction) {
  const Stream matrices = streams[0], in = streams[1], out = streams[2];
  const Pack<4> shared = OneMatrix ? columns_in_every_quad(matrices.at[0]) : Pack<4>();
  const std::size_t last = first + count - width;
  for (std::size_t at = first; at < first + count; at += width) {
    const std::size_t i = at < last ? at : last;
    const auto items_of = [i](const Stream& stream) {
      return Strided{stream.at[0] + i * stream.stride, stream.stride};
    };
    const auto in_at = items_of(in), matrix_at = items_of(matrices);
    const auto columns_of = [&](std::size_t row) { return OneMatrix ? shared : load_columns(matrix_at, row); };
    if constexpr (OneMatrix && K == 4) {
      const auto as_fours = [&](std::size_t lane) { return in_at(lane % 4 * quads + lane / 4); };
      store_as_fours(out.at[0] + i * 16, products_by_row<Formula>(as_fours, columns_of).c);
    } else {
      store_rows(items_of(out), products_by_row<Formula>(in_at, columns_of), [](std::byte* to, std::size_t, Quad quad) {
        if constexpr (K == 4) {
          quad.store_unaligned(floats(to));
        } else {
          store_low(to, quad);
          const float z = std::bit_cast<std::array<float, 4>>(quad)[2];
          std::memcpy(to + 8, &z, sizeof z);
        }
      });
    }
  }
}

/// For each float in vector V of packed triples, component C of its own triple.
template <int V, int C>
VANTAGE_INLINE Float component_by_float(const Pack<3>& given) {
  static constexpr int from = 16 * V / 3 * 3 + C < 16 ? 0 : 1;
  return permute<[](int i) { return (16 * V + i) / 3 * 3 + C - 16 * from; }>(given.c[from], given.c[from + 1]);
}

/// For each such float, the element of column C in its own row.
template <int V, int C>
VANTAGE_INLINE Float column_by_float(Float matrix) {
  return permute<[](int i) { return 4 * C + (16 * V + i) % 3; }>(matrix, matrix);
}

template <auto Formula, int V>
VANTAGE_INLINE Float vector_of_products(Float m, const Pack<3>& given) {
  return Formula(
      {{column_by_float<V, 0>(m), column_by_float<V, 1>(m), column_by_float<V, 2>(m), column_by_float<V, 3>(m)}},
      {component_by_float<V, 0>(given), component_by_float<V, 1>(given), component_by_float<V, 2>(given)});
}

/// map_vectors for one matrix and packed triples, where a vector holds a whole matrix. Nothing is transposed back.
template <auto Formula>
VANTAGE_FLATTEN VANTAGE_NOINLINE void map_triples(const Stream* streams, const Settings&, std::size_t first,
                                                  std::size_t count) {
  const Float matrix = load_vector(streams[0].at[0]);
  const Spaced in{streams[1].at[0], 12}, out{streams[2].at[0], 12};
  const std::size_t last = first + count - width;
  for (std::size_t at = first; at < first + count; at += width) {
    const std::size_t i = at < last ? at : last;
    const Pack<3> given{{load_vector(in(i)), load_vector(in(i) + 64), load_vector(in(i) + 128)}};
    store_vector(out(i), vector_of_products<Formula, 0>(matrix, given));
    store_vector(out(i) + 64, vector_of_products<Formula, 1>(matrix, given));
    store_vector(out(i) + 128, vector_of_products<Formula, 2>(matrix, given));
  }
}

}  // namespace vantage::VANTAGE_ISA
