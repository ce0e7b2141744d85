#include "api/bounds.hpp"

#include <algorithm>
#include <cstring>

namespace vantage {
namespace {

using detail::BoundsParts;
using Step = detail::BoundsStep;

/// The arguments of bounds. Those with an item for each object start at `per_object`.
struct Arguments {
  Argument all[5];
  std::size_t count = 2;
  std::size_t per_object = 0;

  explicit Arguments(const BoundsParts& parts) {
    with_shape_arguments(parts, [&](const Argument& first, const Argument& second) {
      all[0] = first;
      all[1] = second;
    });
    if (parts.has(Step::indexed)) {
      per_object = count;
      all[count++] = input<"ids">(parts.ids.set);
    }
    if (parts.has(Step::transformed)) all[count++] = input<"local_to_world">(parts.local_to_world.set);
    if (parts.has(Step::positioned)) all[count++] = input<"position">(parts.position.set);
  }

  std::size_t size(std::size_t from, std::size_t to) const {
    detail::View common = *all[from].view;
    for (const Argument& next : std::span(all + from + 1, all + to)) {
      common.count = detail::common_size(common, *next.view);
      common.stride |= next.view->stride;
    }
    return common.count;
  }
  std::size_t objects() const { return size(per_object, count); }
};

/// A value has one item but repeats in every slice, so a slice of values lies wherever the step's arrays reach.
void make_room_for_values(BoundsParts& parts) {
  if (parts.place.whole == 0 || parts.has(Step::indexed)) return;
  const Arguments arguments(parts);
  if (arguments.all[0].view->form == Form::value && arguments.all[1].view->form == Form::value) {
    parts.place.whole = std::max(parts.place.whole, parts.place.first + arguments.objects());
  }
}

/// A copy with one more step, which must come later than all before it.
template <class T>
Bounds with_step(const Bounds& bounds, Step step, detail::Unset<In<T>> BoundsParts::* member, const In<T>& view) {
  Bounds wrapped = bounds;
  BoundsParts& parts = wrapped.parts();
  parts.steps |= parts.steps < step ? step : Step::out_of_order;
  (parts.*member).emplace(view);
  if (step == Step::indexed) parts.place = {};
  if (step != Step::subset) make_room_for_values(parts);
  return wrapped;
}

/// Checks what indexed(), transformed(), positioned() and subset() added, and sets the three sizes.
VANTAGE_NOINLINE Result check_steps(const BoundsParts& parts, CheckedBounds& checked, CommonOrigin common_origin) {
  if (parts.has(Step::out_of_order)) {
    return failure(Error::bad_argument,
                   "bounds: apply indexed, transformed, positioned and subset once each, in that order");
  }
  const Arguments arguments(parts);
  checked.count = checked.objects = arguments.objects();
  checked.shapes = parts.has(Step::indexed) ? arguments.size(0, 2) : checked.objects;
  const Argument* next = &arguments.all[2];
  Source& source = checked.source;
  Result result;
  if (parts.has(Step::indexed)) result = describe(*next++, checked.objects, checked.ids);
  if (result && parts.has(Step::transformed)) result = describe(*next++, checked.objects, source.matrix);
  if (result && parts.has(Step::positioned)) result = describe(*next++, checked.objects, source.position);
  if (result && parts.has(Step::subset)) {
    checked.count = parts.list.set.size();
    result = describe_quickly(input<"list">(parts.list.set), checked.count, checked.list);
  }
  if (!result) return result;
  if (checked.count != 0 && (checked.shapes == 0 || checked.objects == 0)) {
    return failure(Error::count_mismatch, "bounds: there are none for the ids or the list to refer to");
  }
  if (source.position.access == Access::repeated && common_origin == CommonOrigin::take_out) {
    std::memcpy(&checked.origin, source.position.at[0], sizeof checked.origin);
    source.position.access = Access::absent;
  }
  return {};
}

/// Out of line, so that views of one type share it.
template <class View>
VANTAGE_NOINLINE void slice_in_place(View& view, std::size_t first, std::size_t count) {
  view = view.slice(first, count);
}

}  // namespace

Bounds indexed(const Bounds& shared, In<std::uint32_t> ids) {
  return with_step(shared, Step::indexed, &BoundsParts::ids, ids);
}

Bounds transformed(const Bounds& local, In<Mat4> local_to_world) {
  return with_step(local, Step::transformed, &BoundsParts::local_to_world, local_to_world);
}

Bounds positioned(const Bounds& offsets, In<DVec3> position) {
  return with_step(offsets, Step::positioned, &BoundsParts::position, position);
}

Bounds subset(const Bounds& all, In<std::uint32_t> list) {
  return with_step(all, Step::subset, &BoundsParts::list, list);
}

// Only what is set, and field by field, for the reason that View gives.
Bounds::Bounds(const Bounds& other) noexcept : parts_(other.parts_.kind, other.parts_.place, other.parts_.first) {
  const BoundsParts& from = other.parts_;
  parts_.steps = from.steps;
  from.kind == BoundsKind::spheres ? parts_.radius.emplace(from.radius.set) : parts_.second.emplace(from.second.set);
  if (from.has(Step::indexed)) parts_.ids.emplace(from.ids.set);
  if (from.has(Step::transformed)) parts_.local_to_world.emplace(from.local_to_world.set);
  if (from.has(Step::positioned)) parts_.position.emplace(from.position.set);
  if (from.has(Step::subset)) parts_.list.emplace(from.list.set);
}

std::size_t Bounds::size() const {
  return parts_.has(Step::subset) ? parts_.list.set.size() : Arguments(parts_).objects();
}

Bounds Bounds::slice(std::size_t first, std::size_t count) const {
  Bounds part = *this;
  BoundsParts& parts = part.parts_;
  const auto cut = [&](auto& view) { slice_in_place(view, first, count); };
  if (parts.has(Step::subset)) {
    cut(parts.list.set);
    return part;
  }
  parts.place = detail::place_of(parts.place, size(), first);
  if (parts.has(Step::indexed)) {
    cut(parts.ids.set);
  } else {
    cut(parts.first);
    parts.kind == BoundsKind::spheres ? cut(parts.radius.set) : cut(parts.second.set);
  }
  if (parts.has(Step::transformed)) cut(parts.local_to_world.set);
  if (parts.has(Step::positioned)) cut(parts.position.set);
  return part;
}

VANTAGE_FLATTEN Result check_bounds(const Bounds& bounds, CheckedBounds& checked, CommonOrigin common_origin) {
  const BoundsParts& parts = bounds.parts();
  Source& source = checked.source;
  source.kind = parts.kind;
  source.matrix.access = source.position.access = checked.ids.access = checked.list.access = Access::absent;
  checked.origin = {};
  if (parts.steps != 0) {
    if (const Result steps = check_steps(parts, checked, common_origin); !steps) return steps;
  }
  const Result shapes = with_shape_arguments(parts, [&](const Argument& first, const Argument& second) {
    if (parts.steps == 0)
      checked.count = checked.objects = checked.shapes = detail::common_size(*first.view, *second.view);
    const Result result = describe_quickly(first, checked.shapes, source.first);
    return result ? describe_quickly(second, checked.shapes, source.second) : result;
  });
  if (!shapes) return shapes;
  checked.first = parts.place.first;
  checked.whole = parts.place.whole != 0 ? parts.place.whole : checked.objects;
  if (checked.count > max_items || checked.whole > max_items) return failure(Fault::too_many, messages_for<"bounds">);
  if (checked.first > checked.whole || checked.objects > checked.whole - checked.first)
    return failure(Fault::slice, messages_for<"bounds">);
  plan_loads(source, checked.shapes);
  return {};
}

}  // namespace vantage
