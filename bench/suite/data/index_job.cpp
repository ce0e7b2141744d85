#include "suite/data/index_job.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace vantage::bench {
namespace {

using Answer = IndexRecipe::Answer;
using Contents = IndexRecipe::Contents;

/// A million objects lie about three mean radii apart.
constexpr double least_radius = 0.1, most_radius = 1;

}  // namespace

IndexJob::IndexJob(const IndexRecipe& recipe) : recipe_(recipe) {
  if (recipe_.cameras.empty()) {
    recipe_.cameras = cameras_seeing(recipe.share, camera_steps - 1 + recipe.views, Optics::look_to);
  }
  steps_ = recipe_.cameras.size() + 1 - recipe.views;
  for (const scenes::Camera& camera : recipe_.cameras) {
    const Viewpoint viewpoint(camera, Optics::look_to);
    frusta_.push_back(viewpoint.frustum);
    peer_cameras_.push_back(viewpoint.for_peers);
  }
  make_objects();
  if (recipe.extra == IndexRecipe::Extra::distance) options_.filter.max_distance = world_radius / 2;
  if (recipe.extra == IndexRecipe::Extra::layers) {
    Random random(5);
    layers_.resize(recipe.size);
    for (std::uint32_t& layer : layers_) layer = 1U << random.below(4);
    options_.layers = layers_;
    options_.filter.layer_mask = 3;
  }
  words_.resize(recipe.answer == Answer::counts ? recipe.views : recipe.size);
  bits_.resize((recipe.size + 63) / 64);
  require(index_.build(bounds()));
  for (std::size_t step = 0; recipe.contents == Contents::wandered && step < 30 * update_steps; ++step) nudge(step);
  catch_up();
}

void IndexJob::place(std::size_t i, const Vec3& center, float radius) {
  const float middle[3] = {center.x, center.y, center.z};
  for (std::size_t c = 0; c < 3; ++c) {
    lanes_[c][i] = recipe_.boxes ? middle[c] - radius : middle[c];
    if (recipe_.boxes) lanes_[3 + c][i] = middle[c] + radius;
  }
  if (!recipe_.boxes) lanes_[3][i] = radius;
}

void IndexJob::make_objects() {
  const std::size_t size = recipe_.size;
  for (std::size_t l = 0; l < (recipe_.boxes ? 6U : 4U); ++l) lanes_[l].resize(size);
  if (const scenes::Scene* scene = recipe_.scene) {
    for (std::size_t i = 0; i < size; ++i) place(i, scene->spheres[i].center, scene->spheres[i].radius);
    return;
  }
  Random random(4);
  const std::vector<Vec3> centers = scatter(size, false);
  for (std::size_t i = 0; i < size; ++i) {
    const auto radius = static_cast<float>(random.between(least_radius, most_radius));
    const bool at_point = recipe_.contents == Contents::one_point && random.below(2) == 0;
    place(i, at_point ? centers[0] : centers[i], radius);
    if (recipe_.contents != Contents::odd || random.below(1000) != 0) continue;
    const float odd_radii[] = {NAN, HUGE_VALF, 1e6F, radius};
    const std::uint32_t which = random.below(4);
    place(i, which == 3 ? rounded(random.direction() * 1e7) : centers[i], odd_radii[which]);
  }
}

Bounds IndexJob::bounds() const {
  const In<Vec3> first = soa(lanes_[0], lanes_[1], lanes_[2]);
  if (recipe_.boxes) return Boxes{first, soa(lanes_[3], lanes_[4], lanes_[5])};
  return Spheres{first, lanes_[3]};
}

std::span<const Frustum> IndexJob::views(std::size_t step) const { return {&frusta_[step % steps_], recipe_.views}; }

template <class Objects>
void IndexJob::cull_all_but_lists(const Objects& objects, std::size_t step) {
  if (recipe_.answer == Answer::bits) count_ = require(cull_bits(views(step)[0], objects, bits_, options_));
  if (recipe_.answer == Answer::masks) count_ = require(cull_views(views(step), objects, words_, options_));
  if (recipe_.answer == Answer::counts) count_ = require(count_visible(views(step), objects, words_, options_));
}

void IndexJob::cull_index(std::size_t step) {
  if (recipe_.answer != Answer::list) return cull_all_but_lists(index_, step);
  count_ = require(cull_unordered(views(step)[0], index_, words_, options_));
}

void IndexJob::cull_flat(std::size_t step) {
  if (recipe_.answer != Answer::list) return cull_all_but_lists(bounds(), step);
  count_ = require(cull(views(step)[0], bounds(), words_, options_));
}

