// What the float64 reference says of each object, and how far a cull's result is from that.
#pragma once

#include <span>

#include "scenes/scene.hpp"

namespace vantage::run {

enum class Verdict : std::uint8_t {
  visible,     ///< It reaches inside every plane, and must be kept.
  borderline,  ///< Within 1e-5 S of that, with S = |centre| + |eye| + radius. Either answer is right.
  outside,     ///< It must be culled.
};

std::vector<Verdict> reference_verdicts(const scenes::Camera& camera, std::span<const scenes::Sphere> spheres);

/// The verdicts that exactly the objects in `kept` agree with.
std::vector<Verdict> verdicts_of_set(std::span<const std::uint32_t> kept, std::size_t objects);

struct Mistakes {
  std::size_t culled = 0;  ///< Visible, but missing.
  std::size_t kept = 0;    ///< Outside, no object at all, or listed again.

  bool any() const { return culled != 0 || kept != 0; }
  void operator+=(const Mistakes& more) {
    culled += more.culled;
    kept += more.kept;
  }
};

/// `kept` may be in any order.
Mistakes count_mistakes(std::vector<Verdict> verdicts, std::span<const std::uint32_t> kept);

}  // namespace vantage::run
