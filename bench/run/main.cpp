// vantage-run. Exits with 0 if every result agrees with the reference, 1 if not, and 2 for bad input.
#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

#include "run/job.hpp"
#include "scenes/readers.hpp"
#include "text/printable.hpp"

namespace vantage::run {
namespace {

/// On a terminal, one line that rewrites itself. In a log, a line at each quarter.
class ProgressLine {
 public:
  void show(const char* stage, double fraction) {
    const int step = terminal_ ? 1 : 25;
    const std::string text = stage + (" " + std::to_string(static_cast<int>(100 * fraction) / step * step)) + "%";
    if (text == shown_) return;
    shown_ = text;
    std::cerr << text + (terminal_ ? "\x1b[K\r" : "\n");
  }

  void clear() const {
    if (terminal_) std::cerr << "\x1b[K";
  }

 private:
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  std::string shown_;
};

bool run_and_print(const scenes::Scene& scene, std::size_t cameras) {
  std::cout << printable(scene.name) << ": " << scene.spheres.size() << " objects, " << cameras
            << " cameras, one thread\n"
            << std::flush;
  ProgressLine progress;
  const Outcome outcome = run_job(scene, cameras, [&](const char* stage, double done) { progress.show(stage, done); });
  progress.clear();
  std::cout << '\n';
  print_table(outcome, std::cout);
  return outcome.agrees();
}

}  // namespace
}  // namespace vantage::run

int main(int argc, char** argv) {
  namespace scenes = vantage::scenes;
  std::string path;
  std::size_t objects = 100'000, cameras = 1000;
  CLI::App app("Culls a scene with many cameras on every back end, and checks each result against a float64 reference.",
               "vantage-run");
  const auto up_to = [](std::size_t most) { return CLI::Range(1, static_cast<int>(most)); };
  CLI::Option* const scene =
      app.add_option("--scene", path, "A .gltf or .glb, or NAME for NAME.bounds and NAME.cameras")->type_name("PATH");
  app.add_option("--objects", objects, "Objects in the generated city")
      ->check(up_to(scenes::Limits().objects))
      ->capture_default_str()
      ->excludes(scene);
  app.add_option("--cameras", cameras, "Cameras: the scene's own first, then poses flown from them")
      ->check(up_to(scenes::Limits().cameras))
      ->capture_default_str();
  try {
    app.parse(argc, argv);
    return vantage::run::run_and_print(*scene ? scenes::load_scene(path) : scenes::generate_city(objects), cameras) ? 0
                                                                                                                    : 1;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << "vantage-run: " << error.what() << '\n';
    return 2;
  }
}
