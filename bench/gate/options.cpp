#include "options.hpp"

#include <CLI/CLI.hpp>
#include <iostream>
#include <map>

#include "report.hpp"

namespace vantage::gate {
namespace {

// CLI::Range lets NaN through.
CLI::Validator between(double least, double most) {
  const std::string range = CLI::detail::to_string(least) + " to " + CLI::detail::to_string(most);
  const auto check = [=](const std::string& text) {
    const double value = std::strtod(text.c_str(), nullptr);
    return value >= least && value <= most ? "" : text + " is not a number from " + range;
  };
  return {check, range};
}

template <class Target>
CLI::Option* add_seconds(CLI::App& app, const std::string& name, Target& target, const std::string& help) {
  const auto store = [&target](double seconds) { target = Seconds(seconds); };
  return app.add_option_function<double>(name, store, help)->type_name("SECONDS")->check(between(1e-5, 86400));
}

void add_decision_options(CLI::App& app, Plan& plan) {
  const auto store_threshold = [&plan](double percent) { plan.criteria.threshold = percent / 100; };
  app.add_option("--filter", plan.filter, "Compare only the benchmarks that match, as with --benchmark_filter")
      ->type_name("REGEX");
  app.add_option_function<double>("--threshold", store_threshold, "The slowdown that fails a benchmark")
      ->type_name("PERCENT")
      ->default_str(CLI::detail::to_string(100 * plan.criteria.threshold))
      ->check(between(0.1, 1000));
  app.add_option("--max-pairs", plan.criteria.max_pairs, "The pairs of runs after which a round gives up")
      ->capture_default_str()
      ->check(between(20, 10000));
  add_seconds(app, "--time-limit", plan.time_limit, "Start no pair after this long; what is in doubt stays unsure");
}

void add_run_options(CLI::App& app, RunSettings& run) {
  static const std::map<std::string, Clock> clocks{
      {"auto", Clock::automatic}, {"cpu", Clock::cpu}, {"real", Clock::real}};
  add_seconds(app, "--min-time", run.min_time, "The least length of one repetition")
      ->default_str(CLI::detail::to_string(run.min_time.count()));
  app.add_option("--repetitions", run.repetitions, "Repetitions in each process; the fastest counts")
      ->capture_default_str()
      ->check(between(1, 1000));
  add_seconds(app, "--timeout", run.timeout, "A process that runs longer has hung")
      ->default_str(CLI::detail::to_string(run.timeout.count()));
  app.add_option_function<std::string>(
         "--clock", [&run](const std::string& name) { run.clock = clocks.at(name); },
         "auto is CPU time, unless a benchmark asks for real or manual time")
      ->default_str("auto")
      ->check(CLI::IsMember(clocks));
}

void add_report_options(CLI::App& app, Options& options) {
  const auto add = [&](const std::string& name, decltype(ReportRequest::write) write, const std::string& help) {
    const auto store = [&options, write](const std::string& path) { options.reports.push_back({path, write}); };
    app.add_option_function<std::string>(name, store, help)->type_name("FILE");
  };
  add("--markdown", write_markdown, "Write a Markdown report");
  add("--junit", write_junit, "Write a JUnit XML report");
  add("--json", write_json, "Write a JSON report with every pair's times");
  app.add_flag("--quiet", options.quiet, "Show no progress");
}

// The gate's own flags come last and would silently win.
void refuse_overridden_flags(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    const std::string flag = argument.substr(0, argument.find('='));
    for (const std::string own :
         {"filter", "min_time", "repetitions", "list_tests", "out", "out_format", "report_aggregates_only"}) {
      if (flag == "--benchmark_" + own) throw std::runtime_error(flag + " is set by the gate itself; see --help");
    }
  }
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
  Options options;
  Plan& plan = options.plan;
  CLI::App app("Fails when a benchmark is slower in CANDIDATE than in BASE.", "vantage-gate");
  app.option_defaults()->take_last();  // So that a wrapper script's options can be overridden.
  app.footer("Exit status: 0 pass, 1 regression, 2 misuse or a broken benchmark, 3 too noisy to tell.");
  app.add_option("BASE", plan.base, "A Google Benchmark executable")->required()->check(CLI::ExistingFile);
  app.add_option("CANDIDATE", plan.candidate, "The same after a change")->required()->check(CLI::ExistingFile);
  app.add_option("ARGUMENTS", plan.run.arguments, "After --, arguments for both programs")->take_all();
  add_decision_options(app, plan);
  add_run_options(app, plan.run);
  add_report_options(app, options);

  // Split here, because CLI11 would read an argument such as [a,b] as a list.
  const auto* const end = argv + argc;
  const auto* const dashes = std::find(argv, end, std::string_view("--"));
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(std::string(error.what()) + "; see --help");
  }
  if (!plan.run.arguments.empty()) {
    throw std::runtime_error("unexpected argument " + plan.run.arguments.front() + "; the programs' own go after --");
  }
  if (dashes != end) plan.run.arguments.assign(dashes + 1, end);
  refuse_overridden_flags(plan.run.arguments);
  return options;
}

}  // namespace vantage::gate
