// Between items in memory and a vector for each component. `at(i)` is the address of item i, for i below the width.
// Writes touch the items' own bytes alone, and reads stay between the first item's start and the last one's end.
#pragma once

#include <utility>

#include "simd/batch.hpp"

namespace vantage::VANTAGE_ISA {

template <class Byte>
struct Spaced {
  Byte* first;
  std::size_t stride;

  VANTAGE_INLINE Byte* operator()(std::size_t i) const { return first + i * stride; }
};
template <class Byte>
Spaced(Byte*, std::size_t) -> Spaced<Byte>;

/// For a stride that is not known until run time. Left to itself, a compiler keeps a pointer for each item of each
/// stream, and so keeps them all on the stack. Taken a quad at a time, these need one register for all.
template <class Byte>
struct Strided {
  Byte* first;
  std::size_t stride;

  VANTAGE_INLINE Strided(Byte* first_item, std::size_t item_stride) : first(first_item), stride(item_stride) {
    VANTAGE_OPAQUE(first);
  }
  VANTAGE_INLINE Byte* operator()(std::size_t i) const {
    Byte* of_quad = first;
    // Not up to i / 4, or Clang would leave it a loop.
    VANTAGE_UNROLL
    for (std::size_t q = 1; q < quads; ++q) {
      if (q > i / 4) continue;
      of_quad += 4 * stride;
      VANTAGE_OPAQUE(of_quad);
    }
    return of_quad + i % 4 * stride;
  }
};

/// `at`, moved along each item by `bytes`.
template <class At>
VANTAGE_INLINE auto moved(At at, std::ptrdiff_t bytes) {
  return [=](std::size_t i) { return at(i) + bytes; };
}

VANTAGE_INLINE Float evens(Float a, Float b) { return shuffle<0, 2, 0, 2>(a, b); }
VANTAGE_INLINE Float odds(Float a, Float b) { return shuffle<1, 3, 1, 3>(a, b); }

/// Within each quad, and its own inverse.
VANTAGE_INLINE Pack<4> transpose(Float a, Float b, Float c, Float d) {
  const Float even_low = evens(a, b);
  const Float odd_low = odds(a, b);
  const Float even_high = evens(c, d);
  const Float odd_high = odds(c, d);
  return {{evens(even_low, even_high), evens(odd_low, odd_high), odds(even_low, even_high), odds(odd_low, odd_high)}};
}

/// Calls use(q), with q as a constant, for each quad of a vector.
template <class Use>
VANTAGE_INLINE void for_each_quad(Use use) {
  [&]<std::size_t... Q>(std::index_sequence<Q...>) {
    (use(std::integral_constant<std::size_t, Q>()), ...);
  }(std::make_index_sequence<quads>());
}

/// Quad q is the four floats at item 4 q + row.
template <class At>
VANTAGE_INLINE Float load_row(At at, std::size_t row) {
  Float value;
  for_each_quad([&](auto q) { set_quad<q>(value, Quad::load_unaligned(floats(at(4 * q + row)))); });
  return value;
}

template <class At>
VANTAGE_INLINE void store_row(At at, std::size_t row, Float value) {
  for_each_quad([&](auto q) { quad_of<q>(value).store_unaligned(floats(at(4 * q + row))); });
}

/// The four rows, in the order of their addresses. The last is read from `last_shift` bytes along its item.
template <class At>
VANTAGE_INLINE Pack<4> load_rows(At at, std::ptrdiff_t last_shift = 0) {
  Pack<4> rows;
  for_each_quad([&](auto q) {
    VANTAGE_UNROLL
    for (std::size_t row = 0; row < 4; ++row)
      set_quad<q>(rows.c[row], Quad::load_unaligned(floats(at(4 * q + row) + (row == 3 ? last_shift : 0))));
  });
  return rows;
}

/// Calls store(address, row, quad) for each item, in order.
template <class At, class Store>
VANTAGE_INLINE void store_rows(At at, const Pack<4>& rows, Store store) {
  for_each_quad([&](auto q) {
    VANTAGE_UNROLL
    for (std::size_t row = 0; row < 4; ++row) store(at(4 * q + row), row, quad_of<q>(rows.c[row]));
  });
}

template <class At>
VANTAGE_INLINE Pack<4> load_fours(At at) {
  const Pack<4> rows = load_rows(at);
  return transpose(rows.c[0], rows.c[1], rows.c[2], rows.c[3]);
}

/// The inverse of load_rows.
template <class At>
VANTAGE_INLINE void store_quads(At at, const Pack<4>& rows) {
  store_rows(at, rows, [](void* to, std::size_t, Quad quad) { quad.store_unaligned(floats(to)); });
}

template <class At>
VANTAGE_INLINE void store_fours(At at, Float x, Float y, Float z, Float w) {
  store_quads(at, transpose(x, y, z, w));
}

/// Vector q of the result has quad q of every fourth of `from`.
template <class F>
VANTAGE_INLINE Pack<quads> transpose_quads(const F* from) {
  if constexpr (sizeof(F) == 16) {
    return {{from[0]}};
  } else if constexpr (sizeof(F) == 32) {
    return {{even_quads(from[0], from[4]), odd_quads(from[0], from[4])}};
  } else {
    const F even_low = even_quads(from[0], from[4]);
    const F odd_low = odd_quads(from[0], from[4]);
    const F even_high = even_quads(from[8], from[12]);
    const F odd_high = odd_quads(from[8], from[12]);
    return {{even_quads(even_low, even_high), even_quads(odd_low, odd_high), odd_quads(even_low, even_high),
             odd_quads(odd_low, odd_high)}};
  }
}

/// As many components as a vector has lanes, with one store for each item. Quads cross lanes first, since a row that
/// is constant then costs nothing.
template <class At>
VANTAGE_INLINE void store_square(At at, const Float* components) {
  const Pack<quads> x = transpose_quads(components);
  const Pack<quads> y = transpose_quads(components + 1);
  const Pack<quads> z = transpose_quads(components + 2);
  const Pack<quads> w = transpose_quads(components + 3);
  VANTAGE_UNROLL
  for (std::size_t q = 0; q < quads; ++q) {
    const Pack<4> rows = transpose(x.c[q], y.c[q], z.c[q], w.c[q]);
    VANTAGE_UNROLL
    for (std::size_t row = 0; row < 4; ++row) store_in_order(at(4 * q + row), rows.c[row]);
  }
}

/// The inverse of store_square. Quads cross lanes last, since a row that is not used then costs nothing.
template <class At>
VANTAGE_INLINE Pack<width> load_square(At at) {
  Float rows[4][4 * quads];
  VANTAGE_UNROLL
  for (std::size_t q = 0; q < quads; ++q) {
    const Pack<4> four = transpose(load_vector(at(4 * q)), load_vector(at(4 * q + 1)), load_vector(at(4 * q + 2)),
                                   load_vector(at(4 * q + 3)));
    VANTAGE_UNROLL
    for (std::size_t row = 0; row < 4; ++row) rows[row][4 * q] = four.c[row];
  }
  Pack<width> components;
  VANTAGE_UNROLL
  for (std::size_t row = 0; row < 4; ++row) {
    const Pack<quads> crossed = transpose_quads(rows[row]);
    VANTAGE_UNROLL
    for (std::size_t q = 0; q < quads; ++q) components.c[4 * q + row] = crossed.c[q];
  }
  return components;
}

/// For ascending items. Each load takes a fourth float from the gap after the item, or before the last of a quad.
template <class At>
VANTAGE_INLINE Pack<3> load_threes(At at) {
  const Pack<4> rows = load_rows(at, -4);
  const auto& [a, b, c, d] = rows.c;
  const Float xy_low = zip_low(a, b);
  const Float xy_high = shuffle<0, 1, 1, 2>(c, d);
  return {{shuffle<0, 1, 0, 2>(xy_low, xy_high), shuffle<2, 3, 1, 3>(xy_low, xy_high),
           shuffle<0, 1, 0, 2>(zip_high(a, b), shuffle<2, 2, 3, 3>(c, d))}};
}

template <class At>
VANTAGE_INLINE void store_threes(At at, const Pack<3>& items) {
  const auto& [x, y, z] = items.c;
  const Float low = zip_low(x, y);
  const Float high = zip_high(x, y);
  if constexpr (has_masked_stores) {
    const Pack<4> rows{{shuffle<0, 1, 0, 0>(low, z), shuffle<2, 3, 1, 1>(low, z), shuffle<0, 1, 2, 2>(high, z),
                        shuffle<3, 3, 2, 3>(x, zip_high(y, z))}};
    // A later load stalls on the lanes that a store left out too, so the last item's lie before it.
    store_rows(at, rows, [](std::byte* to, std::size_t row, auto quad) {
      row == 3 ? store_lanes<0xE>(to - 4, quad) : store_lanes<0x7>(to, quad);
    });
  } else {
    // Two stores that overlap in y take fewer shuffles than a pair and a single.
    const auto store_pairs = [](std::byte* to, std::size_t row, Quad quad) {
      row % 2 == 0 ? store_low(to, quad) : store_high(to, quad);
    };
    store_rows(at, {{low, low, high, high}}, store_pairs);
    store_rows(moved(at, 4), {{zip_low(y, z), zip_low(y, z), zip_high(y, z), zip_high(y, z)}}, store_pairs);
  }
}

template <class At>
VANTAGE_INLINE void scatter(At at, Float value) {
  float lanes[width];
  store_vector(lanes, value);
  VANTAGE_UNROLL
  for (std::size_t i = 0; i < width; ++i) std::memcpy(at(i), &lanes[i], sizeof(float));
}

/// Items of K floats. Unless K is 3, they may lie in any order.
template <std::size_t K, class At>
VANTAGE_INLINE Pack<K> load_items(At at) {
  if constexpr (K == 1) {
    return {{gather(at)}};
  } else if constexpr (K == 3) {
    return load_threes(at);
  } else if constexpr (K == width) {
    return load_square(at);
  } else {
    Pack<K> items;
    VANTAGE_UNROLL
    for (std::size_t done = 0; done < K; done += 4) {
      const std::size_t first = done + 4 <= K ? done : K - 4;
      const Pack<4> four = load_fours(moved(at, static_cast<std::ptrdiff_t>(4 * first)));
      VANTAGE_UNROLL
      for (std::size_t c = done - first; c < 4; ++c) items.c[first + c] = four.c[c];
    }
    return items;
  }
}

template <std::size_t K, class At>
VANTAGE_INLINE void store_items(At at, const Pack<K>& items) {
  if constexpr (K == 1) {
    scatter(at, items.c[0]);
  } else if constexpr (K == 3) {
    store_threes(at, items);
  } else {
    static_assert(K % 4 == 0);
    constexpr std::size_t in_squares = K / width * width;
    VANTAGE_UNROLL
    for (std::size_t c = 0; c != in_squares; c += width)
      store_square(moved(at, static_cast<std::ptrdiff_t>(4 * c)), &items.c[c]);
    VANTAGE_UNROLL
    for (std::size_t c = in_squares; c < K; c += 4) {
      store_fours(moved(at, static_cast<std::ptrdiff_t>(4 * c)), items.c[c], items.c[c + 1], items.c[c + 2],
                  items.c[c + 3]);
    }
  }
}

template <std::size_t K>
VANTAGE_INLINE Pack<K> load_packed(const std::byte* from) {
  if constexpr (K == 1) {
    return {{load_vector(from)}};
  } else if constexpr (has_structures<K>) {
    return load_structures<K>(from);
  } else if constexpr (K == 3) {
    // Four items are three quads: x0 y0 z0 x1, y1 z1 x2 y2, z2 x3 y3 z3.
    const Float a = load_row(Spaced{from, 12}, 0);
    const Float b = load_row(Spaced{from + 16, 12}, 0);
    const Float c = load_row(Spaced{from + 32, 12}, 0);
    const Float xy = shuffle<2, 3, 1, 2>(b, c);
    const Float yz = shuffle<1, 2, 0, 1>(a, b);
    return {{shuffle<0, 3, 0, 2>(a, xy), shuffle<0, 2, 1, 3>(yz, xy), shuffle<1, 3, 0, 3>(yz, c)}};
  } else if constexpr (K == 6 && has_structures<3> && quads == 1) {
    // Four items are eight triples.
    const Pack<3> low = load_packed<3>(from), high = load_packed<3>(from + 48);
    return {{evens(low.c[0], high.c[0]), evens(low.c[1], high.c[1]), evens(low.c[2], high.c[2]),
             odds(low.c[0], high.c[0]), odds(low.c[1], high.c[1]), odds(low.c[2], high.c[2])}};
  } else if constexpr (K == 6) {
    // Two items are three quads. Each pair of components goes to a quad of its own, for two items at a time.
    const auto pairs = [&](std::size_t row) {
      const Float a = load_row(Spaced{from, 24}, row);
      const Float b = load_row(Spaced{from + 16, 24}, row);
      const Float c = load_row(Spaced{from + 32, 24}, row);
      return Pack<3>{{shuffle<0, 1, 2, 3>(a, b), shuffle<2, 3, 0, 1>(a, c), shuffle<0, 1, 2, 3>(b, c)}};
    };
    const Pack<3> low = pairs(0);
    const Pack<3> high = pairs(2);
    return {{evens(low.c[0], high.c[0]), odds(low.c[0], high.c[0]), evens(low.c[1], high.c[1]),
             odds(low.c[1], high.c[1]), evens(low.c[2], high.c[2]), odds(low.c[2], high.c[2])}};
  } else {
    return load_items<K>(Spaced{from, 4 * K});
  }
}

/// With two quads, for packed matrices that start half a vector past an aligned one, as large blocks from malloc do.
/// Each last column goes with the next matrix's first, so that no store crosses a cache line.
template <class F>
VANTAGE_INLINE void store_matrices_astride(std::byte* to, const F* m) {
  const Spaced firsts{to, 64}, lasts{to + 48, 64};
  store_square(Spaced{to + 16, 64}, m + 4);
  const Pack<4> first = transpose(m[0], m[1], m[2], m[3]), last = transpose(m[12], m[13], m[14], m[15]);
  store_row(firsts, 0, first.c[0]);
  VANTAGE_UNROLL
  for (std::size_t row = 0; row < 3; ++row) {
    const F before = last.c[row], after = first.c[row + 1];
    store_in_order(lasts(row), even_quads(before, after));
    store_in_order(lasts(row + 4), odd_quads(before, after));
  }
  store_row(lasts, 3, last.c[3]);
}

template <std::size_t K>
VANTAGE_INLINE void store_packed(std::byte* to, const Pack<K>& items) {
  if constexpr (K == 16 && quads == 2) {
    if ((reinterpret_cast<std::uintptr_t>(to) & 16) != 0) return store_matrices_astride(to, items.c);
  }
  if constexpr (K == 1) {
    store_vector(to, items.c[0]);
  } else if constexpr (has_structures<K>) {
    store_structures<K>(to, items);
  } else if constexpr (K == 3) {
    const Float xy = evens(items.c[0], items.c[1]);
    const Float yz = odds(items.c[1], items.c[2]);
    const Float zx = shuffle<0, 2, 1, 3>(items.c[2], items.c[0]);
    store_row(Spaced{to, 12}, 0, evens(xy, zx));
    store_row(Spaced{to + 16, 12}, 0, shuffle<0, 2, 1, 3>(yz, xy));
    store_row(Spaced{to + 32, 12}, 0, odds(zx, yz));
  } else {
    store_items<K>(Spaced{to, 4 * K}, items);
  }
}

}  // namespace vantage::VANTAGE_ISA
