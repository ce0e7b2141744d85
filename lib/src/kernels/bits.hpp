// Sets of objects as bits, and their other forms: index lists and masks.
#pragma once

#include "data/tile.hpp"
#include "simd/bit_bytes.hpp"
#include "simd/streams.hpp"
#include "vantage/cull.hpp"

namespace vantage::VANTAGE_ISA {

/// The bits of one step of a sweep: a whole number of bytes, since stores cost less than shifts into a word.
using Group = std::conditional_t<width == 16, std::uint16_t, std::uint8_t>;
inline constexpr std::size_t group_size = 8 * sizeof(Group);

VANTAGE_INLINE std::size_t whole_groups(std::size_t count) {
  return (count + group_size - 1) / group_size * group_size;
}

VANTAGE_INLINE void put_group(void* bit_array, std::size_t group, unsigned bits) {
  const auto narrow_bits = static_cast<Group>(bits);
  std::memcpy(static_cast<std::byte*>(bit_array) + group * sizeof(Group), &narrow_bits, sizeof(Group));
}

VANTAGE_INLINE unsigned group_at(const void* bit_array, std::size_t group) {
  return read<Group>(static_cast<const std::byte*>(bit_array) + group * sizeof(Group));
}

/// A bit for each of the first `count` flags, or 64 of them. Flags are 0 or 1, and are read eight at a time.
VANTAGE_INLINE std::uint64_t word_of_flags(const std::uint8_t* flags, std::size_t count) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < count && i < 64; i += 8)
    word |= (read<std::uint64_t>(flags + i) * 0x0102040810204080 >> 56) << i;
  return word;
}

/// Appends append(to, bits, i) for each vector of a word's first `count` objects. It writes no more entries than there
/// are objects, so the last few go one at a time, through value(i).
template <class Append, class Value>
VANTAGE_INLINE std::uint32_t* append_word(std::uint32_t* to, const std::uint64_t& word, std::size_t count,
                                          Append append, Value value) {
  if (word == 0) return to;
  // Reading a byte again takes fewer instructions than shifting it out.
  const auto bits_from = [&word, copy = word](std::size_t i) {
    return width == 8 ? group_at(&word, i / 8) : static_cast<unsigned>(copy >> i) & all_lanes;
  };
  if (count >= 64) {
    VANTAGE_UNROLL
    for (std::size_t i = 0; i < 64; i += width) to += append(to, bits_from(i), i);
    return to;
  }
  std::size_t i = 0;
  for (; i + width <= count; i += width) to += append(to, bits_from(i), i);
  for (; i < count; ++i) {
    *to = value(i);
    to += word >> i & 1;
  }
  return to;
}

/// Lists the set bits of word_at(0), word_at(1) and so on, which are words in memory.
template <class WordAt>
VANTAGE_INLINE std::size_t list_bits(WordAt word_at, std::size_t count, std::uint32_t first_index, std::uint32_t* out) {
  std::int32_t lanes = width;
  VANTAGE_OPAQUE(lanes);  // Or each vector would get a constant of its own, and GCC builds those anew for each word.
  const Int step = lanes;
  std::uint32_t* to = out;
  for (std::size_t base = 0; base < count; base += 64) {
    const std::uint32_t first = first_index + static_cast<std::uint32_t>(base);
    Int firsts = index_base(first);
    std::size_t left = count - base;
    // Once enough have been dropped, there is room to store the last part of a vector whole.
    if (left < 64 && static_cast<std::size_t>(to - out) + width <= base) left = (left + width - 1) / width * width;
    to = append_word(
        to, word_at(base / 64), left,
        [&](std::uint32_t* at, unsigned bits, std::size_t) {
          const std::size_t appended = append_indices(at, bits, firsts);
          firsts += step;
          return appended;
        },
        [&](std::size_t i) { return first + static_cast<std::uint32_t>(i); });
  }
  return static_cast<std::size_t>(to - out);
}

inline std::size_t list_indices(const std::uint64_t* words, std::size_t count, std::uint32_t first_index,
                                std::uint32_t* out) {
  return list_bits([&](std::size_t w) -> auto& { return words[w]; }, count, first_index, out);
}

inline std::size_t list_values(const std::uint64_t* words, std::size_t count, const std::uint32_t* values,
                               std::uint32_t* out) {
  std::uint32_t* to = out;
  for (std::size_t i = 0; i < count; i += 64) {
    to = append_word(
        to, words[i / 64], count - i,
        [&](std::uint32_t* at, unsigned bits, std::size_t j) { return append_selected(at, bits, values + i + j); },
        [&](std::size_t j) { return values[i + j]; });
  }
  return static_cast<std::size_t>(to - out);
}

/// The bits that bits_at(i) gives for the vectors of a word's first `count` objects, and no further ones.
template <class BitsAt>
VANTAGE_INLINE std::uint64_t collect_word(std::size_t count, BitsAt bits_at) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < count && i < 64; i += width) word |= std::uint64_t{bits_at(i)} << i;
  return word & low_bits(count);
}

