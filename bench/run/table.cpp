#include <iomanip>
#include <ostream>

#include "run/job.hpp"

namespace vantage::run {

void print_table(const Outcome& outcome, std::ostream& out) {
  using std::setprecision, std::setw;
  const double tests = static_cast<double>(outcome.objects) * static_cast<double>(outcome.cameras);
  const auto print_line = [&](const Line& line) {
    out << std::left << setw(14) << line.name << std::right << setprecision(2) << setw(9) << 1e3 * line.time.count()
        << " ms" << setprecision(3) << setw(14) << 1e9 * line.time.count() / tests << setprecision(1) << setw(9)
        << outcome.backends.front().time / line.time << 'x' << setw(16) << line.mistakes.culled << setw(14)
        << line.mistakes.kept << '\n';
  };

  out << std::fixed << "back end          CPU time  ns an object  speed-up  wrongly culled  wrongly kept\n";
  for (const Line& line : outcome.backends) print_line(line);
  print_line(outcome.index);

  out << "\nA camera sees " << setprecision(1) << 100 * static_cast<double>(outcome.visible) / tests
      << "% of the objects on average.\nThe SceneIndex took " << setprecision(2) << 1e3 * outcome.index_build.count()
      << " ms to build, and ";
  if (outcome.index_differences == 0) {
    out << "kept the same set as the flat cull.\n";
  } else {
    out << "differs from the flat cull in " << outcome.index_differences << " answers.\n";
  }
  out << (outcome.agrees() ? "Every result agrees with the float64 reference.\n" : "FAILED: some results are wrong.\n");
}

}  // namespace vantage::run
