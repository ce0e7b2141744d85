// vantage-soak [COUNT [SEED]]: aims COUNT visible bounds at the boundaries of random frusta, culls them on every back
// end, and fails if any is lost.
#include <cstdio>
#include <cstdlib>

#include "data/stream.hpp"
#include "support/aimed.hpp"
#include "vantage/backend.hpp"
#include "vantage/cull.hpp"

namespace {

using namespace vantage;
using namespace vantage::test;

constexpr std::size_t per_camera = 1024;
constexpr std::size_t maker_count = std::size(all_makers);
constexpr unsigned long long most_reports = 10;

struct Tally {
  unsigned long long aimed = 0, culled = 0;
};

/// NaN unless all of the text is a number.
double number_from(const char* text) {
  char* end = nullptr;
  const double number = std::strtod(text, &end);
  return end != text && *end == '\0' ? number : NAN;
}

/// A frustum that is refused loses all of its bounds.
std::size_t lost_on(Backend chosen, const Camera& camera, const Bounds& bounds, const CullOptions& options) {
  std::uint64_t bits[max_width * per_camera / 64];
  const std::size_t kept = use_backend(chosen) ? cull_bits(camera.frustum(), bounds, bits, options).count : 0;
  return per_camera - kept / (bounds.size() / per_camera);
}

}  // namespace

int main(int argc, char** argv) {
  const double count = argc > 1 ? number_from(argv[1]) : 1e9;
  const double seed = argc > 2 ? number_from(argv[2]) : 1;
  if (argc > 3 || !(count >= 1 && count <= 1e15) || !(seed >= 0 && seed <= UINT32_MAX)) {
    std::fputs("usage: vantage-soak [COUNT [SEED]], with COUNT from 1 to 1e15 and SEED from 0 to 2^32 - 1\n", stderr);
    return 2;
  }
  Random random(static_cast<std::uint32_t>(seed));
  AimedBounds aimed(random.bits());
  Tally by_maker[maker_count], all;
  unsigned long long reports = 0;
  std::vector<std::uint32_t> each_a_vector(max_width * per_camera);
  for (std::uint32_t i = 0; i < each_a_vector.size(); ++i) each_a_vector[i] = i / max_width;
  for (std::size_t round = 0; static_cast<double>(all.aimed) < count; ++round) {
    const Maker maker = all_makers[round % maker_count];
    // Half are plain bounds, on which nothing but the frustum's own margins can hide a fault.
    const Recipe recipe = Recipe::number(random.below(random.below(2) != 0 ? 3 : Recipe::count));
    CameraRange range = random.below(2) != 0 ? extreme_cameras : CameraRange{};
    range.translated = random.below(16) < (recipe.position == Position::none ? 1U : 12U);
    const Camera camera = random_camera(maker, range, random);
    aimed.aim(camera, recipe, per_camera);
    const CullOptions options{.exact = random.below(128) == 0};
    // A glance at a plain box stands only if no other in its vector is in doubt.
    const bool alone =
        recipe.kind != BoundsKind::spheres && recipe.transform == Transform::none && random.below(16) == 0;
    const Bounds bounds = alone ? subset(aimed.bounds(), each_a_vector) : aimed.bounds();
    Tally& tally = by_maker[round % maker_count];
    for (const Backend chosen : backends()) {
      const std::size_t lost = lost_on(chosen, camera, bounds, options);
      tally.culled += lost;
      all.culled += lost;
      if (lost == 0 || ++reports > most_reports) continue;
      std::printf("camera %zu, %s, %s%s: %s culled %zu\n", round, name(maker), recipe.name().c_str(),
                  options.exact ? ", exact" : "", name(chosen), lost);
    }
    tally.aimed += per_camera;
    all.aimed += per_camera;
  }

  std::printf("%-20s %14s %8s\n", "frustum", "visible", "culled");
  for (std::size_t m = 0; m < maker_count; ++m) {
    std::printf("%-20s %14llu %8llu\n", name(all_makers[m]), by_maker[m].aimed, by_maker[m].culled);
  }
  std::printf("%-20s %14llu %8llu\neach on:", "all", all.aimed, all.culled);
  for (const Backend chosen : backends()) std::printf(" %s", name(chosen));
  std::puts("");
  return all.culled == 0 ? 0 : 1;
}
