#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace vantage::gate {

/// The most standard output that is kept of one process.
inline constexpr std::size_t max_output_bytes = std::size_t{16} << 20;

struct ProcessResult {
  /// How the process failed, such as "exited with status 3". Empty if it exited with status 0.
  std::string failure;
  /// Standard output, cut at `max_output_bytes`.
  std::string output;
  /// The end of standard error.
  std::string errors;
};

/// Thrown when the gate itself is told to stop. Not a std::exception, so that no error handler swallows it.
struct Interrupted {
  int signal;
};

/// Runs programs one at a time, without a shell. While it lives it catches SIGINT, SIGTERM and SIGHUP.
class ProcessRunner {
 public:
  ProcessRunner();
  ~ProcessRunner();

  /// Runs `command` (a path, then arguments) to its end or for `timeout`, then kills what is left of its process group.
  ProcessResult run(std::vector<std::string> command, std::chrono::duration<double> timeout);

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

/// A new private directory, removed with its contents on destruction.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ~ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace vantage::gate
