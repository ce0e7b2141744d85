// Holds every cull to the float64 oracle and to the other forms.
#include <algorithm>
#include <numeric>

#include "fuzz/cull_case.hpp"
#include "vantage/scene_index.hpp"

namespace vantage::fuzz {
namespace {

using Bits = std::vector<std::uint64_t>;

enum class Verdict { either, keep, cull };

bool has_bit(const Bits& bits, std::size_t i) { return (bits[i / 64] >> i % 64 & 1) != 0; }

/// The bound's point that lies farthest along a direction.
Point extreme(const test::ExactBound& bound, Point direction) {
  const Point along = bound.in_axes(direction);
  const Point share = bound.round
                          ? along / length(along)
                          : Point{std::copysign(1, along.x), std::copysign(1, along.y), std::copysign(1, along.z)};
  return bound.center + bound.axes[0] * share.x + bound.axes[1] * share.y + bound.axes[2] * share.z;
}

/// What the contract's first two rules demand.
Verdict verdict(const View& view, const Objects& objects, std::size_t i) {
  auto [bound, terms, factor] = objects.exact_bound(i);
  // A bound of finite size at infinity may go either way.
  if (std::isnan(terms) && !objects.is_transformed() && !std::isinf(magnitude_sum(bound.center))) return Verdict::keep;
  if (!std::isfinite(terms) || !view.planes) return Verdict::either;
  const double scale = terms + length(exact(view.camera.eye)) + length(exact(view.camera.origin));
  bound.center = bound.center - view.apex;

  const auto holds = [&](Point point) {
    return std::ranges::all_of(*view.planes, [&](const auto& plane) { return plane.at(point) <= -1e-12 * scale; });
  };
  if (holds(bound.center)) return Verdict::keep;
  for (const test::ExactPlane& plane : *view.planes) {
    if (holds(extreme(bound, -plane.normal))) return Verdict::keep;
  }

  // Squares overflow or vanish beyond these sizes, and such bounds are kept.
  if (objects.is_transformed() ? std::fmax(scale, factor) > 1e18 : scale > 1e37) return Verdict::either;
  const double room =
      1e-5 * scale * view.secant + (objects.is_transformed() ? 1e-17 * (1 + scale) : 1e-33 * view.secant);
  for (const test::ExactPlane& plane : *view.planes) {
    const double reach = bound.round ? bound.size() * (objects.is_transformed() ? 1.74 : 1) : bound.reach(plane.normal);
    if (plane.at(bound.center) - reach > room) return Verdict::cull;
  }
  return Verdict::either;
}

void print_case(const View& view, const Objects& objects, std::size_t i) {
  const auto print = [](const char* what, Point p) {
    std::fprintf(stderr, "%s %.9g %.9g %.9g\n", what, p.x, p.y, p.z);
  };
  const auto [bound, terms, factor] = objects.exact_bound(i);
  std::fprintf(stderr, "%s, secant %g; %s%s, terms %g\n", name(view.camera.maker), view.secant,
               objects.is_transformed() ? "transformed " : "", bound.round ? "sphere" : "box", terms);
  print("apex", view.apex);
  print("centre", bound.center);
  for (const Point& axis : bound.axes) print("axis", axis);
  for (const test::ExactPlane& plane : view.planes.value_or(std::vector<test::ExactPlane>{})) {
    std::fprintf(stderr, "clearance %g, ", plane.at(bound.center - view.apex) - bound.reach(plane.normal));
    print("normal", plane.normal);
  }
}

Words listed(const Bits& bits, std::size_t n) {
  Words list;
  for (std::uint32_t i = 0; i < n; ++i) {
    if (has_bit(bits, i)) list.push_back(i);
  }
  return list;
}

Bits bits_of(const Frustum& frustum, const Bounds& bounds, const CullOptions& options) {
  Bits bits((bounds.size() + 63) / 64, ~std::uint64_t{0});
  const Result result = cull_bits(frustum, bounds, bits, options);
  VANTAGE_REQUIRE(result && result.count == listed(bits, bits.size() * 64).size(), "%s\n", result.message);
  return bits;
}

/// The forms for several views, of Bounds or of a SceneIndex.
template <class Source>
void require_views_agree(std::span<const Frustum> frusta, const Source& source, std::size_t n,
                         const CullOptions& options, const std::vector<Bits>& rows) {
  const std::size_t words = (n + 63) / 64;
  Words masks(n), counts(frusta.size());
  Bits matrix(words * frusta.size());
  VANTAGE_REQUIRE(cull_views(frusta, source, masks, options) && cull_many(frusta, source, matrix, options) &&
                  count_visible(frusta, source, counts, options));
  Words list(n), list_counts(frusta.size());
  for (std::size_t v = 0; v < frusta.size(); ++v) {
    const Words expected = listed(rows[v], n);
    VANTAGE_REQUIRE(std::equal(rows[v].begin(), rows[v].end(), matrix.data() + v * words) &&
                    counts[v] == expected.size());
    std::vector<std::span<std::uint32_t>> lists(frusta.size());
    lists[v] = list;
    VANTAGE_REQUIRE(lists_from_masks(masks, lists, list_counts).count == expected.size());
    VANTAGE_REQUIRE(std::equal(expected.begin(), expected.end(), list.begin()));
  }
}

void require_forms_agree(const Frustum& frustum, const Bounds& bounds, const CullOptions& options, const Bits& bits,
                         Input& input) {
  const std::size_t n = bounds.size();
  const Words expected = listed(bits, n);
  Words visible(n);
  visible.resize(cull(frustum, bounds, visible, options).count);
  VANTAGE_REQUIRE(visible == expected);

  std::vector<Containment> states(n);
  VANTAGE_REQUIRE(classify(frustum, bounds, states, options).count == expected.size());
  for (std::size_t i = 0; i < n; ++i) VANTAGE_REQUIRE((states[i] != Containment::outside) == has_bit(bits, i));

  // An object's answer depends neither on its place nor on its neighbours.
  const std::size_t first = input.below(n + 1), count = input.below(n - first + 1);
  const Bits part = bits_of(frustum, bounds.slice(first, count), options);
  for (std::size_t i = 0; i < count; ++i) VANTAGE_REQUIRE(has_bit(part, i) == has_bit(bits, first + i));
  Words list(n != 0 ? input.below(40) : 0);
  for (std::uint32_t& entry : list) entry = input.below(n + 1);
  const Bits picked = bits_of(frustum, subset(bounds, list), options);
  for (std::size_t i = 0; i < list.size(); ++i)
    VANTAGE_REQUIRE(list[i] == n || has_bit(picked, i) == has_bit(bits, list[i]));
}

/// Built in two parts, with some objects taken out and put back.
void require_index_agrees(std::span<const Frustum> frusta, const Bounds& bounds, const CullOptions& options,
                          const std::vector<Bits>& rows, Input& input) {
  const std::size_t n = bounds.size(), half = input.below(n + 1);
  SceneIndex index;
  const Result built = index.build(bounds);
  if (built.error == Error::unsupported) return;
  VANTAGE_REQUIRE(built, "%s\n", built.message);
  if (input.one_in(2) && half != 0 && half != n) {
    Words late(n - half);
    std::iota(late.begin(), late.end(), half);
    VANTAGE_REQUIRE(index.build(bounds.slice(0, half)));
    const Result added = index.add(bounds.slice(half, n - half));
    VANTAGE_REQUIRE(added, "%s\n", added.message);
    if (input.one_in(2)) VANTAGE_REQUIRE(index.remove(late) && index.update(late, bounds.slice(half, n - half)));
    if (input.one_in(2)) VANTAGE_REQUIRE(index.refit(bounds));
  }
  Words visible(n);
  visible.resize(cull_unordered(frusta[0], index, visible, options).count);
  std::ranges::sort(visible);
  VANTAGE_REQUIRE(visible == listed(rows[0], n));
  require_views_agree(frusta, index, n, options, rows);
}

void require_world_bounds_hold(const Objects& objects, Input& input) {
  const std::size_t n = objects.count;
  const auto output = [&](std::size_t words) { return Array(input, Words(n * words), words, Use::write); };
  Array center = output(3), radius = output(1), low = output(3), high = output(3);
  VANTAGE_REQUIRE(world_spheres(objects.bounds(), center.out<Vec3>(), radius.out<float>()));
  VANTAGE_REQUIRE(world_boxes(objects.bounds(), low.out<Vec3>(), high.out<Vec3>()));
  for (Array* each : {&center, &radius, &low, &high}) VANTAGE_REQUIRE(each->gaps_are_untouched());
  for (std::size_t i = 0; i < n; ++i) {
    const auto [bound, terms, factor] = objects.exact_bound(i);
    if (!std::isfinite(terms)) continue;
    for (const Point axis : {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
      const double middle = dot(bound.center, axis), reach = bound.reach(axis) - 1e-12 * terms;
      // A NaN holds everything, since every cull keeps it.
      VANTAGE_REQUIRE(!(dot(exact(low.item<Vec3>(i)), axis) > middle - reach) &&
                          !(dot(exact(high.item<Vec3>(i)), axis) < middle + reach),
                      "item %zu\n", i);
      VANTAGE_REQUIRE(!(std::abs(dot(exact(center.item<Vec3>(i)), axis) - middle) + reach > radius.item<float>(i)),
                      "centre %g, reach %g, radius %g\n", middle, reach, radius.item<float>(i));
    }
  }
}

/// Options of the fuzzer's choice, with the arrays that they refer to.
struct Options {
  Words layers;
  Bits candidates;
  std::vector<std::uint8_t> lod;
  std::vector<float> depth;
  float thresholds[2];
  Frustum viewpoint = Frustum::look_to({1, 2, 3}, {0, 0, -1}, {0, 1, 0}, {1, 1, 1, 9});
  CullOptions all;

  Options(Input& input, std::size_t n)
      : layers(n), candidates((n + 63) / 64), lod(n), depth(n), thresholds{input.real(), input.real()} {
    if (input.one_in(2)) return;
    for (std::uint32_t& layer : layers) layer = input.below(8);
    for (std::uint64_t& word : candidates) word = std::uint64_t{input.bits()} << 32 | input.bits();
    const auto size = [&] { return std::fmax(std::abs(input.real()), 0.0F); };
    all.filter.viewpoint = &viewpoint;
    if (input.one_in(3)) all.layers = layers, all.filter.layer_mask = input.below(8);
    if (input.one_in(3)) all.filter.candidates = candidates;
    if (input.one_in(3)) all.filter.min_distance = std::fmin(size(), FLT_MAX);
    if (input.one_in(3)) all.filter.max_distance = all.filter.min_distance + size();
    if (input.one_in(3)) all.filter.min_screen_size = size();
    if (input.one_in(3)) all.detail = {lod, {thresholds, 1}, {thresholds + 1, 1}, depth};
    all.exact = input.one_in(2);
  }
};

}  // namespace

void fuzz_cull(Input& input) {
  std::vector<View> views;
  for (std::size_t count = 1 + input.below(3); count != 0; --count) views.emplace_back(input);
  const Objects objects(input);
  const std::size_t n = objects.count;
  const Bounds bounds = objects.bounds();
  const Options options(input, n);
  VANTAGE_REQUIRE(bounds.size() == n);
  std::vector<Verdict> verdicts(views.size() * n);
  for (std::size_t k = 0; k < verdicts.size(); ++k) verdicts[k] = verdict(views[k / n], objects, k % n);

  for (const Backend each : backends()) {
    VANTAGE_REQUIRE(use_backend(each));
    require_world_bounds_hold(objects, input);
    std::vector<Frustum> frusta;
    std::vector<Bits> rows;
    for (std::size_t v = 0; v < views.size(); ++v) {
      const Frustum frustum = views[v].camera.frustum();
      Vec3 corners[8];
      VANTAGE_REQUIRE((frustum.corners(corners).error != Error::bad_frustum) == frustum.valid());
      if (!frustum.valid()) continue;
      const Bits plain = bits_of(frustum, bounds, {}), tight = bits_of(frustum, bounds, {.exact = true});
      const Bits filtered = bits_of(frustum, bounds, options.all);
      for (std::size_t i = 0; i < n; ++i) {
        const Verdict demanded = verdicts[v * n + i];
        const bool kept = has_bit(plain, i);
        if (demanded == Verdict::keep ? !(kept && has_bit(tight, i)) : demanded == Verdict::cull && kept)
          print_case(views[v], objects, i);
        VANTAGE_REQUIRE(demanded != Verdict::keep || has_bit(plain, i));
        VANTAGE_REQUIRE(demanded != Verdict::keep || has_bit(tight, i));
        VANTAGE_REQUIRE(demanded != Verdict::cull || !has_bit(plain, i));
        VANTAGE_REQUIRE(has_bit(plain, i) || !(has_bit(tight, i) || has_bit(filtered, i)));
      }
      require_forms_agree(frustum, bounds, options.all, filtered, input);
      frusta.push_back(frustum);
      rows.push_back(filtered);
    }
    if (frusta.empty()) continue;
    require_views_agree(frusta, bounds, n, options.all, rows);
    require_index_agrees(frusta, bounds, options.all, rows, input);
  }
}

}  // namespace vantage::fuzz
