#include "gate_fixture.hpp"

namespace vantage::gate::test {
namespace {

using Command = GateFixture;

Scripted noisy() { return {"noisy", {0.5, 2}}; }

Scripted reporting(const std::string& fields) {
  return {"a", {1}, Act::write_report, R"({"benchmarks": [{"run_name": "a/manual_time", )" + fields + "}]}"};
}

Scripted with_times(const std::string& real, const std::string& cpu) {
  return reporting(R"("run_type": "iteration", "time_unit": "s", "real_time": )" + real + R"(, "cpu_time": )" + cpu);
}

TEST_F(Command, PassesEqualFasterAndSlightlySlowerBenchmarks) {
  script({{"a"}, {"b"}, {"c"}}, {{"a"}, {"b", {0.5}}, {"c", {1.04}}});
  EXPECT_EQ(gate(), 0);
  EXPECT_EQ(verdicts(), "pass pass pass");
  EXPECT_THAT(result.output, HasSubstr("-50.0%"));
  EXPECT_THAT(result.errors, HasSubstr("3 of 3 benchmarks settled after 18 pairs"));
}

TEST_F(Command, NamesARegressionAndSpendsExtraPairsOnItAlone) {
  script({{"steady"}, {"slowed"}}, {{"slowed", {1.1}}, {"steady"}});
  EXPECT_EQ(gate({"--quiet"}), 1);
  EXPECT_THAT(result.output, HasSubstr("regression: slowed/manual_time: 1.00 s became 1.10 s, +10.0%"));
  EXPECT_EQ(result.errors, "");
  EXPECT_EQ(verdicts(), "pass regression");
  EXPECT_EQ(benchmark(0)["rounds"].size(), 1U);
  EXPECT_EQ(benchmark(1)["rounds"].size(), 2U);
}

TEST_F(Command, TakesItsThresholdInPercent) {
  script({{"a"}}, {{"a", {1.1}}});
  EXPECT_EQ(gate({"--threshold", "11"}), 0);
  EXPECT_EQ(gate({"--threshold", "9"}), 1);
}

TEST_F(Command, IsUnsureOfANoisyBenchmark) {
  script({{"a"}, {"noisy"}}, {{"a"}, noisy()});
  EXPECT_EQ(gate({"--max-pairs", "20"}), 3);
  EXPECT_EQ(verdicts(), "pass unsure");
  EXPECT_EQ(benchmark(1)["rounds"][0].size(), 20U);
}

TEST_F(Command, IsUnsureWhenTheSecondRoundDisagrees) {
  script({{"a"}}, {{"a", {2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1}}});
  EXPECT_EQ(gate(), 3);
  EXPECT_THAT(result.output, HasSubstr("the second found none"));
}

TEST_F(Command, IsUnsureAtTheTimeLimit) {
  script({{"a"}}, {{"a"}});
  EXPECT_EQ(gate({"--time-limit", "0.00001"}), 3);
  EXPECT_THAT(result.output, HasSubstr("--time-limit"));
}

TEST_F(Command, PutsAnErrorBeforeARegressionAndThatBeforeDoubt) {
  script({{"noisy"}, {"slowed"}, {"broken"}}, {noisy(), {"slowed", {2}}, {"broken", {1}, Act::exit_with_3}});
  EXPECT_EQ(gate({"--max-pairs", "20"}), 2);
  EXPECT_EQ(verdicts(), "unsure regression error");
  EXPECT_THAT(result.output, HasSubstr("broken/manual_time: candidate exited with status 3"));
  EXPECT_EQ(gate({"--max-pairs", "20", "--filter", "noisy|slowed"}), 1);
  EXPECT_EQ(verdicts(), "unsure regression");
}

TEST_F(Command, RunsEachPairBackToBackInEitherOrder) {
  script({{"noisy"}, {"a"}}, {noisy(), {"a"}});
  ASSERT_EQ(gate({"--max-pairs", "40"}), 3);
  std::istringstream log(contents("runs.log"));
  std::map<std::string, int> times_first;
  for (std::string first, first_case, second, second_case; log >> first >> first_case >> second >> second_case;) {
    EXPECT_NE(first, second);
    EXPECT_EQ(first_case, second_case);
    ++times_first[first];
  }
  EXPECT_EQ(times_first.size(), 2U);  // Fails by chance once in 2^45.
  EXPECT_EQ(times_first["base"] + times_first["candidate"], 46);
}

TEST_F(Command, NamesACrashAndStillComparesTheRest) {
  script({{"a", {1}, Act::crash, "last words"}, {"b"}}, {{"a"}, {"b"}});
  EXPECT_EQ(gate(), 2);
  EXPECT_EQ(verdicts(), "error pass");
  EXPECT_THAT(result.output, HasSubstr("a/manual_time: base crashed with signal 6"));
  EXPECT_THAT(result.output, HasSubstr("last words"));
}

TEST_F(Command, KillsABenchmarkThatHangs) {
  script({{"a"}}, {{"a", {1}, Act::hang}});
  EXPECT_EQ(gate({"--timeout", "2"}), 2);
  EXPECT_THAT(result.output, HasSubstr("hung: killed after 2 s"));
}

TEST_F(Command, CleansUpWhenTerminated) {
  script({{"a"}}, {{"a", {1}, Act::terminate_gate}});
  EXPECT_EQ(gate({"--timeout", "86400"}), -1);
  EXPECT_THAT(result.failure, HasSubstr("signal 15"));
  const std::string arguments = contents("candidate.arguments");
  const std::filesystem::path scratch_file = arguments.substr(arguments.rfind('=') + 1);
  EXPECT_THAT(scratch_file.string(), HasSubstr("vantage-gate-"));
  EXPECT_FALSE(std::filesystem::exists(scratch_file.parent_path()));
}

TEST_F(Command, PassesOnAReportedError) {
  script({{"a"}}, {{"a", {1}, Act::report_error, "wrong answer"}});
  EXPECT_EQ(gate(), 2);
  EXPECT_THAT(result.output, HasSubstr("candidate reported an error: wrong answer"));
}

TEST_F(Command, ListsAddedAndRemovedBenchmarksWithoutRunningThem) {
  script({{"old", {1}, Act::crash}, {"kept"}}, {{"new", {1}, Act::crash}, {"kept"}});
  EXPECT_EQ(gate(), 0);
  EXPECT_EQ(verdicts(), "removed pass added");
  EXPECT_THAT(result.output, testing::ContainsRegex("removed +old/manual_time\n.*added +new/manual_time\n"));
}

TEST_F(Command, NeverPassesWithNothingInCommon) {
  script({{"old"}}, {{"new"}});
  EXPECT_EQ(gate(), 2);
  EXPECT_EQ(verdicts(), "removed added");
  for (const std::string& text :
       {result.output, contents("report.md"), contents("report.xml"), contents("report.json")}) {
    EXPECT_THAT(text, HasSubstr("no benchmark in common"));
  }
  for (const char* filter : {"absent", "("}) {
    EXPECT_EQ(gate({"--filter", filter}), 2);
    EXPECT_THAT(result.output, HasSubstr("neither program lists a benchmark"));
  }
}

TEST_F(Command, ListsASkippedBenchmarkButDoesNotPassOnItAlone) {
  script({{"a"}, {"b"}}, {reporting(R"("skipped": true, "skip_message": "no GPU")"), {"b"}});
  EXPECT_EQ(gate(), 0);
  EXPECT_EQ(verdicts(), "skipped pass");
  EXPECT_THAT(result.output, HasSubstr("candidate skipped it: no GPU"));
  EXPECT_EQ(gate({"--filter", "^a"}), 2);
}

TEST_F(Command, RefusesNamesThatCannotBeSelected) {
  script({{"twin"}, {"twin"}, {"line\nbreak"}}, {{"twin"}, {"line\nbreak"}});
  EXPECT_EQ(gate(), 2);
  EXPECT_EQ(verdicts(), "error error error");
  EXPECT_THAT(result.output, HasSubstr("several benchmarks have this name"));
  EXPECT_THAT(result.output, HasSubstr("a name with a line break"));
}

TEST_F(Command, ReadsUnitsThreadsAggregatesAndOddCounters) {
  script({{"unit"}, {"threads", {1}, Act::time_in_threads}, {"aggregates", {1}, Act::time_as_aggregates}, {"counters"}},
         {{"unit", {1.02}, Act::time_in_milliseconds},
          {"threads", {1.02}, Act::time_in_threads},
          {"aggregates", {1.02}, Act::time_as_aggregates},
          {"counters", {1.02}, Act::time_with_odd_counters}});
  ASSERT_EQ(gate(), 0) << result.output;
  for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(number(i, "slowdown"), 0.02, 1e-9) << i;
  EXPECT_NEAR(number(0, "candidate_seconds"), 1.02, 1e-9);
}

TEST_F(Command, ComparesTheClockItIsToldTo) {
  script({with_times("1", "1")}, {with_times("1", "2")});
  EXPECT_EQ(gate(), 0);
  EXPECT_EQ(gate({"--clock", "real"}), 0);
  EXPECT_EQ(gate({"--clock", "cpu"}), 1);
}

TEST_F(Command, IgnoresABanner) {
  const Scripted banner{"", {}, Act::print_banner, "Engine benchmarks"};
  script({banner, {"a"}}, {banner, {"a"}});
  EXPECT_EQ(gate(), 0);
  EXPECT_EQ(verdicts(), "pass");
}

TEST_F(Command, HandsArgumentsToBothProgramsUntouched) {
  script({{"a"}}, {{"a"}});
  EXPECT_EQ(gate({"--min-time", "0.25", "--repetitions", "2", "--", "--scene", "$HOME *", "[a,b]"}), 0);
  for (const char* file : {"base.arguments", "candidate.arguments"}) {
    EXPECT_THAT(contents(file), testing::StartsWith("--scene\n$HOME *\n[a,b]\n"));
    EXPECT_THAT(contents(file), HasSubstr("--benchmark_min_time=0.250000\n--benchmark_repetitions=2\n"));
  }
}

TEST_F(Command, RefusesMisuseBeforeRunningAnything) {
  script({{"a"}}, {{"a"}});
  const std::vector<std::vector<std::string>> misuses{
      {"--threshold", "0"},  {"--threshold", "nan"}, {"--threshold", "5%"},
      {"--max-pairs", "-1"}, {"--timeout", "inf"},   {"--clock", "sundial"},
      {"--unknown"},         {"third-program"},      {"--", "--benchmark_filter"}};
  for (const auto& misuse : misuses) {
    EXPECT_EQ(gate(misuse), 2) << misuse.back();
    EXPECT_THAT(result.errors, HasSubstr(misuse.back()));
  }
  EXPECT_EQ(run({path("base")}), 2);
  EXPECT_THAT(result.errors, HasSubstr("CANDIDATE"));
  EXPECT_EQ(run({path("base"), path("absent")}), 2);
  EXPECT_THAT(result.errors, HasSubstr("absent"));
  EXPECT_EQ(run({path("base"), path("candidate"), "--json", path("absent/report.json")}), 2);
  EXPECT_THAT(result.errors, HasSubstr("cannot write"));
  EXPECT_EQ(run({path("base"), path("candidate"), "--json", path("same"), "--junit", path("same")}), 2);
  EXPECT_THAT(result.errors, HasSubstr("would overwrite"));
  EXPECT_EQ(run({path("base.script"), path("candidate"), "--json", path("base.script")}), 2);
  EXPECT_THAT(result.errors, HasSubstr("would overwrite"));
  EXPECT_FALSE(std::filesystem::exists(path("base.arguments")));
}

TEST_F(Command, SaysWhenAFileCannotBeRun) {
  script({{"a"}}, {{"a"}});
  EXPECT_EQ(run({path("base"), path("candidate.script")}), 2);
  EXPECT_THAT(result.output, HasSubstr("candidate could not be started: permission denied"));
}

TEST_F(Command, PrintsHelp) {
  EXPECT_EQ(run({"--help"}), 0);
  EXPECT_THAT(result.output, HasSubstr("3 too noisy"));
}

}  // namespace
}  // namespace vantage::gate::test
