#include "suite/data/cull_job.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace vantage::bench {
namespace {

constexpr std::size_t generated_cameras = 64, shared_meshes = 256;
constexpr Vector far_origin{2e7, -1e7, 3e6};

std::size_t stored_bounds(const CullRecipe& recipe) {
  if (recipe.extra == Extra::instanced) return shared_meshes;
  return recipe.extra == Extra::subset ? 2 * recipe.size : std::max(recipe.size, CullJob::spare_objects);
}

std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

}  // namespace

CullJob::CullJob(const CullRecipe& recipe)
    : recipe_(recipe),
      steps_(recipe.scene != nullptr ? recipe.scene->cameras.size() : generated_cameras),
      stored_(stored_bounds(recipe)),
      arrays_(recipe.layout, {{3}, {recipe.solids == Solids::spheres ? 1U : 3U}}, stored_) {
  place_objects();
  bounds_ = bounds_for_library();
  const std::size_t count = steps_ + recipe.views - 1;
  const auto cameras = recipe.scene != nullptr ? recipe.scene->cameras
                                               : cameras_seeing(recipe.percent_visible / 100.0, count, recipe.optics);
  for (std::size_t c = 0; c < count; ++c) {
    const Viewpoint& view = viewpoints_.emplace_back(cameras[c % cameras.size()], recipe.optics);
    frusta_.push_back(positions_.empty() ? view.frustum
                                         : view.frustum.translated({far_origin.x, far_origin.y, far_origin.z}));
    peer_cameras_.push_back(view.for_peers);
  }
  set_options();
  make_outputs();
}

void CullJob::place_objects() {
  const Extra extra = recipe_.extra;
  const bool transformed = extra == Extra::transformed || extra == Extra::instanced;
  const bool local = transformed || extra == Extra::positioned;
  const auto put = [&](std::size_t i, Vec3 first, Vec3 second) {
    const float floats[] = {first.x, first.y, first.z, second.x, second.y, second.z};
    for (std::size_t c = 0; c < (recipe_.solids == Solids::spheres ? 4 : 6); ++c)
      arrays_.at(c / 3, i, c % 3) = floats[c];
  };
  if (const scenes::Scene* scene = recipe_.scene) {
    for (std::size_t i = 0; i < recipe_.size; ++i) {
      if (recipe_.solids == Solids::spheres) put(i, scene->spheres[i].center, {scene->spheres[i].radius, 0, 0});
      if (recipe_.solids == Solids::boxes) put(i, scene->boxes[i].min, scene->boxes[i].max);
    }
    return;
  }

  Random random(4);
  const std::vector<Vec3> places = scatter(std::max(stored_, recipe_.size), recipe_.contents == Contents::ordered);
  for (std::size_t i = 0; i < stored_; ++i) {
    Vector center = local ? random.in_cube(-0.5, 0.5) : exact(places[i]);
    Vector half = random.in_cube(0.2, 1.5) * (recipe_.contents == Contents::subnormal ? 1e-40 : 1);
    if (recipe_.contents == Contents::degenerate && random.below(8) == 0) {
      if (i % 2 == 0) center.y = NAN;
      if (i % 2 != 0) half.x = HUGE_VAL;
    }
    const bool corners = recipe_.solids == Solids::boxes;
    put(i, rounded(corners ? center - half : center), rounded(corners ? center + half : half));
  }
  for (std::size_t i = 0; i < recipe_.size && extra != Extra::none; ++i) {
    const Vector position = far_origin + exact(places[i]);
    if (transformed) matrices_.push_back(random.transform(1.5, exact(places[i])));
    if (extra == Extra::positioned) positions_.push_back({position.x, position.y, position.z});
    if (extra == Extra::instanced || extra == Extra::indexed) ids_.push_back(random.below(stored_));
    if (extra == Extra::subset) ids_.push_back(static_cast<std::uint32_t>(2 * i) + random.below(2));
    if (extra == Extra::layers || extra == Extra::filters) layers_.push_back(1U << random.below(4));
  }
}

Bounds CullJob::bounds_for_library() const {
  const std::size_t count = ids_.empty() ? recipe_.size : stored_;
  const In<Vec3> first = arrays_.view<Vec3>(0).slice(0, count), second = arrays_.view<Vec3>(1).slice(0, count);
  Bounds bounds = Spheres{first, arrays_.view<float>(1).slice(0, count)};
  if (recipe_.solids == Solids::boxes) bounds = Boxes{first, second};
  if (recipe_.solids == Solids::centered) bounds = CenteredBoxes{first, second};
  if (!ids_.empty()) bounds = recipe_.extra == Extra::subset ? subset(bounds, ids_) : indexed(bounds, ids_);
  if (!matrices_.empty()) bounds = transformed(bounds, matrices_);
  return positions_.empty() ? bounds : positioned(bounds, positions_);
}

