#include "api/flat_cull.hpp"

#include "api/detail_writer.hpp"

namespace vantage {

Demand FlatCull::demand_of(std::size_t first_view, std::size_t views) const {
  if (views != 1) {
    if (bounds.is_direct() && holds_lanes(bounds.source)) {
      // Unless they are aligned, all of the widest vectors lie across two cache lines.
      const Stream& centers = bounds.source.first;
      const std::uintptr_t starts = address_of(centers, 0) | address_of(centers, 1) | address_of(centers, 2) |
                                    address_of(bounds.source.second, 0);
      const bool copy_pays = views > 8 && request.backend.width == max_width && starts % (4 * max_width) != 0;
      if (copy_pays) return Demand::aligned_sweeps;
      // A tile is not read ahead.
      return views > 2 && !bounds.source.uncached() ? Demand::many_sweeps : Demand::few_sweeps;
    }
    // Reading bounds twice beats staging them if they need no transposing, or if the first sweep hides the wait for
    // them.
    const bool rereads =
        bounds.is_direct() && (bounds.source.uncached() || bounds.source.first.access == Access::lanes);
    return views == 2 && rereads ? Demand::few_sweeps : Demand::many_sweeps;
  }
  const bool more =
      !request.plain && (request.options.exact || request.wants_detail() || has_limits(request.filter(first_view)));
  return more || finds_crossing ? Demand::few_sweeps : Demand::one_plain_sweep;
}

std::optional<std::size_t> FlatCull::sweep(std::size_t first, const Sweep& output) const {
  Sweep job{output.count, nullptr, output.words, output.indices, output.first_index};
  job.crossing = output.crossing;
  const Volume& volume = volume_of(request.frusta[0]);
  const Filter& filter = request.filter(0);
  const std::size_t fewest = request.plain && job.crossing == nullptr ? 1 : max_width;
  if (!bounds.is_direct() || volume.shape == Shape::nothing || job.count < fewest) return {};
  if (request.options.exact || !filter.candidates.empty()) return {};
  if (request.wants_detail() && (job.indices == nullptr || !is_regular(bounds.source))) return {};
  Viewpoint viewpoint;
  const Limits limits{viewpoint, filter.min_distance, filter.max_distance, filter.min_screen_size};
  if (has_limits(filter)) {
    viewpoint = viewpoint_of(request.viewpoint(0), bounds.origin);
    job.limits = &limits;
  }
  if (!job.is_plain() && !(is_regular(bounds.source) && can_sweep_source(volume, bounds.source, job))) return {};
  Placed placed;
  place(placed, volume, bounds.origin);
  if (request.layers.access != Access::absent || request.wants_detail()) return sweep_in_parts(placed, first, job);
  return steps().sweep_source(placed, bounds.source, first, job);
}

std::size_t FlatCull::sweep_in_parts(const Placed& placed, std::size_t first, const Sweep& whole) const {
  const bool has_layers = request.layers.access != Access::absent, lists = whole.indices != nullptr;
  // Longer parts have less overhead, but only if the layers are no members of structs and come from a cache.
  constexpr std::size_t longest = 4 * max_tile;
  const bool fetches = has_layers && request.layers.access != Access::packed;
  const std::size_t part = fetches || bounds.source.uncached() ? max_tile : longest;
  std::uint64_t matching[words_for(longest + max_width)];
  std::size_t seen = 0;
  for (std::size_t done = 0, count = 0; done != whole.count; done += count) {
    // The last part takes up any that are too few for one of their own.
    count = whole.count - done < part + max_width ? whole.count - done : part;
    if (has_layers) {
      std::uint32_t fetched[max_tile + max_width];
      const Picks objects{bounds.first + first + done, count, nullptr, false, bounds.count - (first + done + count)};
      steps().match(words_of(steps(), request.layers, objects, 1, fetched), count, objects.following,
                    request.filter(0).layer_mask, matching);
    }
    Sweep job{count, has_layers ? matching : nullptr, lists ? nullptr : whole.words + done / 64,
              lists ? whole.indices + seen : nullptr, whole.first_index + static_cast<std::uint32_t>(done)};
    job.limits = whole.limits;
    if (whole.crossing != nullptr) job.crossing = whole.crossing + done / 64;
    const std::size_t kept = steps().sweep_source(placed, bounds.source, first + done, job);
    seen += kept;
    if (!request.wants_detail()) continue;
    const Viewpoint viewpoint = viewpoint_of(request.viewpoint(0), bounds.origin);
    DetailWriter{request.backend, request.options.detail, viewpoint, bounds.origin}.write_listed(
        bounds, {first + done, count}, {job.indices, kept}, job.first_index);
  }
  return seen;
}

Result FlatCull::check_outputs(Hull written, Messages messages, Reuse reuse) const {
  Outputs outputs(Region(written), messages, request.options.detail, bounds.whole);
  const auto keep_from = [&](const Region& input) { outputs.keep_from(input); };
  const Source& source = bounds.source;
  if (source.joined) {
    outputs.keep_from(Region(source.first.at[0], joined_size(source), source.first.stride, bounds.shapes));
  } else {
    bounds.for_each_shape_input(keep_from);
  }
  bounds.for_each_object_input(keep_from);
  if (bounds.is_subset()) {
    const Stream& list = bounds.list;
    outputs.keep_from(Region(list.at[0], 4, list.stride, bounds.count),
                      reuse == Reuse::list && list.access == Access::packed);
  }
  const bool word_for_word = bounds.first == 0 && !bounds.is_subset();
  if (!request.plain) request.keep_from_inputs(outputs, bounds.whole, reuse == Reuse::candidates && word_for_word);
  return outputs.result();
}

}  // namespace vantage
