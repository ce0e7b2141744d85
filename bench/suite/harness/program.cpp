#include "suite/harness/program.hpp"

#include <benchmark/benchmark.h>
#include <getopt.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>

#include "suite/harness/page.hpp"
#include "suite/harness/runner.hpp"
#include "suite/harness/summary.hpp"
#include "suite/harness/trace.hpp"

namespace vantage::bench {
namespace {

constexpr const char* usage = R"(usage: vantage-bench [OPTION]...
Times the library beside its peers. Runs the headline cases, unless --sweep or a filter picks from all.
  --sweep                   run every case
  --benchmark_filter=REGEX  run what matches CALL/LAYOUT/SIZE/CONTENDER
  --scene PATH              add the culls of a scene or a glTF file; may be repeated
  --check                   check every result, and compare no times
  --markdown FILE           write the summary ranked from the worst case
  --html FILE               write a page of charts
  --chart FILE              write the page's first chart as SVG
  --traces FILE             time nothing, and write the instructions that a sample of each case executes
Exits with 1 if a result is wrong, and 2 for misuse. Google Benchmark's own options:
)";

struct Options {
  bool sweep = false, check = false;
  std::vector<std::string> scenes;
  std::string markdown, html, chart, traces;
};

/// Takes Google Benchmark's options first.
Options parse(int argc, char** argv) {
  // The summary has its own timing, so Google Benchmark's is short unless the user asks for more.
  static char min_time[] = "--benchmark_min_time=0.001" VANTAGE_SECONDS;
  std::vector<char*> words(argv, argv + argc + 1);
  words.insert(words.begin() + 1, min_time);
  int count = argc + 1;
  benchmark::Initialize(&count, words.data(), [] {
    std::cout << usage << std::flush;
    benchmark::PrintDefaultHelp();
  });

  const option known[] = {{"sweep", no_argument, nullptr, 'w'},        {"check", no_argument, nullptr, 'k'},
                          {"scene", required_argument, nullptr, 's'},  {"markdown", required_argument, nullptr, 'm'},
                          {"html", required_argument, nullptr, 'h'},   {"chart", required_argument, nullptr, 'c'},
                          {"traces", required_argument, nullptr, 't'}, {}};
  Options options;
  for (int code = 0; (code = getopt_long(count, words.data(), "", known, nullptr)) != -1;) {
    if (code == '?') throw std::runtime_error("--help lists the options");
    if (code == 'w') options.sweep = true;
    if (code == 'k') options.check = true;
    if (code == 's') options.scenes.emplace_back(optarg);
    if (code == 'm') options.markdown = optarg;
    if (code == 'h') options.html = optarg;
    if (code == 'c') options.chart = optarg;
    if (code == 't') options.traces = optarg;
  }
  if (optind < count)
    throw std::runtime_error(std::string("unexpected argument ") + words[static_cast<std::size_t>(optind)]);
  return options;
}

/// With no contents, only tries the file and leaves what it holds. An empty path is an option that was not given.
void write_file(const std::string& path, const std::function<void(std::ostream&)>& contents) {
  if (path.empty()) return;
  std::ofstream file(path, contents ? std::ios::trunc : std::ios::app);
  if (file && contents) contents(file);
  if (!file.flush()) throw std::runtime_error("cannot write " + path + ": " + std::strerror(errno));
}

void summarise(const std::vector<Outcome>& outcomes, const Options& options, const Suite& suite, std::ostream& table) {
  std::vector<Standing> all;
  for (const Outcome& outcome : outcomes) {
    for (const Standing& standing : standings(outcome, backends().back())) all.push_back(standing);
  }
  if (!all.empty()) table << "\n" << text_summary(all) << std::flush;
  write_file(options.markdown, [&](std::ostream& out) { out << markdown_summary(all); });
  const auto page = [&] { return report_of(outcomes, suite.scenes.empty() ? nullptr : suite.scenes.front()); };
  write_file(options.html, [&](std::ostream& out) { report::write_page(page(), out); });
  write_file(options.chart, [&](std::ostream& out) { report::write_chart(page(), out); });
}

int run(const Options& options) {
  const bool writes = !(options.markdown + options.html + options.chart).empty();
  if (writes && options.check) throw std::runtime_error("--check takes no times, so it has nothing to write");
  if (writes && !options.traces.empty())
    throw std::runtime_error("--traces takes no times, so it writes no other file");
  std::deque<scenes::Scene> loaded;
  Suite suite;
  for (const std::string& path : options.scenes) {
    scenes::Scene& scene = loaded.emplace_back(scenes::load_scene(path));
    // Its name goes into benchmarks' names, filters and tables.
    std::replace_if(scene.name.begin(), scene.name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    while (std::any_of(suite.scenes.begin(), suite.scenes.end(), [&](auto* s) { return s->name == scene.name; })) {
      scene.name += '_';
    }
    suite.scenes.push_back(&scene);
  }
  for (const std::string& path : {options.markdown, options.html, options.chart}) write_file(path, nullptr);
  add_registered_cases(suite);
  if (!options.traces.empty()) {
    write_file(options.traces, [&](std::ostream& out) { write_traces(suite, benchmark::GetBenchmarkFilter(), out); });
    return 0;
  }

  const bool everything = options.sweep || !benchmark::GetBenchmarkFilter().empty();
  Runner runner({.rounds = options.check   ? 0U
                           : options.sweep ? 25U
                                           : 100U,
                 .seconds_each = options.sweep ? 0.02 : 0.15,
                 .fewest_contenders = writes ? 1U : 2U});
  for (const Case& of : suite.cases) {
    if (!everything && !of.headline) continue;
    const std::string prefix = of.name() + "/";
    for (const Contender& who : of.contenders) {
      benchmark::RegisterBenchmark((prefix + who.name).c_str(),
                                   [&](benchmark::State& state) { runner.run(of, who, state); });
    }
  }
  benchmark::BenchmarkReporter* const display = benchmark::CreateDefaultDisplayReporter();
  benchmark::RunSpecifiedBenchmarks(display);
  runner.close_case();
  benchmark::Shutdown();

  // JSON or CSV on the standard output must stay readable by programs.
  const bool console = dynamic_cast<benchmark::ConsoleReporter*>(display) != nullptr;
  summarise(runner.outcomes(), options, suite, console ? std::cout : std::cerr);
  for (const auto& [name, reason] : runner.failures()) std::cerr << "FAILED " << name << ": " << reason << "\n";
  return runner.failures().empty() ? 0 : 1;
}

}  // namespace

int run_program(int argc, char** argv) {
  try {
    return run(parse(argc, argv));
  } catch (const std::exception& failure) {
    std::cerr << "vantage-bench: " << failure.what() << "\n";
    return 2;
  }
}

}  // namespace vantage::bench