void IndexJob::build(std::size_t) {
  index_.clear();
  changed_ = require(index_.build(bounds())) != 0;
}

void IndexJob::refit(std::size_t) { changed_ = require(index_.refit(bounds())) != 0; }

template <class Move>
void IndexJob::update(Move move) {
  const std::size_t size = recipe_.size;
  if (movers_.empty()) {
    Random random(6);
    movers_.resize(size);
    std::iota(movers_.begin(), movers_.end(), 0U);
    for (std::size_t i = 1; i < size; ++i) std::swap(movers_[i], movers_[random.below(i + 1)]);
    for (const std::uint32_t i : movers_) moving_.push_back({lanes_[0][i], lanes_[1][i], lanes_[2][i], lanes_[3][i]});
    for (std::size_t i = 0; i < size; ++i) offsets_.push_back(rounded(random.in_unit_ball()));
  }
  const std::size_t count = size / update_steps;
  const std::size_t first = updates_ % update_steps * count;
  // Each round pairs the objects with other offsets, so that they wander and never merely swing.
  const Vec3* offsets = &offsets_[Random(updates_++).below(size - count)];
  for (std::size_t i = 0; i < count; ++i) move(moving_[first + i], offsets[i]);
  changed_ = require(index_.update(In<std::uint32_t>(movers_).slice(first, count),
                                   packed_spheres(In<Vec4>(moving_).slice(first, count)))) != 0;
}

void IndexJob::nudge(std::size_t) {
  update([](Vec4& sphere, const Vec3& by) {
    sphere = {sphere.x + by.x / 2, sphere.y + by.y / 2, sphere.z + by.z / 2, sphere.w};
  });
}

void IndexJob::teleport(std::size_t) {
  update([](Vec4& sphere, const Vec3& to) {
    const Vec3 center = rounded(world_center + exact(to) * world_radius);
    sphere = {center.x, center.y, center.z, sphere.w};
  });
}

void IndexJob::catch_up() {
  for (std::size_t i = 0; i < movers_.size(); ++i)
    place(movers_[i], {moving_[i].x, moving_[i].y, moving_[i].z}, moving_[i].w);
}

#if defined(VANTAGE_HAS_BULLET)
void IndexJob::build_bullet(std::size_t) {
  const float* const lanes[4] = {lanes_[0].data(), lanes_[1].data(), lanes_[2].data(), lanes_[3].data()};
  bullet_.reset();
  bullet_ = std::make_shared<BulletTree>(lanes, recipe_.size);
  changed_ = true;
}

void IndexJob::cull_bullet(std::size_t step) {
  if (bullet_ == nullptr) {
    build_bullet(step);
    bullet_->optimize();
  }
  count_ = bullet_->cull(peer_cameras_[step % steps_], words_.data());
}
#endif

void IndexJob::reset() {
  std::fill(words_.begin(), words_.end(), ~0U);
  std::fill(bits_.begin(), bits_.end(), 0x5555555555555555);
  count_ = 0;
  changed_ = false;
  catch_up();
}

double IndexJob::check(const Contender& who, std::size_t step) {
  const bool peer = who.role == Role::peer;
  catch_up();
  if (changed_ && !peer) cull_index(step);
#if defined(VANTAGE_HAS_BULLET)
  if (changed_ && peer) cull_bullet(step);
#endif
  std::vector<std::uint32_t> words = words_;
  const std::vector<std::uint64_t> bits = bits_;
  const std::size_t count = count_;
  if (peer) {
    const In<Vec3> half = soa(lanes_[3], lanes_[3], lanes_[3]);
    count_ = require(cull(views(step)[0], CenteredBoxes{soa(lanes_[0], lanes_[1], lanes_[2]), half}, words_));
  } else {
    cull_flat(step);
  }
  if (recipe_.answer != Answer::list) {
    if (count != count_ || words != words_ || bits != bits_) throw WrongResult("not the flat cull's answer");
    return 0;
  }
  words.resize(count);
  std::sort(words.begin(), words.end());
  std::vector<std::uint32_t> differing;
  std::set_symmetric_difference(words.begin(), words.end(), words_.data(), words_.data() + count_,
                                std::back_inserter(differing));
  // The peer has no margins, so it may differ on boxes within rounding of a plane.
  if (differing.size() > (peer ? 2 + count_ / 1000 : 0)) throw WrongResult("not the flat cull's set");
  return 0;
}

}  // namespace vantage::bench
