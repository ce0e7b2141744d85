#include "api/feed.hpp"
#include "api/map.hpp"
#include "api/pieces.hpp"

namespace vantage {
namespace {

/// The first `components` lanes from lane `l` of a room.
Stream stream_of_lanes(TileRoom& room, std::size_t l, std::uint8_t components) {
  Stream stream{{},
                4,
                components == 1 ? Form::together : Form::split,
                components == 1 ? Access::packed : Access::lanes,
                false,
                false,
                components};
  for (std::size_t c = 0; c < components; ++c)
    stream.at[c] = reinterpret_cast<std::byte*>(room.floats + (l + c) * room.pitch);
  return stream;
}

/// An output may be the same view as the bounds, if each object has its own.
Result check_apart(const CheckedBounds& bounds, const Argument& argument, const Stream& output) {
  const bool item_for_item =
      !bounds.is_subset() && bounds.shapes == bounds.objects && bounds.ids.access == Access::absent;
  bool overlaps = false;
  for_each_region(output, bounds.count, [&](const Region& written) {
    const auto meet = [&](const Region& read) {
      overlaps = overlaps || (!(item_for_item && written.moves_with(read)) && share_bytes(written, read));
    };
    bounds.for_each_shape_input(meet);
    bounds.for_each_object_input(meet);
    for_each_region(bounds.list, bounds.count, meet);
  });
  return overlaps ? failure(Fault::overlap, argument.messages) : Result{};
}

Result write_through_tiles(const Bounds& given, Solid solid, const std::array<Argument, 2>& outputs,
                           ParallelFor parallel) {
  CheckedBounds bounds;
  Stream streams[2];
  Result result = check_bounds(given, bounds, CommonOrigin::keep);
  for (std::size_t s = 0; s < 2 && result; ++s) result = describe(outputs[s], bounds.count, streams[s]);
  if (!result || bounds.count == 0) return result;
  result = check_overlaps(outputs, streams, bounds.count);
  for (std::size_t s = 0; s < 2 && result; ++s) result = check_apart(bounds, outputs[s], streams[s]);
  if (!result) return result;

  const Kernels& backend = kernels();
  const MapKernel copy = solid == Solid::sphere ? backend.cull->copy_spheres : backend.cull->copy_boxes;
  const Settings settings;
  const Pieces pieces(parallel, bounds.count, 8192);
  run_pieces(parallel, pieces.count(), [&](std::size_t piece) {
    BoundsFeed feed(backend, bounds, min_tile, Demand::few_sweeps);
    const std::size_t end = pieces.first(piece) + pieces.size(piece);
    for (std::size_t first = pieces.first(piece); first < end; first += min_tile) {
      const std::size_t count = std::min(min_tile, end - first);
      feed.advance(first, count);
      backend.cull->enclose(feed.tile({}), solid, feed.room());
      const Stream all[] = {stream_of_lanes(feed.room(), 0, 3), stream_of_lanes(feed.room(), 3, streams[1].words),
                            from_item(streams[0], first), from_item(streams[1], first)};
      MapJob{copy, backend.width, settings, all, false}.run(0, count);
    }
  });
  return {Error::none, bounds.count};
}

/// Whether the bounds are only transformed, number n, and are already the solid that is wanted.
bool needs_no_tile(const Bounds& bounds, Solid solid, std::size_t n) {
  const detail::BoundsParts& parts = bounds.parts();
  return parts.steps == detail::transformed && (solid == Solid::sphere) == (parts.kind == BoundsKind::spheres) &&
         bounds.size() == n && is_usual_place(parts.place, n);
}

}  // namespace

Result world_spheres(const Bounds& bounds, Out<Vec3> center, Out<float> radius, ParallelFor parallel) {
  if (!needs_no_tile(bounds, Solid::sphere, center.size()))
    return write_through_tiles(bounds, Solid::sphere, {output<"center">(center), output<"radius">(radius)}, parallel);
  const detail::BoundsParts& parts = bounds.parts();
  return map(&Kernels::cull, &CullKernels::world_spheres, Conventions(),
             {input<"local_to_world">(parts.local_to_world.set), input<"center">(parts.first),
              input<"radius">(parts.radius.set), output<"center">(center), output<"radius">(radius)},
             parallel);
}

Result world_boxes(const Bounds& bounds, Out<Vec3> min, Out<Vec3> max, ParallelFor parallel) {
  if (!needs_no_tile(bounds, Solid::box, min.size()))
    return write_through_tiles(bounds, Solid::box, {output<"min">(min), output<"max">(max)}, parallel);
  const detail::BoundsParts& parts = bounds.parts();
  Conventions conventions;
  conventions.settings.centered = parts.kind == BoundsKind::centered_boxes;
  return map(&Kernels::cull, &CullKernels::world_boxes, conventions,
             {input<"local_to_world">(parts.local_to_world.set), first_of_box(parts), second_of_box(parts),
              output<"min">(min), output<"max">(max)},
             parallel);
}

}  // namespace vantage
