// SceneIndex beside the flat cull of SoA bounds, and beside Bullet's tree.
#include "suite/data/arrays.hpp"
#include "suite/data/index_job.hpp"

namespace vantage::bench {
namespace {

using Answer = IndexRecipe::Answer;
using Contents = IndexRecipe::Contents;
using Extra = IndexRecipe::Extra;

constexpr std::size_t million = 1 << 20;

Case& add(Suite& suite, const std::string& call, const std::string& layout, const IndexRecipe& recipe,
          void (IndexJob::*run)(std::size_t)) {
  Case& added = suite.add(call, layout, recipe.size, [recipe] { return std::make_unique<IndexJob>(recipe); });
  added.add_backends(on<IndexJob>(run));
  return added;
}

Case& add_cull(Suite& suite, const std::string& call, const std::string& layout, const IndexRecipe& recipe) {
  Case& added = add(suite, call, layout, recipe, &IndexJob::cull_index);
  added.items = recipe.size * recipe.views;
  added.cycle = recipe.views > max_views ? 1 : recipe.cameras.empty() ? IndexJob::camera_steps : recipe.cameras.size();
  added.targets = {{"flat", 1}};
  added.add_yardsticks("flat", on<IndexJob>(&IndexJob::cull_flat));
  return added;
}

void add_culls(Suite& suite) {
  Case& headline = add_cull(suite, "index_cull", "spheres", {.size = million});
  headline.headline = true;
  headline.targets = {{"flat", 8}, {"bullet", 100}};
#if defined(VANTAGE_HAS_BULLET)
  headline.add_peer({"bullet", "bullet", Backend::scalar, nullptr}, on<IndexJob>(&IndexJob::cull_bullet));
#endif

  for (const std::size_t size : {1024U, 4096U, 16384U, 131072U})
    add_cull(suite, "index_cull", "spheres", {.size = size});
  for (const int percent : {1, 50, 100}) {
    add_cull(suite, "index_cull", "spheres-" + std::to_string(percent) + "pct",
             {.size = million, .share = percent / 100.0});
  }
  add_cull(suite, "index_cull", "boxes", {.size = million, .boxes = true});
  add_cull(suite, "index_cull", "spheres-odd", {.size = million, .contents = Contents::odd});
  add_cull(suite, "index_cull", "spheres-one_point", {.size = million, .contents = Contents::one_point});
  add_cull(suite, "index_cull", "spheres-wandered", {.size = million, .contents = Contents::wandered});
  add_cull(suite, "index_cull-layers", "spheres", {.size = million, .extra = Extra::layers});
  add_cull(suite, "index_cull-distance", "spheres", {.size = million, .extra = Extra::distance});
  add_cull(suite, "index_cull_bits", "spheres", {.size = million, .answer = Answer::bits});
  add_cull(suite, "index_cull_views", "spheres", {.size = million, .answer = Answer::masks, .views = 8});
  add_cull(suite, "index_count_visible", "spheres", {.size = 100000, .answer = Answer::counts, .views = 1000});
}

void add_changes(Suite& suite) {
  [[maybe_unused]] Case& build = add(suite, "index_build", "spheres", {.size = million}, &IndexJob::build);
#if defined(VANTAGE_HAS_BULLET)
  build.targets = {{"bullet", 100}};
  build.add_peer({"bullet", "bullet", Backend::scalar, nullptr}, on<IndexJob>(&IndexJob::build_bullet));
#endif
  for (const std::size_t size : {std::size_t{16384}, std::size_t{131072}, 10 * million}) {
    if (fits_in_memory(128 * size)) add(suite, "index_build", "spheres", {.size = size}, &IndexJob::build);
  }
  add(suite, "index_build", "boxes", {.size = million, .boxes = true}, &IndexJob::build);
  add(suite, "index_refit", "spheres", {.size = million}, &IndexJob::refit);

  // Times are for each object of the scene, moved or not, as the flat cull's are.
  for (const auto& [layout, move] :
       {std::pair{"spheres-nudged", &IndexJob::nudge}, {"spheres-teleported", &IndexJob::teleport}}) {
    Case& update = add(suite, "index_update", layout, {.size = million}, move);
    update.cycle = IndexJob::update_steps;
    update.targets = {{"flat", 1}};
    update.add_yardsticks("flat", on<IndexJob>(&IndexJob::cull_flat));
  }
}

void add_scene(Suite& suite, const scenes::Scene& scene) {
  IndexRecipe recipe{.size = scene.spheres.size(), .scene = &scene, .cameras = scene.cameras};
  add_cull(suite, "index_cull", "spheres-scene-" + scene.name, recipe).headline = true;

  const Spheres spheres{field(scene.spheres, &scenes::Sphere::center), field(scene.spheres, &scenes::Sphere::radius)};
  std::vector<std::uint32_t> visible(recipe.size);
  std::erase_if(recipe.cameras, [&](const scenes::Camera& camera) {
    return require(cull(scenes::frustum_of(camera), spheres, visible)) > recipe.size / 20;
  });
  if (recipe.cameras.empty()) return;
  Case& narrow = add_cull(suite, "index_cull", "spheres-5pct-scene-" + scene.name, recipe);
  narrow.headline = true;
  narrow.targets = {{"flat", 4}};
}

const Registration registration([](Suite& suite) {
  add_culls(suite);
  add_changes(suite);
  for (const scenes::Scene* scene : suite.scenes) add_scene(suite, *scene);
});

}  // namespace
}  // namespace vantage::bench
