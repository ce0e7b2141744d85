// Checks a cull's result against the reference's geometry in double precision.
#include <algorithm>

#include "reference/frustum.hpp"
#include "suite/data/cull_job.hpp"

namespace vantage::bench {
namespace {

using HalfSpace = reference::HalfSpace<double>;

/// The contract's limit on what is kept outside a plane. Peers may also cull that far inside one.
constexpr double tolerance = 1e-5;
/// Of a call with more cameras than a mask holds, one in this many is checked.
constexpr std::size_t camera_spacing = 37;

/// From a point to the nearest point within all planes, which lies on one of them, or where two or three meet.
double distance_to(const reference::CameraPlanes& planes, Vector point) {
  double nearest = HUGE_VAL;
  const auto consider = [&](Vector candidate) {
    if (std::ranges::all_of(planes, [&](const HalfSpace& plane) { return plane.at(candidate) <= 1e-9; })) {
      nearest = std::fmin(nearest, length(candidate - point));
    }
  };
  consider(point);
  for (auto a = planes.begin(); a != planes.end() && nearest > 0; ++a) {
    consider(point - a->normal * a->at(point));
    for (auto b = a + 1; b != planes.end(); ++b) {
      const Vector edge = cross(a->normal, b->normal);
      consider(reference::meeting_point(*a, *b, {edge, -dot(edge, point)}));
      for (auto c = b + 1; c != planes.end(); ++c) consider(reference::meeting_point(*a, *b, *c));
    }
  }
  return nearest;
}

[[noreturn]] void fail(const char* what, std::size_t object) {
  throw WrongResult("object " + std::to_string(object) + " " + what);
}

}  // namespace

CullJob::Margins CullJob::margins_of(const Viewpoint& view, std::size_t object, bool exact_test) const {
  const std::size_t stored = ids_.empty() ? object : ids_[object];
  const auto vector_at = [&](std::size_t field) {
    return Vector{arrays_.at(field, stored, 0), arrays_.at(field, stored, 1), arrays_.at(field, stored, 2)};
  };
  // A sphere is an oriented box with no extent, and its radius as the slack.
  Vector center = vector_at(0), half{};
  double radius = 0;
  if (recipe_.solids == Solids::spheres) radius = arrays_.at(1, stored, 0);
  if (recipe_.solids != Solids::spheres) half = vector_at(1);
  if (recipe_.solids == Solids::boxes) std::tie(center, half) = std::pair((half + center) / 2, (half - center) / 2);
  Vector axes[4] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}};
  if (!matrices_.empty()) {
    const float* m = matrices_[object].m;
    for (std::size_t c = 0; c < 4; ++c) axes[c] = {m[4 * c], m[4 * c + 1], m[4 * c + 2]};
    center = axes[0] * center.x + axes[1] * center.y + axes[2] * center.z + axes[3];
    radius *= std::max({length(axes[0]), length(axes[1]), length(axes[2])});
  }
  if (!positions_.empty()) {
    const double* origin = for_peers_.origin;
    center = center + (reference::to<double>(positions_[object]) - Vector{origin[0], origin[1], origin[2]});
  }
  const reference::Oriented<double> bound{
      center - view.eye, {axes[0] * half.x, axes[1] * half.y, axes[2] * half.z}, radius};
  const double scale = length(center) + length(view.eye) + bound.size();
  if (!std::isfinite(scale)) return {NAN, NAN};

  double nearest = -HUGE_VAL, farthest = -HUGE_VAL;
  for (const HalfSpace& plane : view.planes) {
    const double height = plane.at(bound.center);
    const double reach = recipe_.solids == Solids::spheres ? radius : bound.reach(plane.normal);
    const bool blurred = &plane == &view.planes[far_side] && height > reach;
    nearest = std::max(nearest, blurred ? std::max(height - reach - view.far_allowance, 1e-30) : height - reach);
    farthest = std::max(farthest, height + reach);
  }
  if (exact_test && nearest <= 0) nearest = std::max(nearest, distance_to(view.planes, bound.center) - radius);

  const Filter& filter = options_.filter;
  if (!layers_.empty() && (layers_[object] & filter.layer_mask) == 0) nearest = HUGE_VAL;
  if (filter.max_distance < FLT_MAX) {
    const Vector gap = abs(bound.center) - half;
    const double away = recipe_.solids == Solids::spheres ? length(bound.center) - radius : length(gap + abs(gap)) / 2;
    nearest = std::max(nearest, away - filter.max_distance);
  }
  if (filter.min_screen_size > 0) {
    nearest = std::max(nearest, length(bound.center) * filter.min_screen_size / view.for_peers.zoom - radius);
  }
  return {static_cast<float>(nearest / scale), static_cast<float>(farthest / scale)};
}

