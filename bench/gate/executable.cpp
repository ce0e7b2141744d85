#include "executable.hpp"

#include <fstream>
#include <sstream>
#include <string_view>
#include <utility>

namespace vantage::gate {
namespace {

// Filters are POSIX extended expressions, in which escaping any other character (even ] or }) is an error.
std::string filter_for(const std::string& name) {
  std::string filter = "^";
  for (const char c : name) {
    if (std::string_view(R"(.[\()*+?{|^$)").contains(c)) filter += '\\';
    filter += c;
  }
  return filter + "$";
}

std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

std::string with_errors(const std::string& message, const ProcessResult& result) {
  const std::string errors = result.errors.substr(0, result.errors.find_last_not_of('\n') + 1);
  return errors.empty() ? message : message + "; its standard error ends: " + errors;
}

}  // namespace

// The path is made absolute so that a bare file name is not looked up in PATH.
Executable::Executable(std::string role, const std::filesystem::path& path, RunSettings settings, ProcessRunner& runner)
    : role_(std::move(role)), path_(std::filesystem::absolute(path)), settings_(std::move(settings)), runner_(runner) {}

ProcessResult Executable::run(const std::vector<std::string>& flags) {
  std::vector<std::string> command{path_};
  command.insert(command.end(), settings_.arguments.begin(), settings_.arguments.end());
  command.insert(command.end(), flags.begin(), flags.end());
  ProcessResult result = runner_.run(std::move(command), settings_.timeout);
  if (!result.failure.empty()) throw BenchmarkError(with_errors(role_ + " " + result.failure, result));
  return result;
}

std::vector<std::string> Executable::printed_lines(const std::string& filter) {
  const ProcessResult result = run({"--benchmark_list_tests=true", "--benchmark_filter=" + filter});
  if (result.output.size() == max_output_bytes) {
    throw BenchmarkError(role_ + " printed a list of " + std::to_string(max_output_bytes >> 20) + " MiB or more");
  }
  std::vector<std::string> lines;
  std::istringstream output(result.output);
  for (std::string line; std::getline(output, line);) lines.push_back(line);
  return lines;
}

std::vector<std::string> Executable::list(const std::string& filter) {
  std::vector<std::string> names = printed_lines(filter);
  // What a program prints when nothing matches, such as a banner, is not a name.
  for (const std::string& line : printed_lines(filter_for(""))) std::erase(names, line);
  return names;
}

Seconds Executable::time(const std::string& name) {
  // A file, because programs print what they like on standard output.
  const std::filesystem::path report = scratch_.path() / "report.json";
  std::filesystem::remove(report);
  run({"--benchmark_list_tests=false", "--benchmark_filter=" + filter_for(name),
       // Version 1.7 refuses the "s" suffix that 1.8 introduced. Later versions still take a bare number as seconds.
       "--benchmark_min_time=" + std::to_string(settings_.min_time.count()),
       "--benchmark_repetitions=" + std::to_string(settings_.repetitions), "--benchmark_report_aggregates_only=false",
       "--benchmark_out_format=json", "--benchmark_out=" + report.string()});
  try {
    return read_time(contents_of(report), name, settings_.clock);
  } catch (const BenchmarkSkipped& skipped) {
    throw BenchmarkSkipped(role_ + " " + skipped.what());
  } catch (const BenchmarkError& error) {
    throw BenchmarkError(role_ + " " + error.what());
  }
}

}  // namespace vantage::gate