void CullJob::set_options() {
  const Extra extra = recipe_.extra;
  Filter& filter = options_.filter;
  options_.exact = extra == Extra::exact;
  if (!layers_.empty()) {
    options_.layers = layers_;
    filter.layer_mask = 0b1011;
  }
  if (extra == Extra::distance || extra == Extra::filters) filter.max_distance = 75;
  if (extra == Extra::filters) filter.min_screen_size = 0.015F;
  if (extra == Extra::detail) {
    lod_.resize(recipe_.size);
    depth_.resize(recipe_.size);
    options_.detail = {.lod = lod_, .lod_distances = for_peers_.lod_distances, .depth = depth_};
  }
  has_options_ = options_.exact || !layers_.empty() || extra == Extra::distance || extra == Extra::detail;
  for_peers_ = {.cameras = nullptr,
                .camera_count = recipe_.views,
                .output = nullptr,
                .ids = ids_.data(),
                .matrices = reinterpret_cast<const float*>(matrices_.data()),
                .positions = reinterpret_cast<const double*>(positions_.data()),
                .origin = {far_origin.x, far_origin.y, far_origin.z},
                .layers = layers_.data(),
                .layer_mask = filter.layer_mask,
                .max_distance = filter.max_distance,
                .min_screen_size = filter.min_screen_size,
                .lod_distances = {25, 50, 75},
                .lod = lod_.data(),
                .depth = depth_.data()};
  peer_arguments_ = arrays_.for_peers();
  peer_arguments_.extra = &for_peers_;
}

void CullJob::make_outputs() {
  using enum Region::Use;
  const std::size_t n = recipe_.size;
  const Answer answer = recipe_.answer;
  const bool in_bits = answer == Answer::bits || answer == Answer::matrix;
  if (in_bits) bits_.resize(words_for(n) * recipe_.views);
  if (in_bits || answer == Answer::classes) bytes_.resize(n * recipe_.views);
  if (bytes_.empty()) words_.resize(answer == Answer::counts ? recipe_.views : n + spare_objects);
  for_peers_.output = bytes_.empty() ? static_cast<void*>(words_.data()) : bytes_.data();

  // A list is as long as the mean of some cameras' answers.
  std::size_t written = answer == Answer::list ? 0 : n;
  if (answer == Answer::list) {
    const std::size_t samples = recipe_.scene != nullptr ? steps_ : 1;
    require(use_backend(backends().back()));
    for (std::size_t step = 0; step < samples; ++step) {
      run(step);
      written += count_;
    }
    written /= samples;
  }
  traffic = arrays_.traffic();
  for (Region& region : traffic) region.count = ids_.empty() ? n : stored_;
  for (const Region& region :
       {region_of(ids_, read), region_of(layers_, read), region_of(matrices_, read), region_of(positions_, read),
        region_of(words_, write, written), region_of(bits_, write), region_of(bytes_, write, in_bits ? 0 : n),
        region_of(lod_, write, written), region_of(depth_, write, written)}) {
    if (region.count != 0) traffic.push_back(region);
  }
}

void CullJob::run_with(std::size_t step, const CullOptions& options) {
  const std::span<const Frustum> views(&frusta_[first_camera(step)], recipe_.views);
  const auto call = [&] {
    switch (recipe_.answer) {
      case Answer::list:
        return cull(views[0], bounds_, words_, options);
      case Answer::bits:
        return cull_bits(views[0], bounds_, bits_, options);
      case Answer::masks:
        return cull_views(views, bounds_, {words_.data(), recipe_.size}, options);
      case Answer::matrix:
        return cull_many(views, bounds_, bits_, options);
      case Answer::counts:
        return count_visible(views, bounds_, words_, options);
      case Answer::classes:
        break;
    }
    return classify(views[0], bounds_, {reinterpret_cast<Containment*>(bytes_.data()), bytes_.size()}, options);
  };
  count_ = require(call());
  culled_ = recipe_.size;
}

void CullJob::run_through_c(std::size_t step) {
  const auto member = [&](std::size_t field) {
    return vantage_read(&arrays_.at(field, 0, 0), recipe_.size, peer_arguments_.arrays[field].stride);
  };
  const vantage_bounds spheres = vantage_spheres(member(0), member(1));
  const auto* frustum = reinterpret_cast<const vantage_frustum*>(&frusta_[first_camera(step)]);
  const vantage_result result = vantage_cull(frustum, &spheres, words_.data(), words_.size(), nullptr);
  count_ = require({static_cast<Error>(result.error), result.count, result.message});
  culled_ = recipe_.size;
}

void CullJob::run_on_two_threads(std::size_t step) {
  const auto loop = [](std::size_t count, Task task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t piece = next++; piece < count; piece = next++) task(piece);
    };
    std::thread helper(work);
    work();
    helper.join();
  };
  CullOptions options = options_;
  options.parallel = loop;
  run_with(step, options);
}

void CullJob::run_in_cache(std::size_t step, std::size_t size) {
  const Bounds some = bounds_.slice(0, size);
  for (std::size_t view = 0; view < recipe_.views; ++view) {
    const std::span<std::uint64_t> row(&bits_[view * words_for(recipe_.size)], words_for(size));
    for (std::size_t done = 0; done < recipe_.size; done += size) {
      require(cull_bits(frusta_[first_camera(step) + view], some, row));
    }
  }
  culled_ = size;
}

void CullJob::run_peer(std::size_t step, peers::Loop loop) { run_peer_on(step, loop, recipe_.size); }

void CullJob::run_peer_on(std::size_t step, peers::Loop loop, std::size_t size) {
  for_peers_.cameras = &peer_cameras_[first_camera(step)];
  peer_arguments_.count = culled_ = size;
  count_ = loop(peer_arguments_);
}

void CullJob::reset() {
  std::ranges::fill(words_, 0x55555555U);
  std::ranges::fill(bits_, 0x5555555555555555U);
  std::ranges::fill(bytes_, 0x55);
  std::ranges::fill(lod_, 0x55);
  std::ranges::fill(depth_, NAN);
  count_ = SIZE_MAX;
}

}  // namespace vantage::bench
