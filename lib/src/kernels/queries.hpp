// What a cull may ask of bounds besides its frustum test.
#pragma once

#include "kernels/source.hpp"

namespace vantage::VANTAGE_ISA {

/// Lanes in the order of their bounds.
template <class Load>
VANTAGE_INLINE Float in_order(Float lanes) {
  if constexpr (requires { requires Load::any_order; }) return ordered_from_fours(lanes);
  return lanes;
}

/// The squares of some thresholds, padded to whole steps with one that nothing passes.
class Thresholds {
 public:
  VANTAGE_INLINE Thresholds(const float* values, std::size_t count, Float never_passed) : count_(count) {
    for (std::size_t t = 0; t < (count / step + 1) * step; ++t)
      squares_[t] = t < count ? Float(values[t]) * abs(Float(values[t])) : never_passed;
  }

  VANTAGE_INLINE bool empty() const { return count_ == 0; }

  /// `level`, plus how many of them pass(square).
  template <class Passes>
  VANTAGE_INLINE Int count(Int level, Passes passes) const {
    const auto count_from = [&](std::size_t first) {
      VANTAGE_UNROLL
      for (std::size_t t = 0; t < step; ++t) level = counted(level, passes(squares_[first + t]));
    };
    count_from(0);
    if (count_ > step) [[unlikely]] {
      for (std::size_t t = step; t < count_; t += step) count_from(t);
    }
    return level;
  }

 private:
  static constexpr std::size_t step = 4;

  std::size_t count_;
  Float squares_[max_lod_thresholds + 1];
};

/// A job's thresholds, which the loops of all layouts take ready made.
struct Levels {
  Thresholds distances, sizes;

  VANTAGE_INLINE explicit Levels(const Measuring& job)
      : distances(job.distances.data(), job.distances.size(), infinity()),
        sizes(job.screen_sizes.data(), job.screen_sizes.size(), 0.0F) {}
};

/// The last vector overlaps the one before if it would pass `readable`.
template <class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE void measure(const Measuring& job, const Levels& levels, const Load& given_load,
                                              std::size_t readable) {
  Load load = given_load;
  const Vec3s eye = broadcast(job.viewpoint.eye), front = broadcast(job.viewpoint.front);
  const Float zoom = job.viewpoint.zoom;
  const bool orthographic = job.viewpoint.orthographic;
  const auto& [distances, sizes] = levels;
  std::uint8_t* const lod = job.lod;
  float* const depth = job.depth;
  for (std::size_t base = 0, count = job.count; base < count; base += 64) {
    if (job.words != nullptr && job.words[base / 64] == 0) continue;
    for (std::size_t at = base, end = base + 64 < count ? base + 64 : count; at < end; at += width) {
      const std::size_t i = at < readable - width ? at : readable - width;
      auto solids = load(i);
      const Vec3s offset = center_of(solids) - eye;
      if (depth != nullptr) [[likely]]
        store_vector(depth + i, in_order<Load>(dot(offset, front)));
      if (lod == nullptr) [[unlikely]]
        continue;
      const Float square = dot(offset, offset);
      Int level = distances.count(0, [&](Float limit) { return square > limit; });
      if (!sizes.empty()) [[unlikely]] {
        const Float size = radius_of(solids) * zoom;
        const Float per_unit = orthographic ? Float(1.0F) : square;
        level = sizes.count(level, [&](Float limit) { return size * size < per_unit * limit; });
      }
      store_bytes(lod + i, as_int(in_order<Load>(as_float(level))));
    }
  }
}

inline void measure_tile(const Measuring& job, const Tile& tile) {
  const Levels levels(job);
  with_reader(tile, [&](const auto& load) { measure(job, levels, load, job.count + width); });
}

inline void measure_source(const Measuring& job, const Source& source, std::size_t first) {
  const Levels levels(job);
  with_regular_loader(source, first, [&](const auto& load) { measure(job, levels, load, job.count); });
}

}  // namespace vantage::VANTAGE_ISA
