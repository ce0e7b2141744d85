#include "benchmark_output.hpp"

#include <gmock/gmock.h>

namespace vantage::gate {
namespace {

std::string row(const std::string& name, const std::string& fields) {
  return R"({"run_name": ")" + name + R"(", )" + fields + "}";
}

std::string timed(const std::string& name, const std::string& cpu, const std::string& unit = "s",
                  const std::string& aggregate = "") {
  const std::string type =
      aggregate.empty() ? R"("iteration")" : R"("aggregate", "aggregate_name": ")" + aggregate + '"';
  return row(name, R"("run_type": )" + type + R"(, "real_time": 100, "cpu_time": )" + cpu + R"(, "time_unit": ")" +
                       unit + '"');
}

double seconds(const std::string& rows, const std::string& name = "a", Clock clock = Clock::automatic) {
  return read_time(R"({"benchmarks": [)" + rows + "]}", name, clock).count();
}

auto fails_with(const std::string& text) { return testing::ThrowsMessage<BenchmarkError>(testing::HasSubstr(text)); }

TEST(ReadTime, ConvertsEveryUnit) {
  EXPECT_DOUBLE_EQ(seconds(timed("a", "2", "ns")), 2e-9);
  EXPECT_DOUBLE_EQ(seconds(timed("a", "2", "us")), 2e-6);
  EXPECT_DOUBLE_EQ(seconds(timed("a", "2", "ms")), 2e-3);
  EXPECT_DOUBLE_EQ(seconds(timed("a", "2", "s")), 2);
  EXPECT_THAT([] { seconds(timed("a", "2", "days")); }, fails_with("unknown time unit: days"));
}

TEST(ReadTime, TakesTheFastestRepetitionOfTheNamedBenchmark) {
  EXPECT_EQ(seconds(timed("a", "5") + "," + timed("a", "3") + "," + timed("a", "9") + "," + timed("b", "1") + "," +
                    timed("a", "5", "s", "median") + "," + timed("a", "0.5", "s", "stddev")),
            3);
}

TEST(ReadTime, TakesTheMedianWhenThereAreOnlyAggregates) {
  EXPECT_EQ(
      seconds(timed("a", "4", "s", "mean") + "," + timed("a", "5", "s", "median") + "," + timed("a", "NaN", "s", "cv")),
      5);
}

TEST(ReadTime, UsesTheClockThatTheBenchmarkChose) {
  for (const char* name : {"a", "a/threads:4", "a/process_time", "real_time", "a/real_time/8"}) {
    EXPECT_EQ(seconds(timed(name, "1"), name), 1) << name;
    EXPECT_EQ(seconds(timed(name, "1"), name, Clock::real), 100) << name;
  }
  for (const char* name : {"a/real_time", "a/manual_time", "a/8/process_time/real_time/threads:4"}) {
    EXPECT_EQ(seconds(timed(name, "1"), name), 100) << name;
    EXPECT_EQ(seconds(timed(name, "1"), name, Clock::cpu), 1) << name;
  }
}

TEST(ReadTime, RefusesATimeThatCannotBeDividedBy) {
  for (const char* time : {"0", "-1", "NaN", "-NaN", "Infinity", "-Infinity"}) {
    EXPECT_THAT([&] { seconds(timed("a", time)); }, fails_with("cpu_time that is not positive")) << time;
  }
}

TEST(ReadTime, LeavesNaNAloneInsideAName) { EXPECT_EQ(seconds(timed(R"(\"NaN\\)", "2"), R"("NaN\)"), 2); }

TEST(ReadTime, ReportsAnErrorInAnyRepetition) {
  const std::string failed = row("a", R"("error_occurred": true, "error_message": "wrong answer")");
  EXPECT_THAT([&] { seconds(timed("a", "1") + "," + failed); }, fails_with("wrong answer"));
}

TEST(ReadTime, RefusesWhatIsNotAReport) {
  for (const char* report : {"{", "[]", R"({"benchmarks": [1]})", R"({"benchmarks": [{"run_name": "a"}]})", "\"\\"}) {
    EXPECT_THAT([&] { read_time(report, "a", Clock::cpu); }, fails_with("cannot be read")) << report;
  }
  EXPECT_THAT([] { seconds(timed("b", "1")); }, fails_with("no time"));
}

}  // namespace
}  // namespace vantage::gate
