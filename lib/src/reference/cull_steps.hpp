// The scalar back end's steps of a cull. backends/tables/cull.hpp says what each does.
#pragma once

#include <bit>
#include <type_traits>

#include "data/planes.hpp"
#include "reference/bounds.hpp"
#include "vantage/cull.hpp"

namespace vantage::reference {

inline bool bit(const std::uint64_t* words, std::size_t i) { return (words[i / 64] >> i % 64 & 1) != 0; }

/// Sets bit i to predicate(i), which may read that bit's old value.
template <class Predicate>
void set_bits(std::uint64_t* words, std::size_t count, Predicate predicate) {
  for (std::size_t base = 0; base < count; base += 64) {
    std::uint64_t word = 0;
    for (std::size_t i = base; i < count && i < base + 64; ++i) word |= std::uint64_t{predicate(i)} << i % 64;
    words[base / 64] = word;
  }
}

/// A volume's planes in the coordinates of the bounds, tested one by one.
class PlaneList {
 public:
  explicit PlaneList(const Placed& placed) : margin_(placed.margin), count_(placed.volume->plane_count) {
    const Volume volume = with_planes(*placed.volume);
    for (std::size_t n = 0; n < count_; ++n) {
      const Vector<float> normal = to<float>(volume.rows[n]) / row_scale;
      planes_[n] = {normal, volume.rows[n].offset / row_scale - dot(normal, to<float>(placed.apex))};
    }
  }

  template <class Bound>
  bool keeps(const Bound& bound) const {
    const float magnitude = magnitude_sum(bound.center);
    const float allowance = margin_ + margins::position * magnitude + margins::size * bound.size();
    // No early exit: a branch that is mispredicted costs more than the planes that it saves.
    bool outside = false;
    VANTAGE_UNROLL
    for (std::size_t n = 0; n < side_count; ++n) outside |= clearance(planes_[n], bound) > allowance;
    for (std::size_t n = side_count; n < count_; ++n) {
      VANTAGE_OPAQUE(n);  // Unrolled, this rare loop would double the size of each sweep.
      outside |= clearance(planes_[n], bound) > allowance;
    }
    const bool may_overflow = !(magnitude + bound.size() < 1e38F);
    return may_overflow | !outside;
  }

  template <class Bound>
  bool holds(const Bound& bound) const {
    const auto within = [&](const HalfSpace<float>& plane) {
      return plane.at(bound.center) + bound.reach(plane.normal) <= 0;
    };
    return std::isfinite(magnitude_sum(bound.center) + bound.size()) && std::all_of(planes_, planes_ + count_, within);
  }

