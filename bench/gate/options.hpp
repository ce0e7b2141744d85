#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <vector>

#include "comparison.hpp"

namespace vantage::gate {

struct ReportRequest {
  std::filesystem::path path;
  void (*write)(const Comparison&, std::ostream&);
};

struct Options {
  Plan plan;
  std::vector<ReportRequest> reports;
  bool quiet = false;
};

/// Reads the command line. Returns nothing once it has printed the help, and throws std::runtime_error on misuse.
std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace vantage::gate
