// The main job: every camera culls the scene's spheres on every back end, timed and checked.
#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>

#include "run/verdicts.hpp"

namespace vantage::run {

using Seconds = std::chrono::duration<double>;

struct Line {
  std::string name;
  Seconds time{};  ///< To cull for all cameras.
  Mistakes mistakes;
};

struct Outcome {
  std::size_t objects = 0, cameras = 0;
  std::size_t visible = 0;     ///< By the reference, summed over the cameras.
  std::vector<Line> backends;  ///< From scalar to the widest.
  Line index;                  ///< A SceneIndex on the widest back end.
  Seconds index_build{};
  std::size_t index_differences = 0;  ///< Objects that only one of the index and that back end's flat cull kept.

  bool agrees() const;
};

/// Is told the stage, and the fraction of it that is done.
using Progress = std::function<void(const char* stage, double fraction)>;

/// Leaves the widest back end in use.
Outcome run_job(const scenes::Scene& scene, std::size_t cameras, const Progress& progress);

void print_table(const Outcome& outcome, std::ostream& out);

}  // namespace vantage::run