 private:
  float margin_;
  std::size_t count_;
  HalfSpace<float> planes_[max_planes];
};

template <class Keeps>
std::size_t sweep(const Sweep& job, Keeps keeps) {
  std::size_t seen = 0;
  for (std::size_t base = 0; base < job.count; base += 64) {
    const std::size_t count = std::min<std::size_t>(job.count - base, 64);
    std::uint64_t word = job.candidates != nullptr ? job.candidates[base / 64] : low_bits(count);
    if (word != 0) {
      std::uint64_t kept = 0;
      set_bits(&kept, count, [&](std::size_t i) { return keeps(base + i); });
      word &= kept;
    }
    if (job.indices == nullptr) job.words[base / 64] = word;
    for (; word != 0; word &= word - 1, ++seen) {
      const auto i = static_cast<std::uint32_t>(base + static_cast<std::size_t>(std::countr_zero(word)));
      if (job.indices != nullptr) job.indices[seen] = job.first_index + i;
    }
  }
  return seen;
}

inline void fetch_words(const Stream& stream, const Picks& picks, std::uint32_t* out) {
  for (std::size_t i = 0; i < picks.count; ++i)
    out[i] = read_item<std::uint32_t, std::uint32_t>(stream, picked(picks, i));
}

inline bool clamp_ids(const std::uint32_t* given, std::size_t count, std::size_t /*following*/, std::uint32_t first,
                      std::uint32_t size, std::uint32_t* ids, std::uint64_t* strays) {
  bool any = false;
  set_bits(strays, count, [&](std::size_t i) {
    const bool stray = given[i] - first >= size;
    ids[i] = stray ? 0 : given[i] - first;
    any = any || stray;
    return stray;
  });
  return any;
}

template <class Bound>
bool is_within(const Limits& limits, const Bound& bound, double radius) {
  const Viewpoint& viewpoint = limits.viewpoint;
  const Vector<double> offset = abs(to<double>(bound.center) - to<double>(viewpoint.eye));
  const double distance = length(offset);
  if (!std::isfinite(distance + radius)) return true;
  double nearest = distance - radius;
  double farthest = distance + radius;
  if constexpr (!std::is_same_v<Bound, Ball<float>>) {
    const Vector<double> gap = offset - half_extent_of(bound);
    nearest = length(Vector<double>{std::fmax(gap.x, 0), std::fmax(gap.y, 0), std::fmax(gap.z, 0)});
    farthest = length(offset + half_extent_of(bound));
  }
  const double margin = viewpoint.margin + margins::position * (distance + radius);
  const double per_unit = viewpoint.orthographic ? 1 : distance - viewpoint.margin;
  return (limits.max_distance >= FLT_MAX || nearest - margin <= limits.max_distance) &&
         farthest + margin >= limits.min_distance &&
         !(radius * viewpoint.zoom * (1 + margins::size) < limits.min_screen_size * per_unit);
}

/// Calls use(bound, the radius of the sphere around it), as with_bound does for a tile.
template <class Use>
auto with_bound(const Source& source, std::size_t i, Use use) {
  if (source.kind == BoundsKind::spheres) {
    const Ball<float> ball = read_ball(source, i);
    return use(ball, std::abs(ball.radius));
  }
  const Block<float> block = read_block(source, i);
  return use(block, length(to<double>(block.half)));
}

/// `bounds` is a Source or a Tile, here and below.
template <class Bounds>
VANTAGE_NOINLINE bool within_limits(const Limits& limits, const Bounds& bounds, std::size_t i) {
  return with_bound(bounds, i, [&](const auto& bound, double radius) { return is_within(limits, bound, radius); });
}

template <class Bounds>
VANTAGE_NOINLINE bool within_planes(const PlaneList& planes, const Bounds& bounds, std::size_t i) {
  return with_bound(bounds, i, [&](const auto& bound, double) { return planes.holds(bound); });
}

template <class Bounds>
VANTAGE_FLATTEN std::size_t sweep_from(const Placed& placed, const Bounds& bounds, std::size_t first,
                                       const Sweep& job) {
  const PlaneList planes(placed);
  const std::size_t seen = sweep(job, [&](std::size_t i) {
    constexpr bool in_place = std::is_same_v<Bounds, Source>;  // A tile's job has neither ids nor limits.
    const std::size_t item = in_place && job.ids != nullptr ? job.ids[i] : first + i;
    const bool kept = with_bound(bounds, item, [&](const auto& bound, double) { return planes.keeps(bound); });
    return in_place && job.limits != nullptr ? kept && within_limits(*job.limits, bounds, item) : kept;
  });
  if (job.crossing == nullptr) return seen;
  set_bits(job.crossing, job.count,
           [&](std::size_t i) { return bit(job.words, i) && !within_planes(planes, bounds, first + i); });
  return seen;
}

inline std::size_t sweep_source(const Placed& placed, const Source& source, std::size_t first, const Sweep& job) {
  return sweep_from(placed, source, first, job);
}

VANTAGE_NOINLINE inline std::size_t sweep_tile(const Placed& placed, const Tile& tile, const Sweep& job) {
  return sweep_from(placed, tile, 0, job);
}

inline void sweep_views(const Placed* views, std::size_t view_count, const Tile& tile, const std::uint64_t* candidates,
                        std::uint64_t* rows, std::size_t* kept) {
  for (std::size_t v = 0; v < view_count; ++v)
    kept[v] = sweep_tile(views[v], tile, {tile.count, candidates, rows + v * max_tile_words});
}

inline std::size_t limit_tile(const Limits& limits, const Tile& tile, std::uint64_t* words) {
  return sweep({tile.count, words, words}, [&](std::size_t i) { return within_limits(limits, tile, i); });
}

template <class Bounds>
void measure_from(const Measuring& job, const Bounds& bounds, std::size_t first) {
  const Viewpoint& viewpoint = job.viewpoint;
  for (std::size_t i = 0; i < job.count; ++i) {
    if (job.words != nullptr && !bit(job.words, i)) continue;
    with_bound(bounds, first + i, [&](const auto& bound, double radius) {
      const Vector<float> offset = bound.center - to<float>(viewpoint.eye);
      if (job.depth != nullptr) job.depth[i] = dot(offset, to<float>(viewpoint.front));
      if (job.lod == nullptr) return;
      const double size = radius * viewpoint.zoom / (viewpoint.orthographic ? 1 : length(offset));
      int level = 0;
      for (const float limit : job.distances) level += length(offset) > limit;
      for (const float limit : job.screen_sizes) level += size < limit;
      job.lod[i] = static_cast<std::uint8_t>(level);
    });
  }
}

inline void measure_source(const Measuring& job, const Source& source, std::size_t first) {
  measure_from(job, source, first);
}

inline void measure_tile(const Measuring& job, const Tile& tile) { measure_from(job, tile, 0); }

inline void match(const std::uint32_t* values, std::size_t count, std::size_t /*following*/, std::uint32_t mask,
                  std::uint64_t* words) {
  set_bits(words, count, [&](std::size_t i) { return (values[i] & mask) != 0; });
}

inline std::size_t list_indices(const std::uint64_t* words, std::size_t count, std::uint32_t first_index,
                                std::uint32_t* out) {
  return sweep({count, words, nullptr, out, first_index}, [](std::size_t) { return true; });
}

inline std::size_t list_values(const std::uint64_t* words, std::size_t count, const std::uint32_t* values,
                               std::uint32_t* out) {
  std::size_t listed = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (bit(words, i)) out[listed++] = values[i];
  }
  return listed;
}

inline std::size_t masks_from_rows(const std::uint64_t* rows, std::size_t views, std::size_t count,
                                   std::uint32_t* masks) {
  std::size_t seen = 0;
  for (std::size_t i = 0; i < count; ++i) {
    masks[i] = 0;
    for (std::size_t view = 0; view < views; ++view)
      masks[i] |= std::uint32_t{bit(rows + view * max_tile_words, i)} << view;
    seen += masks[i] != 0;
  }
  return seen;
}

inline void write_containments(const std::uint64_t* kept, const std::uint64_t* crossing, std::size_t count,
                               Containment* out) {
  for (std::size_t i = 0; i < count; ++i)
    out[i] = bit(crossing, i) ? Containment::crossing : bit(kept, i) ? Containment::inside : Containment::outside;
}

}  // namespace vantage::reference
