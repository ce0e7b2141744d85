// The data of a SceneIndex case: the same objects in an index, as SoA for the flat cull, and in Bullet's tree.
#pragma once

#include "suite/case.hpp"
#include "suite/data/bullet_tree.hpp"
#include "suite/data/world.hpp"
#include "vantage/scene_index.hpp"

namespace vantage::bench {

struct IndexRecipe {
  enum class Answer { list, bits, masks, counts };
  enum class Extra { none, layers, distance };
  enum class Contents {
    even,
    odd,        ///< One object in a thousand is NaN, infinite, huge or far away.
    one_point,  ///< Half the objects lie at one point.
    wandered,   ///< Every object has been moved 30 times since the build.
  };

  std::size_t size;
  bool boxes = false;
  Answer answer = Answer::list;
  Extra extra = Extra::none;
  Contents contents = Contents::even;
  double share = 0.125;                  ///< Of the objects, that a camera sees.
  std::size_t views = 1;                 ///< In one call.
  const scenes::Scene* scene = nullptr;  ///< Gives the objects, in place of generated ones.
  std::vector<scenes::Camera> cameras = {};
};

class IndexJob : public Workload {
 public:
  /// Steps of generated cameras, and of updates, repeat after these.
  static constexpr std::size_t camera_steps = 16, update_steps = 100;

  explicit IndexJob(const IndexRecipe&);

  void cull_index(std::size_t step);
  void cull_flat(std::size_t step);
  void build(std::size_t step);
  void refit(std::size_t step);
  /// Move the next hundredth of the objects: by about their own size, or to anywhere in the scene.
  void nudge(std::size_t step);
  void teleport(std::size_t step);
#if defined(VANTAGE_HAS_BULLET)
  void cull_bullet(std::size_t step);
  void build_bullet(std::size_t step);
#endif

  void reset() override;
  /// Against the flat cull. A contender that only changed a tree has it culled first.
  double check(const Contender&, std::size_t step) override;

 private:
  Bounds bounds() const;
  void make_objects();
  void place(std::size_t i, const Vec3& center, float radius);
  std::span<const Frustum> views(std::size_t step) const;
  template <class Objects>
  void cull_all_but_lists(const Objects&, std::size_t step);
  template <class Move>
  void update(Move);
  /// Copies what updates have moved into the flat cull's arrays.
  void catch_up();

  IndexRecipe recipe_;
  std::size_t steps_;
  std::vector<float> lanes_[6];
  std::vector<std::uint32_t> layers_;
  CullOptions options_;
  std::vector<Frustum> frusta_;
  std::vector<peers::Camera> peer_cameras_;
  SceneIndex index_;
  std::shared_ptr<BulletTree> bullet_;

  std::vector<std::uint32_t> movers_;  ///< Every index, shuffled.
  std::vector<Vec4> moving_;           ///< Their spheres, in that order.
  std::vector<Vec3> offsets_;          ///< In the unit ball.
  std::size_t updates_ = 0;

  std::vector<std::uint32_t> words_;  ///< Indices, masks or counts.
  std::vector<std::uint64_t> bits_;
  std::size_t count_ = 0;
  bool changed_ = false;
};

}  // namespace vantage::bench
