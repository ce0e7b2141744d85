// Loops that keep a matrix's columns in quads. That is mostly faster than the driver's transposes. All three streams
// must have Form::together, unless a loop says otherwise.
#pragma once

#include <array>

#include "simd/fours.hpp"
#include "simd/streams.hpp"
#include "simd/walk.hpp"

namespace vantage::VANTAGE_ISA {

VANTAGE_INLINE bool all_have(Form form, const Stream* streams) {
  return streams[0].form == form && streams[1].form == form && streams[2].form == form;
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
/// All three may have Form::rows instead, which makes them the transposes: the two then change places.
template <auto Formula>
VANTAGE_INLINE void map_matrices(const Stream* streams, std::size_t first, std::size_t count) {
  const std::size_t l = streams[0].form == Form::rows ? 1 : 0;
  const Spaced left{streams[l].at[0], streams[l].stride};
  const Spaced right{streams[1 - l].at[0], streams[1 - l].stride};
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

/// Quad q of vector c is column c of matrix 4 q + row. With two quads, shuffles bring half of the columns together and
/// loads the rest, since too many of either hold the loop up.
template <class At>
VANTAGE_INLINE Pack<4> load_columns(At at, std::size_t row) {
  Float parts[4 * quads];
  VANTAGE_UNROLL
  for (std::size_t q = 0; q < quads; ++q) parts[4 * q] = load_vector(at(4 * q + row));
  const Pack<quads> crossed = transpose_quads(parts);
  Pack<4> columns;
  VANTAGE_UNROLL
  for (std::size_t c = 0; c < 4; ++c)
    columns.c[c] = c < quads ? crossed.c[c % quads] : load_row(moved(at, static_cast<std::ptrdiff_t>(16 * c)), row);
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

/// The first three lanes of a quad.
VANTAGE_INLINE void store_triple(std::byte* to, Quad quad) {
  store_low(to, quad);
  const float z = std::bit_cast<std::array<float, 4>>(quad)[2];
  std::memcpy(to + 8, &z, sizeof z);
}

/// Packed items of K floats, from the order of Fours. Each triple but the last is stored with a fourth float, which the
/// next then covers.
template <std::size_t K>
VANTAGE_INLINE void store_in_turn(std::byte* to, const Pack<4>& items) {
  if constexpr (K == 4) return store_as_fours(to, items.c);
  VANTAGE_UNROLL
  for (std::size_t row = 0; row < 4; ++row) {
    for_each_quad([&](auto q) {
      const std::size_t i = row * quads + q;
      const Quad item = quad_of<q>(items.c[row]);
      i + 1 < width ? item.store_unaligned(floats(to + 12 * i)) : store_triple(to + 12 * i, item);
    });
  }
}

/// The output item is the first K lanes of a quad of Formula(columns, {x, y, z}). The second stream must not repeat.
template <auto Formula, std::size_t K, Access Matrices, Access Out>
VANTAGE_FLATTEN VANTAGE_NOINLINE void map_vectors(const Stream* streams, const Settings&, std::size_t first,
                                                  std::size_t count, driver::Direction) {
  constexpr bool one_matrix = Matrices == Access::repeated;
  const Stream matrices = streams[0], in = streams[1], out = streams[2];
  const Pack<4> shared = one_matrix ? columns_in_every_quad(matrices.at[0]) : Pack<4>();
  for (std::size_t i = first; i != first + count; i += width) {
    // Or GCC would step more pointers than there are registers.
    if constexpr (quads > 2) {
      VANTAGE_OPAQUE(i);
    }
    const auto items_of = [i](const Stream& stream) {
      const Strided items{stream.at[0] + i * stream.stride, stream.stride};
      // A packed output takes its items in the order of Fours.
      return [items](std::size_t lane) { return items(Out == Access::packed ? lane % 4 * quads + lane / 4 : lane); };
    };
    const auto in_at = items_of(in), matrix_at = items_of(matrices);
    const Pack<4> products = products_by_row<Formula>(
        in_at, [&](std::size_t row) { return one_matrix ? shared : load_columns(matrix_at, row); });
    if constexpr (Out == Access::packed) {
      store_in_turn<K>(out.at[0] + i * 4 * K, products);
    } else {
      store_rows(items_of(out), products, [](std::byte* to, std::size_t, Quad quad) {
        K == 4 ? quad.store_unaligned(floats(to)) : store_triple(to, quad);
      });
    }
  }
}

/// Formula for items 4 Q to 4 Q + 4 of packed matrices and triples, with a quad for each.
template <auto Formula, int Q>
VANTAGE_INLINE Float products_of_four(const std::byte* matrices, const std::byte* triples) {
  // The last four start a quad early, so that nothing after them is read.
  static constexpr int early = Q == 3 ? 4 : 0;
  const Float given = load_vector(triples + 4 * (12 * Q - early));
  const auto component = [&]<int C>() { return permute<[](int i) { return early + i / 4 * 3 + C; }>(given, given); };
  const auto in_quads = [&](std::size_t i) { return matrices + 64 * (4 * Q + i / 4); };
  return Formula(load_columns(in_quads, 0), {component.template operator()<0>(), component.template operator()<1>(),
                                             component.template operator()<2>()});
}

/// Vector V of packed triples, from the two vectors that have those items in their quads.
template <int V>
VANTAGE_INLINE Float triples_from_quads(const Pack<4>& items) {
  return permute<[](int i) { return (16 * V + i) / 3 * 4 + (16 * V + i) % 3 - 16 * V; }>(items.c[V], items.c[V + 1]);
}

/// map_vectors for three packed arrays, where a vector holds a whole matrix.
template <auto Formula, std::size_t K>
VANTAGE_FLATTEN VANTAGE_NOINLINE void map_packed_vectors(const Stream* streams, const Settings&, std::size_t first,
                                                         std::size_t count, driver::Direction) {
  const Spaced matrices{streams[0].at[0], 64}, in{streams[1].at[0], 12}, out{streams[2].at[0], 4 * K};
  for (std::size_t i = first; i != first + count; i += width) {
    const Pack<4> products{
        {products_of_four<Formula, 0>(matrices(i), in(i)), products_of_four<Formula, 1>(matrices(i), in(i)),
         products_of_four<Formula, 2>(matrices(i), in(i)), products_of_four<Formula, 3>(matrices(i), in(i))}};
    if constexpr (K == 4) {
      store_as_fours(out(i), products.c);
    } else {
      store_in_order(out(i), triples_from_quads<0>(products));
      store_in_order(out(i) + 64, triples_from_quads<1>(products));
      store_in_order(out(i) + 128, triples_from_quads<2>(products));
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
                                                  std::size_t count, driver::Direction) {
  const Float matrix = load_vector(streams[0].at[0]);
  const Spaced in{streams[1].at[0], 12}, out{streams[2].at[0], 12};
  for (std::size_t i = first; i != first + count; i += width) {
    const Pack<3> given{{load_vector(in(i)), load_vector(in(i) + 64), load_vector(in(i) + 128)}};
    store_in_order(out(i), vector_of_products<Formula, 0>(matrix, given));
    store_in_order(out(i) + 64, vector_of_products<Formula, 1>(matrix, given));
    store_in_order(out(i) + 128, vector_of_products<Formula, 2>(matrix, given));
  }
}

}  // namespace vantage::VANTAGE_ISA
