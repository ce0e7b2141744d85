#include "api/request.hpp"

#include <algorithm>

namespace vantage {
namespace {

Result check_filter(const Filter& filter, bool has_layers, std::size_t whole) {
  if (filter.layer_mask != Filter{}.layer_mask && !has_layers && whole != 0) {
    return failure(Error::bad_argument, "layer_mask: needs CullOptions::layers");
  }
  if (!filter.candidates.empty() && filter.candidates.size() < words_for(whole)) {
    return failure(Fault::count, messages_for<"candidates">);
  }
  if (lacks_memory(filter.candidates)) return failure(Fault::null, messages_for<"candidates">);
  if (!(filter.min_distance >= 0)) return failure(Error::bad_argument, "min_distance: negative or NaN");
  if (!(filter.max_distance >= filter.min_distance)) {
    return failure(Error::bad_argument, "max_distance: less than min_distance, or NaN");
  }
  if (!(filter.min_screen_size >= 0)) return failure(Error::bad_argument, "min_screen_size: negative or NaN");
  if (filter.viewpoint != nullptr && !filter.viewpoint->valid())
    return failure(Error::bad_frustum, "viewpoint: not valid");
  return {};
}

Result check_detail(const Detail& detail, std::size_t whole) {
  if (!detail.lod.empty()) {
    if (const Result room = check_room(detail.lod, whole, messages_for<"lod">); !room) return room;
  }
  if (!detail.depth.empty()) {
    if (const Result room = check_room(detail.depth, whole, messages_for<"depth">); !room) return room;
  }
  if (detail.lod_distances.size() + detail.lod_screen_sizes.size() > max_lod_thresholds) {
    return failure(Error::too_many, "lod_distances: more than 15 thresholds, with lod_screen_sizes");
  }
  if (lacks_memory(detail.lod_distances)) return failure(Fault::null, messages_for<"lod_distances">);
  if (lacks_memory(detail.lod_screen_sizes)) return failure(Fault::null, messages_for<"lod_screen_sizes">);
  return {};
}

}  // namespace

Result Request::check_options(std::size_t whole) {
  const bool has_layers = options.layers.view().form != Form::absent;
  if (has_layers) {
    if (const Result checked = describe_quickly(input<"layers">(options.layers), whole, layers); !checked)
      return checked;
  }
  if (!options.view_filters.empty()) {
    if (options.view_filters.size() != frusta.size()) return failure(Fault::count, messages_for<"view_filters">);
    if (lacks_memory(options.view_filters)) return failure(Fault::null, messages_for<"view_filters">);
    if (!is_default(options.filter) || options.filter.viewpoint != nullptr) {
      return failure(Error::bad_argument, "filter: set either this or view_filters");
    }
  }
  for (std::size_t view = 0; view < frusta.size(); ++view) {
    if (const Result checked = check_filter(filter(view), has_layers, whole); !checked) return checked;
    const bool limited = has_limits(filter(view)) && volume_of(frusta[view]).shape != Shape::nothing;
    if ((limited || (view == 0 && wants_detail())) && viewpoint(view).zoom == 0) {
      return failure(Error::bad_argument, "viewpoint: distance and size need a frustum that has an eye");
    }
  }
  return check_detail(options.detail, whole);
}

void Request::keep_from_inputs(Outputs& outputs, std::size_t whole, bool own_candidates) const {
  const auto keep_from_span = [&](auto items, bool reusable) {
    if (!items.empty()) outputs.keep_from(Region(items), reusable);
  };
  if (layers.access != Access::absent) outputs.keep_from(Region(layers.at[0], 4, layers.stride, whole));
  keep_from_span(options.filter.candidates, own_candidates);
  for (const Filter& each : options.view_filters) keep_from_span(each.candidates, own_candidates);
  keep_from_span(options.detail.lod_distances, false);
  keep_from_span(options.detail.lod_screen_sizes, false);
}

}  // namespace vantage
