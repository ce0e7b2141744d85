#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "process.hpp"
#include "script.hpp"

namespace vantage::gate::test {

using testing::HasSubstr;
using testing::Not;

/// Runs the real vantage-gate on two scripted programs.
class GateFixture : public testing::Test {
 protected:
  /// A directory that a shell would trip over.
  std::string path(const std::string& file) const { return scratch_.path() / "a b;$(c)'" / file; }

  void SetUp() override { std::filesystem::create_directory(path("")); }

  void script(const std::vector<Scripted>& base, const std::vector<Scripted>& candidate) {
    for (const auto& [role, entries] : {std::pair{"base", &base}, std::pair{"candidate", &candidate}}) {
      std::filesystem::create_symlink(SCRIPTED_BENCHMARK_PATH, path(role));
      std::ofstream file(path(role) + ".script");
      for (const Scripted& entry : *entries) file << entry;
    }
  }

  /// Returns the exit status, or -1 for death by a signal.
  int run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), GATE_PATH);
    result = ProcessRunner().run(arguments, std::chrono::minutes(5));
    if (result.failure.empty()) return 0;
    return result.failure.starts_with("exited") ? std::stoi(result.failure.substr(result.failure.rfind(' '))) : -1;
  }

  /// Compares the scripted programs and asks for every report.
  int gate(std::vector<std::string> options = {}) {
    options.insert(options.begin(), {path("base"), path("candidate"), "--json", path("report.json"), "--junit",
                                     path("report.xml"), "--markdown", path("report.md")});
    return run(options);
  }

  std::string contents(const std::string& file) const {
    std::ostringstream text;
    text << std::ifstream(path(file)).rdbuf();
    return text.str();
  }

  nlohmann::json report() const { return nlohmann::json::parse(contents("report.json")); }
  nlohmann::json benchmark(std::size_t index) const { return report().at("benchmarks").at(index); }
  double number(std::size_t index, const char* field) const { return benchmark(index).at(field); }

  /// The verdicts of the JSON report, in order and apart by spaces.
  std::string verdicts() const {
    std::string all;
    const nlohmann::json entries = report().at("benchmarks");
    for (const auto& entry : entries) all += (all.empty() ? "" : " ") + entry.at("verdict").get<std::string>();
    return all;
  }

  ProcessResult result;

 private:
  ScratchDirectory scratch_;
};

}  // namespace vantage::gate::test
