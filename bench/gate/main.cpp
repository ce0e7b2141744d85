#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <iostream>
#include <system_error>

#include "comparison.hpp"
#include "options.hpp"
#include "report.hpp"
#include "text/printable.hpp"

namespace vantage::gate {
namespace {

void require_written(const std::ofstream& file, const std::filesystem::path& path) {
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

// Finds a bad report path before the measuring, not after it.
void check_report_paths(const Options& options) {
  std::vector<std::filesystem::path> taken{options.plan.base, options.plan.candidate};
  for (const ReportRequest& report : options.reports) {
    for (const auto& other : taken) {
      std::error_code not_there_yet;
      if (std::filesystem::equivalent(report.path, other, not_there_yet)) {
        throw std::runtime_error("a report would overwrite " + other.string());
      }
    }
    require_written(std::ofstream(report.path, std::ios::app), report.path);
    taken.push_back(report.path);
  }
}

// One line that rewrites itself on a terminal. In a log, a line whenever a benchmark is settled.
class ProgressDisplay {
 public:
  void operator()(const Progress& progress) {
    if (!terminal_ && progress.settled == settled_) return;
    settled_ = progress.settled;
    std::cerr << progress.settled << " of " << progress.total << " benchmarks settled after " << progress.pairs
              << " pairs" << (terminal_ ? '\r' : '\n');
  }

  void clear() const {
    if (terminal_ && settled_) std::cerr << "\x1b[K";
  }

 private:
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  std::optional<std::size_t> settled_;
};

ExitCode run(const Options& options) {
  check_report_paths(options);
  ProgressDisplay display;
  const Comparison comparison = compare(options.plan, [&](const Progress& progress) {
    if (!options.quiet) display(progress);
  });
  display.clear();
  write_terminal(comparison, std::cout);
  for (const ReportRequest& report : options.reports) {
    std::ofstream file(report.path, std::ios::binary);
    report.write(comparison, file);
    file.close();
    require_written(file, report.path);
  }
  return comparison.exit_code();
}

}  // namespace
}  // namespace vantage::gate

int main(int argc, char** argv) {
  using namespace vantage::gate;
  try {
    const std::optional<Options> options = parse_options(argc, argv);
    return static_cast<int>(options ? run(*options) : ExitCode::pass);
  } catch (const Interrupted& interrupted) {
    // The child and the scratch files are gone by now. Dying of the signal tells a calling shell to stop too.
    std::signal(interrupted.signal, SIG_DFL);
    std::raise(interrupted.signal);
  } catch (const std::exception& error) {
    std::cerr << "vantage-gate: " << vantage::printable(error.what()) << '\n';
  }
  return static_cast<int>(ExitCode::error);
}
