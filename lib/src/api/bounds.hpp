// Bounds that have passed their checks.
#pragma once

#include "api/usual.hpp"
#include "data/tile.hpp"

namespace vantage {

struct CheckedBounds {
  Source source;
  Stream ids, list;     ///< Of indexed() and subset().
  std::size_t count;    ///< How many answers a call gives: the list's length, or else `objects`.
  std::size_t objects;  ///< The length of the ids, matrices and positions.
  std::size_t shapes;   ///< The length of the source's first and second stream.
  std::size_t first;    ///< The index in the whole of object 0.
  std::size_t whole;    ///< The number of objects in the whole.
  DVec3 origin;         ///< A position that all objects share, taken out of the source.

  bool is_subset() const { return list.access != Access::absent; }
  bool has_positions() const { return source.position.access != Access::absent; }
  bool is_listed() const { return is_subset() || ids.access != Access::absent; }
  bool is_moved() const { return has_positions() || source.matrix.access != Access::absent; }

  /// Whether the bounds can be tested where they lie.
  bool is_direct() const {
    return !is_moved() && !is_listed() && source.first.access != Access::scattered &&
           source.second.access != Access::scattered;
  }

  /// Together these two call use(region) for all the memory that they are read from, but for a subset's list.
  template <class Use>
  VANTAGE_INLINE void for_each_shape_input(Use use) const {
    for_each_region(source.first, shapes, use);
    for_each_region(source.second, shapes, use);
  }
  template <class Use>
  VANTAGE_INLINE void for_each_object_input(Use use) const {
    for_each_region(ids, objects, use);
    for_each_region(source.matrix, objects, use);
    for_each_region(source.position, objects, use);
  }
};

enum class CommonOrigin { take_out, keep };

VANTAGE_INLINE Argument first_of_box(const detail::BoundsParts& parts) {
  Argument first = input<"min">(parts.first);
  if (parts.kind != BoundsKind::boxes) first.messages = messages_for<"center">;
  return first;
}

VANTAGE_INLINE Argument second_of_box(const detail::BoundsParts& parts) {
  Argument second = input<"max">(parts.second.set);
  if (parts.kind != BoundsKind::boxes) second.messages = messages_for<"half_extent">;
  return second;
}

/// Returns use(first, second) for the two views that every kind of bounds has.
template <class Use>
VANTAGE_INLINE auto with_shape_arguments(const detail::BoundsParts& parts, Use use) {
  if (parts.kind == BoundsKind::spheres) return use(input<"center">(parts.first), input<"radius">(parts.radius.set));
  return use(first_of_box(parts), second_of_box(parts));
}

/// The bytes of both parts of a bound.
inline std::size_t joined_size(const Source& source) { return 12 + std::size_t{4} * source.second.words; }

/// For `count` bounds. A centre and its radius, or a min and its max, load as one item if they are adjacent.
inline void plan_loads(Source& source, std::size_t count) {
  source.count = count;
  Stream& first = source.first;
  const Stream& second = source.second;
  const std::size_t size = joined_size(source);
  source.joined = first.access == Access::strided && second.access == Access::strided &&
                  first.stride == second.stride && first.stride >= size && second.at[0] == first.at[0] + 12;
  if (source.joined && first.stride == size) first.access = Access::packed;
}

Result check_bounds(const Bounds&, CheckedBounds&, CommonOrigin = CommonOrigin::take_out);

}  // namespace vantage