const std::vector<CullJob::Margins>& CullJob::margins(std::size_t camera, bool exact_test) {
  std::vector<Margins>& all = margins_[{camera, exact_test}];
  all.reserve(culled_);
  while (all.size() < culled_) all.push_back(margins_of(viewpoints_[camera], all.size(), exact_test));
  return all;
}

/// The last run's answer for each object: a Containment for classify, and otherwise 0 or 1.
std::vector<std::uint8_t> CullJob::answers(bool from_peer, std::size_t view) const {
  std::vector<std::uint8_t> all(culled_);
  if (recipe_.answer == Answer::list) {
    if (count_ > culled_) throw WrongResult("the list is longer than the input");
    const bool is_subset = recipe_.extra == Extra::subset;
    for (std::size_t k = 0; k < count_; ++k) {
      const std::size_t entry = is_subset ? words_[k] / 2 : words_[k];
      if (entry >= culled_ || (is_subset && ids_[entry] != words_[k])) fail("is listed but was not given", words_[k]);
      if (k > 0 && words_[k] <= words_[k - 1]) fail("is listed out of order", words_[k]);
      all[entry] = 1;
    }
    return all;
  }
  const std::size_t row = bits_.size() / recipe_.views * view;
  for (std::size_t i = 0; i < culled_; ++i) {
    if (recipe_.answer == Answer::masks) {
      all[i] = words_[i] >> view & 1;
    } else {
      all[i] = from_peer || bits_.empty() ? bytes_[view * culled_ + i] : bits_[row + i / 64] >> i % 64 & 1;
    }
  }
  return all;
}

void CullJob::check_detail(const Viewpoint& view) const {
  constexpr double slack = 1e-3;
  for (const std::uint32_t i : std::span(words_).first(count_)) {
    const Vector offset = Vector{arrays_.at(0, i, 0), arrays_.at(0, i, 1), arrays_.at(0, i, 2)} - view.eye;
    const auto level_at = [&](double distance) {
      return std::ranges::count_if(for_peers_.lod_distances, [&](float threshold) { return distance > threshold; });
    };
    if (lod_[i] < level_at(length(offset) - slack) || lod_[i] > level_at(length(offset) + slack)) {
      fail("has the wrong level of detail", i);
    }
    if (!(std::abs(depth_[i] - dot(offset, view.front)) <= slack)) fail("has the wrong depth", i);
  }
}

double CullJob::check(const Contender& who, std::size_t step) {
  const bool peer = who.role == Role::peer || culled_ > recipe_.size;
  const bool classes = recipe_.answer == Answer::classes;
  const double cull_from = peer ? -tolerance : 0;
  double error = 0;
  for (std::size_t view = 0; view<recipe_.views; view += recipe_.views> max_views ? camera_spacing : 1) {
    // No peer has an exact test, so they are timed on the easier job.
    const std::span<const Margins> expected(margins(first_camera(step) + view, options_.exact && !peer).data(),
                                            culled_);
    if (recipe_.answer == Answer::counts) {
      const auto within = [&](double limit) {
        return std::ranges::count_if(expected, [&](const Margins& m) { return m.nearest <= limit; });
      };
      if (words_[view] < within(cull_from) || words_[view] > within(tolerance)) throw WrongResult("a count is wrong");
      continue;
    }
    const std::vector<std::uint8_t> given = answers(peer, view);
    for (std::size_t i = 0; i < culled_; ++i) {
      const auto [nearest, farthest] = expected[i];
      const bool kept = given[i] != 0;
      if (given[i] > (classes ? 2 : 1)) fail("has no answer", i);
      // Peers promise nothing for a bound that is not finite.
      if (std::isnan(nearest) && !peer && !kept) fail("is not finite, but was culled", i);
      if (!kept && nearest <= cull_from) fail("is visible, but was culled", i);
      if (kept && nearest > tolerance) fail("is outside, but was kept", i);
      if (classes && (given[i] == 2 ? farthest > tolerance : farthest < -tolerance)) fail("is in the wrong class", i);
      if (kept == (nearest > 0)) error = std::fmax(error, std::abs(nearest));
    }
  }
  if (recipe_.extra == Extra::detail) check_detail(viewpoints_[first_camera(step)]);
  return error;
}

}  // namespace vantage::bench
