// The data of a case that maps each item's inputs to its outputs.
#pragma once

#include "suite/data/arrays.hpp"
#include "suite/data/random.hpp"
#include "vantage/frustum.hpp"

namespace vantage::bench {

/// What one argument holds.
struct Parameter {
  enum class Compare {
    directly,
    as_angle,     ///< Whole turns do not count.
    as_rotation,  ///< Nor does a quaternion's sign.
    as_frustum,   ///< By its 8 corners, which are what the oracle gives. A peer writes six planes.
  };

  std::size_t floats;
  Region::Use use;
  /// Fills an input. The item's previous argument ends just before `item`.
  void (*make)(Random&, float* item) = nullptr;
  Compare compare = Compare::directly;
};

/// The arguments of a call, by their position.
struct Views {
  const Arrays& arrays;

  Out<float> num(std::size_t i) const { return arrays.view<float>(i); }
  Out<Vec3> vec(std::size_t i) const { return arrays.view<Vec3>(i); }
  Out<Vec4> four(std::size_t i) const { return arrays.view<Vec4>(i); }
  Out<Quat> quat(std::size_t i) const { return arrays.view<Quat>(i); }
  Out<Mat4> mat(std::size_t i) const { return arrays.view<Mat4>(i); }
  Out<Lens> lens(std::size_t i) const { return arrays.view<Lens>(i); }
  Out<ViewBox> box(std::size_t i) const { return arrays.view<ViewBox>(i); }
  std::span<Frustum> frusta(std::size_t i) const {
    return {reinterpret_cast<Frustum*>(&arrays.at(i, 0, 0)), arrays.for_peers().count};
  }
};

using LibraryCall = Result (*)(Views);

/// From one item's arguments, by their position, to all its outputs end to end.
using Oracle = void (*)(const float* const* arguments, double* outputs);

struct MapCall {
  const char* name;
  std::vector<Parameter> parameters;
  LibraryCall library;
  Oracle oracle;
};

struct MapRecipe {
  const MapCall* call;
  Arrangement layout;
  std::size_t size;
  std::size_t shared = SIZE_MAX;  ///< The argument that is one value for all items.
  /// May make item i's inputs degenerate, and returns whether it did.
  bool (*spoil)(std::size_t i, float* const* arguments) = nullptr;
};

class MapJob : public Workload {
 public:
  explicit MapJob(const MapRecipe&);

  void run(LibraryCall call) { require(call({arrays_})); }
  void run_peer(peers::Loop loop) { loop(peer_arguments_); }

  void reset() override { fill(false); }
  double check(const Contender&, std::size_t step) override;

 private:
  void fill(bool inputs_too);
  void read_output(std::size_t argument, std::size_t item, bool from_peer, double* into) const;

  MapRecipe recipe_;
  Arrays arrays_;
  peers::Arguments peer_arguments_;
  /// Items repeat after `period_`, so that a large case needs no more of the oracle than a small one.
  std::size_t period_, item_floats_ = 0;
  std::vector<float> items_;
  std::vector<bool> spoilt_;
  std::vector<double> expected_;
};

}  // namespace vantage::bench
