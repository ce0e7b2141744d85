#include <gtest/gtest.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

#include "suite/harness/floor.hpp"
#include "suite/harness/race.hpp"
#include "suite/harness/summary.hpp"
#include "suite/harness/trace.hpp"

namespace vantage::bench {
namespace {

struct Finished {
  int status;
  std::string output;
};

Finished toy(const std::string& arguments) {
  FILE* pipe = popen(("'" TOY_BENCH_PATH "' " + arguments).c_str(), "r");  // NOLINT(*-command-processor)
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(pipe);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, output};
}

TEST(Program, RunsTheHeadlinesAloneAndSummarisesThem) {
  const auto [status, output] = toy("2>&1");
  EXPECT_EQ(status, 0) << output;
  EXPECT_TRUE(output.contains("right/packed/64/rival") && output.contains("verdict") && output.contains("1.0e-07"))
      << output;
  EXPECT_FALSE(output.contains("wrong")) << output;
}

TEST(Program, FailsAWrongResultAndOneLeftByAnotherContender) {
  const auto [status, output] = toy("--sweep 2>&1");
  EXPECT_EQ(status, 1);
  EXPECT_TRUE(output.contains("FAILED wrong/packed/64/rival: the answer is 41")) << output;
  EXPECT_TRUE(output.contains("FAILED idle/packed/64/rival: the answer is 0")) << output;
}

TEST(Program, KeepsTheSummaryOutOfJson) {
  const auto [status, output] = toy("--benchmark_format=json --benchmark_filter=wrong 2>/dev/null");
  EXPECT_EQ(status, 1);
  EXPECT_TRUE(output.starts_with("{") && output.ends_with("}\n") && output.contains(R"("error_occurred": true)"))
      << output;
}

TEST(Program, RefusesMisuseBeforeItRuns) {
  const std::pair<std::string_view, const char*> misuses[] = {{"--fast", "--fast"},
                                                              {"stray", "stray"},
                                                              {"--scene no-such-scene", "no-such-scene"},
                                                              {"--html no-such-folder/page.html", "cannot write"},
                                                              {"--benchmark_filter=nothing", "nothing"}};
  for (const auto& [arguments, message] : misuses) {
    const auto [status, output] = toy(std::string(arguments) + " 2>&1");
    EXPECT_TRUE(output.contains(message) && !output.contains("right/packed")) << output;
    if (!arguments.contains("filter")) {
      EXPECT_EQ(status, 2) << arguments;
    }
  }
}

#if defined(__x86_64__) && defined(__linux__)
TEST(Trace, CountsEachPassOfALoop) {
  const auto most_runs = [](int passes) {
    std::size_t most = 0;
    const Trace trace = trace_of([passes] {
      for (volatile int i = 0; i < passes;) i = i + 1;
    });
    for (const auto& [address, runs] : trace) most = std::max(most, runs);
    return most;
  };
  EXPECT_GE(most_runs(100), 100U);
  EXPECT_EQ(most_runs(200) - most_runs(100), 100U);
}
#endif

TEST(Race, RatiosSurviveDriftAndInterruptions) {
  std::size_t laps = 0;
  const auto costing = [&](double seconds) -> Lap {
    return [&laps, seconds](std::size_t iterations) {
      ++laps;
      const double drift = 1 + static_cast<double>(laps) / 200, interruption = laps % 3 == 0 ? 0.01 : 0;
      return seconds * drift * static_cast<double>(iterations) + interruption;
    };
  };
  const Lap contenders[] = {costing(1e-6), costing(3e-6)};
  const std::vector<double> times = race(contenders, {.rounds = 100, .seconds_each = 1, .cycle = 1});
  EXPECT_NEAR(times[1] / times[0], 3, 0.15);
}

TEST(Race, LapsAreWholeCyclesAndSlowContendersTakeFew) {
  std::size_t laps = 0;
  const Lap slow[] = {[&](std::size_t iterations) {
    ++laps;
    EXPECT_EQ(iterations % 7, 0U);
    return static_cast<double>(iterations);
  }};
  EXPECT_EQ(race(slow, {.rounds = 100, .seconds_each = 1, .cycle = 7})[0], 1);
  EXPECT_EQ(laps, 2U);
}

TEST(Floor, WritesItsOutputsAndNothingElse) {
  for (void (*move)(std::span<const Region>) : {move_in_turn, move_abreast}) {
    std::vector<std::uint32_t> memory(9000);
    std::iota(memory.begin(), memory.end(), 1);
    std::vector<std::uint32_t> expected = memory;
    std::fill_n(&expected[3001], 2997, 0);
    using enum Region::Use;
    const Region regions[] = {
        {read, &memory[1], 999, 12, 12}, {write, &memory[3001], 999, 12, 12}, {update, &memory[6001], 99, 80, 100}};
    (*move)(std::span(regions));
    EXPECT_EQ(memory, expected);
  }
}

class Verdict : public testing::Test {
 protected:
  /// AVX2 takes 1 ns an item.
  Standing judged(double plain, double floor, Backend widest = Backend::avx2) {
    const Outcome outcome{
        &of, {{&avx2, 1, 0}, {&gcc, plain + 1, 0}, {&clang, plain, 0}, {&wider, 0.1, 0}, {&memory, floor, 0}}, 0};
    return standings(outcome, widest).at(0);
  }

  Case of{"call", "packed", 64, {}};
  const Contender avx2{Role::vantage, "vantage", "avx2", Backend::avx2, {}},
      gcc{Role::peer, "plain", "plain-gcc-avx2", Backend::avx2, {}},
      clang{Role::peer, "plain", "plain-clang-avx2", Backend::avx2, {}},
      wider{Role::peer, "plain", "plain-gcc-avx512", Backend::avx512, {}},
      memory{Role::floor, "floor", "floor", Backend::scalar, {}};
};

TEST_F(Verdict, TheRuleIsMetByThePeerOrByTheFloor) {
  EXPECT_EQ(judged(2.1, 0.1).peer, "plain-clang-avx2");
  EXPECT_GT(judged(2.1, 0.1).score, 1);
  EXPECT_GT(judged(1.0, 0.81).score, 1);
  EXPECT_EQ(judged(1.9, 0.5).score, 0.95);
  of.size = 63;
  EXPECT_FALSE(judged(1.9, 0.5).score);
}

TEST_F(Verdict, ATargetBindsTheWidestBackEndAlone) {
  of.targets = {{"plain", 4}};
  EXPECT_EQ(judged(3, 0.9).score, 0.75);
  EXPECT_EQ(judged(3, 0.1, Backend::avx512).score, 1.5);
  of.targets = {{"floor", 1.15}};
  EXPECT_EQ(judged(3, 0.5).demand, "1.15x floor (2.00x)");
}

TEST_F(Verdict, MarkdownPutsTheWorstFirst) {
  const std::string text = markdown_summary({judged(3, 0.1), judged(1, 0.1)});
  ASSERT_TRUE(text.contains("meets 2x plain (3.00x)")) << text;
  EXPECT_LT(text.find("MISSES 2x plain (1.00x)"), text.find("meets 2x plain (3.00x)")) << text;
}

}  // namespace
}  // namespace vantage::bench
