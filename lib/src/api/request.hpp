// A cull's frusta and options, checked.
#pragma once

#include "api/bounds.hpp"
#include "api/placement.hpp"
#include "backends/kernels.hpp"
#include "vantage/cull.hpp"

namespace vantage {

inline constexpr std::size_t max_lod_thresholds = 15;

struct Request {
  const Kernels& backend = kernels();
  std::span<const Frustum> frusta;
  const CullOptions& options;
  Stream layers;
  bool plain;  ///< Nothing is asked but the frustum test.

  Request(std::span<const Frustum> views, const CullOptions& given) : frusta(views), options(given) {}

  /// `whole` is the number of objects that the options' arrays cover.
  Result check(std::size_t whole);

  /// Fails if an output shares bytes with an array in the options. An output of bits may be `own_candidates`.
  Result check_apart(const Region& output, const Messages&, std::size_t whole, bool own_candidates = false) const;

  const Filter& filter(std::size_t view) const {
    return options.view_filters.empty() ? options.filter : options.view_filters[view];
  }
  /// The camera that a view's distances and sizes are measured from.
  const Volume& viewpoint(std::size_t view) const {
    const Frustum* other = filter(view).viewpoint;
    return volume_of(other != nullptr ? *other : frusta[view]);
  }
  bool wants_detail() const { return !options.detail.lod.empty() || !options.detail.depth.empty(); }
};

inline bool has_limits(const Filter& filter) {
  return filter.min_distance != 0 || !(filter.max_distance >= FLT_MAX) || filter.min_screen_size != 0;
}

/// Checks that a span has memory for `needed` items.
template <class T>
Result check_room(std::span<T> output, std::size_t needed, const Messages& messages) {
  if (output.size() < needed) return failure(Error::short_output, messages.short_output);
  if (output.data() == nullptr && needed != 0) return failure(Error::null_pointer, messages.null);
  return {};
}

}  // namespace vantage
