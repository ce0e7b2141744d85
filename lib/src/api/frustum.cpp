#include "vantage/frustum.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>

#include "api/map.hpp"
#include "api/placement.hpp"
#include "backends/tables/frustum.hpp"
#include "data/planes.hpp"
#include "reference/driver.hpp"
#include "reference/frustum.hpp"

namespace vantage {
namespace {

Frustum frustum_of(const Volume& volume) { return std::bit_cast<Frustum>(volume); }

/// One frustum through the batch call, so that both give the same bits. If that fails the frustum stays invalid.
template <class Batch>
Frustum only(Batch batch) {
  Frustum frustum;
  (void)batch(std::span(&frustum, 1));
  return frustum;
}

Frustum without(const Frustum& frustum, Side side) {
  Volume volume = volume_of(frustum);
  if (volume.shape == Shape::nothing) return frustum;
  if (volume.zoom == 0) return {};
  if (!is_pyramid(volume.shape)) {
    volume.rows[side].offset = -HUGE_VALF;
  } else if (side == near_side) {
    volume.rows[3].z = -HUGE_VALF;
  } else {
    volume.rows[3].offset = HUGE_VALF;
  }
  return frustum_of(volume);
}

}  // namespace

Result frusta(In<Vec3> eye, In<Vec3> front, In<Vec3> up, In<Lens> lens, std::span<Frustum> out, ParallelFor parallel) {
  return map(
      &Kernels::frustum, &FrustumKernels::look_to, Conventions(),
      {input<"front">(front), input<"up">(up), input<"lens">(lens), input<"eye">(eye), output<"out">(as_out(out))},
      parallel);
}

Result frusta_look_at(In<Vec3> eye, In<Vec3> target, In<Vec3> up, In<Lens> lens, std::span<Frustum> out,
                      ParallelFor parallel) {
  return map(&Kernels::frustum, &FrustumKernels::look_at, Conventions(),
             {input<"eye">(eye), input<"target">(target), input<"up">(up), input<"lens">(lens), input<"eye">(eye),
              output<"out">(as_out(out))},
             parallel);
}

Result frusta_off_center(In<Vec3> eye, In<Vec3> front, In<Vec3> up, In<ViewBox> box, std::span<Frustum> out, Hand hand,
                         ParallelFor parallel) {
  return map(&Kernels::frustum, &FrustumKernels::off_center, Conventions(hand),
             {input<"front">(front), input<"up">(up), input<"eye">(eye), input<"box">(box), output<"out">(as_out(out))},
             parallel);
}

Result frusta_orthographic(In<Vec3> eye, In<Vec3> front, In<Vec3> up, In<ViewBox> box, std::span<Frustum> out,
                           Hand hand, ParallelFor parallel) {
  return map(&Kernels::frustum, &FrustumKernels::orthographic, Conventions(hand),
             {input<"front">(front), input<"up">(up), input<"eye">(eye), input<"box">(box), output<"out">(as_out(out))},
             parallel);
}

Result frusta_from_matrices(In<Mat4> view_projection, std::span<Frustum> out, Clip clip, ParallelFor parallel) {
  return map(&Kernels::frustum, &FrustumKernels::from_matrix, Conventions(clip),
             {input<"view_projection">(view_projection), output<"out">(as_out(out))}, parallel);
}

Frustum Frustum::look_to(Value<Vec3> eye, Value<Vec3> front, Value<Vec3> up, Lens lens) {
  return only([&](std::span<Frustum> out) { return frusta(eye, front, up, lens, out); });
}

Frustum Frustum::look_at(Value<Vec3> eye, Value<Vec3> target, Value<Vec3> up, Lens lens) {
  return only([&](std::span<Frustum> out) { return frusta_look_at(eye, target, up, lens, out); });
}

Frustum Frustum::off_center(Value<Vec3> eye, Value<Vec3> front, Value<Vec3> up, ViewBox box, Hand hand) {
  return only([&](std::span<Frustum> out) { return frusta_off_center(eye, front, up, box, out, hand); });
}

Frustum Frustum::orthographic(Value<Vec3> eye, Value<Vec3> front, Value<Vec3> up, ViewBox box, Hand hand) {
  return only([&](std::span<Frustum> out) { return frusta_orthographic(eye, front, up, box, out, hand); });
}

Frustum Frustum::from_matrix(Value<Mat4> view_projection, Clip clip) {
  return only([&](std::span<Frustum> out) { return frusta_from_matrices(view_projection, out, clip); });
}

Frustum Frustum::from_planes(std::span<const Plane> planes) {
  if (planes.size() > max_planes || (planes.data() == nullptr && !planes.empty())) return {};
  Volume volume{};
  volume.shape = Shape::planes;
  volume.plane_count = static_cast<std::uint32_t>(std::max<std::size_t>(planes.size(), side_count));
  std::fill_n(volume.rows, volume.plane_count, switched_off);
  for (std::size_t n = 0; n < planes.size(); ++n) {
    const auto normal = reference::to<double>(planes[n].normal);
    const double size = length(normal);
    if (!std::isfinite(size) || std::isnan(planes[n].offset)) return {};
    if (size == 0) {
      // Every finite bound is outside this, and a NaN one is still kept.
      if (planes[n].offset < 0) volume.rows[n].offset = FLT_MAX;
      continue;
    }
    const double scale = -row_scale / size;
    const auto row = reference::to<float>(normal * scale);
    volume.rows[n] = {row.x, row.y, row.z,
                      static_cast<float>(std::clamp<double>(planes[n].offset * scale, -FLT_MAX, FLT_MAX))};
  }
  return frustum_of(volume);
}

Frustum Frustum::nothing() {
  Volume volume{};
  volume.shape = Shape::nothing;
  return frustum_of(volume);
}

bool Frustum::valid() const { return volume_of(*this).shape != Shape::invalid; }

Frustum Frustum::translated(Value<DVec3> offset) const {
  Volume volume = volume_of(*this);
  volume.origin = {volume.origin.x + offset.item.x, volume.origin.y + offset.item.y, volume.origin.z + offset.item.z};
  if (!std::isfinite(magnitude_sum(reference::to<double>(volume.origin)))) return {};
  return frustum_of(volume);
}

Frustum Frustum::without_near() const { return without(*this, near_side); }

Frustum Frustum::without_far() const { return without(*this, far_side); }

Result Frustum::corners(Out<Vec3> out) const {
  if (!valid()) return failure(Error::bad_frustum, "frustum: not valid");
  const Volume volume = with_planes(volume_of(*this));
  if (volume.zoom == 0 || std::isinf(volume.rows[near_side].offset) || std::isinf(volume.rows[far_side].offset)) {
    return failure(Error::unsupported, "frustum: has no corners without a near and a far plane");
  }
  Stream stream;
  const Argument argument = output<"out">(out);
  if (const Result checked = describe(argument, 8, stream); !checked) return checked;
  if (const Result checked = check_overlaps({&argument, 1}, &stream, 8); !checked) return checked;
  const auto plane = [&](std::size_t side) {
    return reference::HalfSpace<double>{reference::to<double>(volume.rows[side]), volume.rows[side].offset};
  };
  for (std::size_t i = 0; i < 8; ++i) {
    const auto corner =
        meeting_point(plane(left_side + (i & 1)), plane(bottom_side + (i >> 1 & 1)), plane(near_side + (i >> 2)));
    reference::write_item(stream, i, reference::to<float>(corner + reference::to<double>(apex_of(volume))));
  }
  return {Error::none, 8};
}

}  // namespace vantage
