// Copies the picked items of a stream into an array for each component.
#pragma once

#include "data/tile.hpp"
#include "simd/streams.hpp"

namespace vantage::VANTAGE_ISA {

/// Gives the address of item ids[i].
template <class Byte>
VANTAGE_INLINE auto listed_from(Byte* first, std::size_t stride, const std::uint32_t* ids) {
  return [=](std::size_t i) { return first + ids[i] * stride; };
}

/// Out of line, since it has a way to read each form, and several loops need it only for their last vector.
VANTAGE_FLATTEN VANTAGE_NOINLINE inline void load_listed_matrices(const Stream& stream, const std::uint32_t* ids,
                                                                  Pack<16>& matrices) {
  matrices = load_matrices(listed_from(stream.at[0], stream.stride, ids), stream.form);
}

/// The items `ids[0 .. width)`, from a stream of any access. Reads those items' bytes alone.
template <std::size_t K>
VANTAGE_INLINE Pack<K> load_listed(const Stream& stream, const std::uint32_t* ids) {
  if constexpr (K == 16) {
    Pack<16> matrices;
    load_listed_matrices(stream, ids, matrices);
    return matrices;
  } else if constexpr (K == 3) {
    Pack<3> items;
    for (std::size_t c = 0; c < 3; ++c) {
      items.c[c] =
          gather(listed_from(stream.form == Form::split ? stream.at[c] : stream.at[0] + 4 * c, stream.stride, ids));
    }
    return items;
  } else {
    return load_items<K>(listed_from(stream.at[0], stream.stride, ids));
  }
}

/// How far ahead to ask for items of K floats. A whole tile hides the wait for memory, but crowds the first-level
/// cache.
template <std::size_t K>
VANTAGE_INLINE std::size_t bytes_ahead(const Picks& picks) {
  return 4 * K * ahead_within(!picks.uncached ? 512 / K : K == 16 ? min_tile : 2048 / K, picks.following);
}

/// Asks for every listed item, if they are uncached. A loop that does nothing else keeps far more reads in flight than
/// one that uses them.
VANTAGE_INLINE void read_listed_ahead(const Stream& stream, const Picks& picks) {
  if (picks.ids == nullptr || !picks.uncached) return;
  for (std::size_t c = 0; c < (stream.form == Form::split ? 3U : 1U); ++c) {
    for (std::size_t i = 0; i < picks.count; ++i) prefetch(stream.at[c] + picks.ids[i] * stream.stride);
  }
}

/// Calls use(i, items) for each vector of picks. The whole vectors of a packed array come from packed(first), in a loop
/// of their own. The rest come from other(first, ids), where ids is null if the vector may be loaded in one piece.
template <class Packed, class Other, class Use>
VANTAGE_INLINE void for_each_pick(const Stream& stream, const Picks& given, Packed packed, Other other, Use use) {
  const Picks picks = given;
  const bool repeats = stream.access == Access::repeated;
  const bool in_order = picks.ids == nullptr && stream.access != Access::scattered;
  const std::size_t whole = repeats ? picks.count : in_order ? picks.count / width * width : 0;
  std::size_t i = 0;
  if (stream.access == Access::packed) {
    for (; i < whole; i += width) use(i, packed(picks.first + i));
  }
  for (; i < picks.count; i += width) {
    std::uint32_t sequence[width];
    const std::uint32_t* ids = nullptr;
    if (i >= whole && picks.ids != nullptr) {
      ids = picks.ids + i;
    } else if (i >= whole) {
      const Int last = static_cast<std::int32_t>(picks.count - 1 - i);
      store_vector(sequence,
                   as_float(xsimd::min(lane_numbers(), last) + Int(static_cast<std::int32_t>(picks.first + i))));
      ids = sequence;
    }
    use(i, other(picks.first + i, ids));
  }
}

/// The same for items of K floats.
template <std::size_t K, class Use>
VANTAGE_INLINE void for_each_picked(const Stream& given, const Picks& picks, Use use) {
  Stream stream = given;
  if constexpr (K == 4 || K == 6) {
    if (const std::uint32_t* ids = picks.ids) {
      for (std::size_t i = 0, count = picks.count; i < count; i += width) use(i, load_listed<K>(stream, ids + i));
      return;
    }
  }
  if constexpr (K == 1) {
    // A gather has too few registers in the loop that serves every layout.
    if (picks.ids == nullptr && stream.access == Access::strided && picks.count % width == 0) {
      for (std::size_t i = 0, first = picks.first, count = picks.count; i < count; i += width)
        use(i, load_stream<1>(stream, Access::strided, first + i));
      return;
    }
  }
  const auto packed = [&, ahead = bytes_ahead<K>(picks)](std::size_t first) {
    read_ahead(stream.at[0] + first * 4 * K, width * 4 * K, ahead);
    return load_stream<K>(stream, Access::packed, first);
  };
  const auto other = [&, next_tile = ahead_within(min_tile, picks.following)](std::size_t first,
                                                                              const std::uint32_t* ids) {
    // Matrices are read out of line, and the copy would leave its registers if it were passed there.
    if (ids != nullptr) return load_listed<K>(K == 16 ? given : stream, ids);
    // This loop is long enough to hide the reading of the next tile's structs, for every step that wants a member.
    if (K == 16) read_items_ahead(stream.at[0] + first * stream.stride, stream.stride, next_tile);
    // Matrices of any access can be read by their stride, which is 0 for one that repeats.
    return load_stream<K>(stream, K == 16 ? Access::strided : stream.access, first);
  };
  for_each_pick(stream, picks, packed, other, use);
}

/// Component c of pick i goes to lanes[c pitch + i], up to a whole vector.
template <std::size_t K>
VANTAGE_FLATTEN VANTAGE_NOINLINE void fetch(const Stream& stream, const Picks& picks, void* lanes, std::size_t pitch) {
  const auto store = [&](std::size_t i, const Pack<K>& items) {
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < K; ++c) store_vector(floats(lanes) + c * pitch + i, items.c[c]);
  };
  if (K != 3 || stream.access != Access::lanes || picks.ids != nullptr || picks.count < width)
    return for_each_picked<K>(stream, picks, store);
  // The padding repeats some items, and the last vector then overlaps the one before.
  const std::size_t last = picks.count - width;
  const auto load = [soa = stream, first = picks.first](std::size_t i) {
    return load_stream<K>(soa, Access::lanes, first + i);
  };
  store((picks.count - 1) / width * width, load(last));
  for (std::size_t i = 0; i < last; i += width) store(i, load(i));
  store(last, load(last));
}

