// Bounds that have passed their checks.
#pragma once

#include "api/describe.hpp"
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

  /// Whether the bounds can be tested where they lie.
  bool is_direct() const {
    return source.matrix.access == Access::absent && !has_positions() && ids.access == Access::absent && !is_subset() &&
           source.first.access != Access::scattered && source.second.access != Access::scattered;
  }

  /// Calls use(region) for all the memory that they are read from, but for a subset's list.
  template <class Use>
  VANTAGE_INLINE void for_each_input(Use use) const {
    for_each_region(source.first, shapes, use);
    for_each_region(source.second, shapes, use);
    for_each_region(ids, objects, use);
    for_each_region(source.matrix, objects, use);
    for_each_region(source.position, objects, use);
  }
};

enum class CommonOrigin { take_out, keep };

/// Returns use(first, second) for the two views that every kind of bounds has.
template <class Use>
VANTAGE_INLINE auto with_shape_arguments(const detail::BoundsParts& parts, Use use) {
  if (parts.kind == BoundsKind::spheres) return use(input<"center">(parts.first), input<"radius">(parts.radius.set));
  const bool corners = parts.kind == BoundsKind::boxes;
  return use(corners ? input<"min">(parts.first) : input<"center">(parts.first),
             corners ? input<"max">(parts.second.set) : input<"half_extent">(parts.second.set));
}

/// Lets a centre and its radius, or a min and its max, load as one item.
inline void join_if_adjacent(Source& source) {
  Stream& first = source.first;
  const Stream& second = source.second;
  const std::size_t size = 12 + std::size_t{4} * second.words;
  source.joined = first.access == Access::strided && second.access == Access::strided &&
                  first.stride == second.stride && first.stride >= size && second.at[0] == first.at[0] + 12;
  if (source.joined && first.stride == size) first.access = Access::packed;
}

/// Checks what indexed(), transformed(), positioned() and subset() added, and sets the three sizes.
Fault check_steps(const detail::BoundsParts&, CheckedBounds&, CommonOrigin);

VANTAGE_INLINE Result check_bounds(const Bounds& bounds, CheckedBounds& checked,
                                   CommonOrigin common_origin = CommonOrigin::take_out) {
  const detail::BoundsParts& parts = bounds.parts();
  Source& source = checked.source;
  source.kind = parts.kind;
  source.matrix.access = source.position.access = checked.ids.access = checked.list.access = Access::absent;
  checked.origin = {};
  if (parts.steps != 0) {
    if (const Fault fault = check_steps(parts, checked, common_origin)) return fault.result();
  }
  const Fault fault = with_shape_arguments(parts, [&](const Argument& first, const Argument& second) {
    if (parts.steps == 0)
      checked.count = checked.objects = checked.shapes = detail::common_size(*first.view, *second.view);
    const Fault first_fault = describe_inline(first, checked.shapes, source.first);
    return first_fault ? first_fault : describe_inline(second, checked.shapes, source.second);
  });
  if (fault) return fault.result();
  checked.first = parts.place.first;
  checked.whole = parts.place.whole != 0 ? parts.place.whole : checked.objects;
  if (checked.count > max_items || checked.whole > max_items)
    return failure(Error::too_many, messages_for<"bounds">.too_many);
  if (checked.first > checked.whole || checked.objects > checked.whole - checked.first)
    return failure(Error::bad_argument, messages_for<"bounds">.slice);
  join_if_adjacent(source);
  return {};
}

}  // namespace vantage
