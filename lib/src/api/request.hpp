// A cull's frusta and options, checked.
#pragma once

#include "api/bounds.hpp"
#include "api/outputs.hpp"
#include "api/placement.hpp"
#include "backends/kernels.hpp"
#include "vantage/cull.hpp"

namespace vantage {

inline bool has_limits(const Filter& filter) {
  return filter.min_distance != 0 || !(filter.max_distance >= FLT_MAX) || filter.min_screen_size != 0;
}

template <class T>
bool lacks_memory(std::span<T> items) {
  return items.data() == nullptr && !items.empty();
}

inline bool is_default(const Filter& filter) {
  return filter.layer_mask == Filter{}.layer_mask && filter.candidates.empty() && !has_limits(filter);
}

/// Whether nothing is asked but the frustum test.
inline bool is_plain(const CullOptions& options) {
  return options.layers.view().form == Form::absent && options.view_filters.empty() && is_default(options.filter) &&
         !options.exact && options.detail.lod.empty() && options.detail.depth.empty();
}

struct Request {
  const Kernels& backend = kernels();
  std::span<const Frustum> frusta;
  const CullOptions& options;
  Stream layers;
  bool plain;

  Request(std::span<const Frustum> views, const CullOptions& given) : frusta(views), options(given) {}

  /// `whole` is the number of objects that the options' arrays cover.
  VANTAGE_INLINE Result check(std::size_t whole) {
    if (lacks_memory(frusta)) return failure(Fault::null, messages_for<"frusta">);
    for (const Frustum& frustum : frusta) {
      if (volume_of(frustum).shape == Shape::invalid) return failure(Error::bad_frustum, "frustum: not valid");
    }
    if (options.first_index + std::uint64_t{whole} > max_items + std::uint64_t{1}) {
      return failure(Error::too_many, "first_index: the last index would pass 2^32 - 1");
    }
    layers.access = Access::absent;
    plain = is_plain(options);
    return plain ? Result{} : check_options(whole);
  }

  /// Keeps the outputs from the arrays that the options read. An output of bits may be `own_candidates`.
  void keep_from_inputs(Outputs&, std::size_t whole, bool own_candidates = false) const;

  const Filter& filter(std::size_t view) const {
    return options.view_filters.empty() ? options.filter : options.view_filters[view];
  }
  /// The camera that a view's distances and sizes are measured from.
  const Volume& viewpoint(std::size_t view) const {
    const Frustum* other = filter(view).viewpoint;
    return volume_of(other != nullptr ? *other : frusta[view]);
  }
  bool wants_detail() const { return !options.detail.lod.empty() || !options.detail.depth.empty(); }

 private:
  Result check_options(std::size_t whole);
};

inline Result too_many_views() { return failure(Error::too_many, "frusta: more than 32 views"); }

/// The words of a bit matrix, or more than any span has.
inline std::size_t matrix_words(std::size_t rows, std::size_t objects) {
  return objects != 0 && rows > SIZE_MAX / words_for(objects) ? SIZE_MAX : rows * words_for(objects);
}

/// Whether the first `size` entries of a list meet those of any of `others` that is not empty.
inline bool meets_any(std::span<std::uint32_t> list, std::span<const std::span<std::uint32_t>> others,
                      std::size_t size) {
  return std::any_of(others.begin(), others.end(), [&](std::span<std::uint32_t> other) {
    return !other.empty() && Region(list, size).meets(Region(other, size));
  });
}

/// Checks that a span has memory for `needed` items.
template <class T>
VANTAGE_INLINE Result check_room(std::span<T> output, std::size_t needed, Messages messages) {
  if (output.size() < needed) return failure(Fault::short_output, messages);
  if (output.data() == nullptr && needed != 0) return failure(Fault::null, messages);
  return {};
}

}  // namespace vantage
