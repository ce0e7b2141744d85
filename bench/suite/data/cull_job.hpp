// The data of a cull case, the library's call on it, and the check of anybody's result.
#pragma once

#include <map>

#include "suite/data/arrays.hpp"
#include "suite/data/world.hpp"
#include "vantage/c/cull.h"
#include "vantage/cull.hpp"

namespace vantage::bench {

enum class Solids { spheres, boxes, centered };

/// The call, by what it writes.
enum class Answer { list, bits, masks, matrix, counts, classes };

/// What is asked besides a plain cull.
enum class Extra {
  none,
  transformed,
  instanced,
  indexed,
  subset,
  positioned,
  exact,
  layers,
  distance,
  filters,
  detail
};

enum class Contents {
  shuffled,
  ordered,
  subnormal,   ///< Every size is subnormal.
  degenerate,  ///< One bound in eight has a NaN, or an infinite size.
};

inline constexpr int usual_percent_visible = 12;

struct CullRecipe {
  Solids solids = Solids::spheres;
  Answer answer = Answer::list;
  Extra extra = Extra::none;
  Optics optics = Optics::look_to;
  Arrangement layout;
  std::size_t size;
  Contents contents = Contents::shuffled;
  int percent_visible = usual_percent_visible;
  std::size_t views = 1;                 ///< In one call.
  const scenes::Scene* scene = nullptr;  ///< Gives the bounds and the cameras, in place of generated ones.
};

class CullJob : public Workload {
 public:
  explicit CullJob(const CullRecipe&);

  void run(std::size_t step) { run_with(step, has_options_ ? options_ : no_options); }
  /// For a list of spheres that are not SoA.
  void run_through_c(std::size_t step);
  void run_on_two_threads(std::size_t step);
  /// As many tests as the recipe's, by cull_bits of the first `size` objects over and over, which stay in the cache.
  void run_in_cache(std::size_t step, std::size_t size);
  void run_peer(std::size_t step, peers::Loop);
  /// The same on the first `size` objects, which may be more than the recipe's if they are at most spare_objects.
  void run_peer_on(std::size_t step, peers::Loop, std::size_t size);
  static constexpr std::size_t spare_objects = 32;

  void reset() override;
  double check(const Contender&, std::size_t step) override;

 private:
  /// How far outside the volume a bound's nearest and farthest points lie, over the size of its numbers.
  struct Margins {
    float nearest, farthest;
  };

  void place_objects();
  Bounds bounds_for_library() const;
  void set_options();
  void make_outputs();
  void run_with(std::size_t step, const CullOptions&);
  /// Steps go round the cameras, so that a branch predictor cannot learn the answers.
  std::size_t first_camera(std::size_t step) const { return step % steps_; }

  Margins margins_of(const Viewpoint&, std::size_t object, bool exact_test) const;
  const std::vector<Margins>& margins(std::size_t camera, bool exact_test);
  std::vector<std::uint8_t> answers(bool from_peer, std::size_t view) const;
  void check_detail(const Viewpoint&) const;

  CullRecipe recipe_;
  std::size_t steps_, stored_;
  Arrays arrays_;
  std::vector<std::uint32_t> ids_, layers_;
  std::vector<Mat4> matrices_;
  std::vector<DVec3> positions_;
  Bounds bounds_ = Spheres{};
  CullOptions options_;
  bool has_options_ = false;

  std::vector<Viewpoint> viewpoints_;
  std::vector<Frustum> frusta_;
  std::vector<peers::Camera> peer_cameras_;
  peers::Cull for_peers_{};
  peers::Arguments peer_arguments_{};

  std::vector<std::uint32_t> words_;  ///< Indices, masks or counts.
  std::vector<std::uint64_t> bits_;
  std::vector<std::uint8_t> bytes_, lod_;
  std::vector<float> depth_;
  std::size_t count_ = 0, culled_ = 0;  ///< Of the last run: what it returned, and how many objects it was given.
  std::map<std::pair<std::size_t, bool>, std::vector<Margins>> margins_;
};

}  // namespace vantage::bench