inline void match(const std::uint32_t* values, std::size_t count, std::size_t following, std::uint32_t mask,
                  std::uint64_t* words) {
  const std::size_t ahead = ahead_within(max_tile, following);
  const Int wanted = static_cast<std::int32_t>(mask);
  const auto shared_at = [&](std::size_t i) { return as_int(Float::load_unaligned(floats(values + i))) & wanted; };
  const auto misses_at = [&](std::size_t i) { return std::uint64_t{bits_of(shared_at(i) == Int(0))}; };
  std::size_t base = 0;
  for (; base + 64 <= count; base += 64) {
    std::uint64_t misses = 0;
    read_ahead(values + base, 64 * sizeof *values, ahead * sizeof *values);
    VANTAGE_UNROLL
    for (std::size_t i = 0; i < 64; i += 4 * width) {
      const std::size_t at = base + i;
      misses |=
          bits_of_zeros(shared_at(at), shared_at(at + width), shared_at(at + 2 * width), shared_at(at + 3 * width))
          << i;
    }
    words[base / 64] = ~misses;
  }
  if (base == count) return;
  std::uint64_t misses = 0;
  std::size_t i = base;
  for (; i + width <= count; i += width) misses |= misses_at(i) << (i - base);
  if (i != count && count >= width) {
    misses |= misses_at(count - width) >> (width - (count - i)) << (i - base);
  } else {
    for (; i < count; ++i) misses |= std::uint64_t{(values[i] & mask) == 0} << (i - base);
  }
  words[base / 64] = ~misses & low_bits(count - base);
}

inline bool clamp_ids(const std::uint32_t* given, std::size_t count, std::size_t following, std::uint32_t first,
                      std::uint32_t size, std::uint32_t* ids, std::uint64_t* strays) {
  // Flipping the top bit makes the signed comparison an unsigned one.
  const Int top = INT32_MIN;
  const Int end = Int(static_cast<std::int32_t>(size)) ^ top;
  const auto id_at = [&](std::size_t i) {
    return as_int(load_vector(given + i)) - Int(static_cast<std::int32_t>(first));
  };
  const std::size_t ahead = ahead_within(2 * max_tile, following);
  Int highest = top;
  for (std::size_t i = 0; i < count; i += width) {
    read_ahead(given + i, 1, ahead * sizeof *given);
    const Int id = id_at(i);
    highest = xsimd::max(highest, id ^ top);
    store_vector(ids + i, as_float(id));
  }
  if (bits_of(end > highest) == all_lanes) return false;
  for (std::size_t base = 0; base < count; base += 64) {
    strays[base / 64] = collect_word(count - base, [&](std::size_t i) {
      const Int id = as_int(load_vector(ids + base + i));
      const auto named = end > (id ^ top);
      store_vector(ids + base + i, as_float(select(named, id, Int(0))));
      return bits_of(named) ^ all_lanes;
    });
  }
  return true;
}

/// The masks of 64 objects, from their word in each view's row.
VANTAGE_INLINE void transpose_rows(const std::uint64_t* rows, std::size_t views, std::uint32_t* masks) {
  // Each lane holds several objects, `width` apart, and gathers `width` views for each of them at a time.
  constexpr std::size_t fields = 32 / width;
  const Int field_ones = static_cast<std::int32_t>(0xFFFFFFFF / all_lanes);
  for (std::size_t first = 0; first == 0 || first < views; first += width) {
    Int low = 0, high = 0;
    for (std::size_t view = views < first + width ? views : first + width; view-- > first;) {
      const auto* word = reinterpret_cast<const std::byte*>(rows + view * max_tile_words);
      low = (low + low) | (shifted_by_lane(read<std::int32_t>(word)) & field_ones);
      high = (high + high) | (shifted_by_lane(read<std::int32_t>(word + 4)) & field_ones);
    }
    VANTAGE_UNROLL
    for (std::size_t v = 0; v < 2 * fields; ++v) {
      Int bits = ((v < fields ? low : high) >> static_cast<std::int32_t>(v % fields * width)) & Int(all_lanes);
      if (first != 0) bits = (bits << static_cast<std::int32_t>(first)) | as_int(load_vector(masks + v * width));
      store_vector(masks + v * width, as_float(bits));
    }
  }
}

inline std::size_t masks_from_rows(const std::uint64_t* rows, std::size_t views, std::size_t count,
                                   std::uint32_t* masks) {
  std::uint64_t in_any_view[max_tile_words];
  for (std::size_t w = 0; w < words_for(count); w += width / 2) {
    Float any = 0.0F;
    for (std::size_t view = 0; view < views; ++view) any = any | load_vector(rows + view * max_tile_words + w);
    store_vector(in_any_view + w, any);
  }
  std::size_t seen = 0;
  for (std::size_t i = 0; i < count; i += 64) {
    const std::uint64_t* column = rows + i / 64;
    const std::uint64_t any = in_any_view[i / 64];
    seen += count_bits(any);
    std::uint32_t last[64];
    std::uint32_t* to = count - i >= 64 ? masks + i : last;
    transpose_rows(column, any != 0 ? views : 0, to);
    if (to == last) std::memcpy(masks + i, last, (count - i) * sizeof(std::uint32_t));
  }
  return seen;
}

inline void write_containments(const std::uint64_t* kept, const std::uint64_t* crossing, std::size_t count,
                               Containment* out) {
  for (std::size_t i = 0; i < count; i += 64) {
    Containment last[64];
    Containment* to = count - i >= 64 ? out + i : last;
    store_bit_sums(to, kept[i / 64], kept[i / 64] ^ crossing[i / 64]);
    if (to == last) std::memcpy(out + i, last, count - i);
  }
}

}  // namespace vantage::VANTAGE_ISA
