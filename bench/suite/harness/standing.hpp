// How a back end stands against the others in one case, and whether that is fast enough.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "suite/case.hpp"

namespace vantage::bench {

struct Timing {
  const Contender* who;
  double ns_per_item, error;
};

/// The contenders of one case that ran and were right.
struct Outcome {
  const Case* of;
  std::vector<Timing> timings;
  std::size_t bytes;
};

/// The general rule: from this size up, this many times the speed of every peer, or this near to the floor.
inline constexpr std::size_t rule_size = 64;
inline constexpr double rule_lead = 2, rule_floor = 1.25;

struct Standing {
  const Case* of;
  Timing timing;
  std::optional<double> over_scalar, over_peer, from_floor;
  std::string peer;  ///< The fastest that is built for this back end's instructions, or for fewer.
  /// What is reached over what is asked, for the demand that is worst met: 1 or more passes. Empty if nothing is asked.
  std::optional<double> score;
  std::string demand;  ///< That demand: "2.5x plain (2.31x)".
};

/// One for each back end. The case's own targets apply to `widest`.
std::vector<Standing> standings(const Outcome&, Backend widest);

}  // namespace vantage::bench
