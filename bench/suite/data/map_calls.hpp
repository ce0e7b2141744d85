#pragma once

#include "suite/data/map_job.hpp"

namespace vantage::bench {

/// Every call of the library that maps items to items, in the conventions that the peers use.
const std::vector<MapCall>& map_calls();

/// Take the arguments of the calls "look_at" and "rotate", which must not be SoA.
Result look_at_through_c(Views);
Result rotate_through_c(Views);

/// Takes the arguments of the call "euler_camera".
Result euler_camera_by_separate_calls(Views);

}  // namespace vantage::bench
