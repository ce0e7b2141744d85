// The main job's cameras, moved and turned into frusta by the library's own kernels.
#pragma once

#include "scenes/scene.hpp"
#include "vantage/frustum.hpp"

namespace vantage::run {

/// Throws a std::runtime_error with the message of a call that failed. Returns the count.
std::size_t require(const Result& result);

/// `count` cameras: the scene's own, then the poses that they pass through as they all fly forward along curves.
std::vector<scenes::Camera> fly(const scenes::Scene& scene, std::size_t count);

/// The frustum of each camera, from the back end in use.
std::vector<Frustum> frusta_of(const std::vector<scenes::Camera>& cameras);

}  // namespace vantage::run