/// Positions in double: each less `anchor`, rounded to float.
class RelativePositions {
 public:
  VANTAGE_INLINE RelativePositions(const Stream& stream, const DVec3& anchor) : stream_(stream) {
    const double components[3] = {anchor.x, anchor.y, anchor.z};
    const bool packed = stream.access == Access::packed;
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < 3; ++c) {
      double* const first = anchors_ + (packed ? c : c * width);
      VANTAGE_UNROLL
      for (std::size_t i = 0; i < width; ++i) first[packed ? 3 * i : i] = components[c];
    }
  }

  /// Calls use(i, items) for each vector of picks.
  template <class Use>
  VANTAGE_INLINE void for_each(const Picks& picks, Use use) const {
    const std::size_t ahead = bytes_ahead<6>(picks);
    for_each_pick(
        stream_, picks, [&](std::size_t first) { return load_packed_from(first, ahead); },
        [&](std::size_t first, const std::uint32_t* ids) { return load_apart(first, ids); }, use);
  }

 private:
  /// From three arrays of `width` doubles: a component each, unless the stream is packed.
  template <class ArrayAt>
  VANTAGE_INLINE Pack<3> narrowed(ArrayAt at) const {
    return {{narrow(at(0), anchors_), narrow(at(1), anchors_ + width), narrow(at(2), anchors_ + 2 * width)}};
  }

  VANTAGE_INLINE Pack<3> from_triples(const void* doubles) const {
    const Pack<3> triples = narrowed([&](std::size_t v) { return static_cast<const double*>(doubles) + v * width; });
    return load_packed<3>(reinterpret_cast<const std::byte*>(&triples));
  }

  VANTAGE_INLINE Pack<3> load_packed_from(std::size_t first, std::size_t ahead) const {
    read_ahead(stream_.at[0] + 24 * first, 24 * width, ahead);
    return from_triples(stream_.at[0] + 24 * first);
  }

  VANTAGE_INLINE Pack<3> load_apart(std::size_t first, const std::uint32_t* ids) const {
    if (ids == nullptr && stream_.access == Access::lanes)
      return narrowed([&](std::size_t c) { return stream_.at[c] + 8 * first; });
    const bool packed = stream_.access == Access::packed;
    double copies[3 * width];
    for (std::size_t i = 0; i < width; ++i) {
      const std::size_t offset = (ids != nullptr ? ids[i] : first + i) * stream_.stride;
      if (packed) {
        std::memcpy(copies + 3 * i, stream_.at[0] + offset, sizeof(DVec3));
        continue;
      }
      VANTAGE_UNROLL
      for (std::size_t c = 0; c < 3; ++c) {
        const std::byte* component = stream_.form == Form::split ? stream_.at[c] : stream_.at[0] + 8 * c;
        copies[c * width + i] = read<double>(component + offset);
      }
    }
    return packed ? from_triples(copies) : narrowed([&](std::size_t c) { return copies + c * width; });
  }

  Stream stream_;
  double anchors_[3 * width];
};

}  // namespace vantage::VANTAGE_ISA
