#include <pugixml.hpp>

#include "gate_fixture.hpp"
#include "text/printable.hpp"

namespace vantage::gate::test {
namespace {

using Reports = GateFixture;

TEST(Printable, KeepsTextAndSpellsOutTheRest) {
  EXPECT_EQ(printable("größe/日本/\U0001F600 <&>"), "größe/日本/\U0001F600 <&>");
  EXPECT_EQ(printable(std::string("\0\n\x1b\x7f", 4)), R"(\u0000\u000a\u001b\u007f)");
  EXPECT_EQ(printable("\xc2\x9b\xe2\x80\xa8\xef\xbf\xbf"), R"(\u009b\u2028\uffff)");
  EXPECT_EQ(printable("\xff-\xc0\xaf-\xed\xa0\x80-\xe2\x82"), R"(\xff-\xc0\xaf-\xed\xa0\x80-\xe2\x82)");
}

TEST_F(Reports, AgreeOnEveryVerdict) {
  script({{"fine"}, {"slow"}, {"noisy"}, {"broken"}, {"old"}},
         {{"fine"}, {"slow", {1.5}}, {"noisy", {0.5, 2}}, {"broken", {1}, Act::exit_with_3}, {"new"}});
  ASSERT_EQ(gate({"--max-pairs", "20"}), 2);

  EXPECT_EQ(verdicts(), "pass regression unsure error removed added");
  EXPECT_EQ(report()["exit_code"], 2);
  EXPECT_DOUBLE_EQ(number(1, "lower"), 0.5);
  EXPECT_TRUE(benchmark(0)["lower"].is_null());
  EXPECT_DOUBLE_EQ(benchmark(1)["rounds"][1][0][1].get<double>(), 1.5);

  const std::string totals = "1 error, 1 regression, 1 unsure, 1 pass, 1 removed, 1 added (threshold 5%";
  EXPECT_THAT(result.output, HasSubstr("Result: error. " + totals));
  EXPECT_THAT(contents("report.md"), HasSubstr("## Benchmark gate: error\n\n" + totals));
  EXPECT_THAT(contents("report.md"),
              HasSubstr("| regression | 1.00 s | 1.50 s | +50.0% | +50.0% to +50.0% | 16 | ` slow/manual_time ` |\n"));

  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(contents("report.xml").c_str()));
  for (const char* query : {"/testsuites/testsuite[@tests=6 and @failures=1 and @errors=1 and @skipped=3]",
                            "//testcase[@name='slow/manual_time']/failure[contains(@message, '+50.0%')]",
                            "//testcase[@name='broken/manual_time']/error[contains(@message, 'status 3')]",
                            "//testcase[@name='noisy/manual_time']/skipped[starts-with(@message, 'unsure')]"}) {
    EXPECT_TRUE(junit.select_node(query)) << query;
  }
}

struct OddText {
  std::string raw;
  std::string shown = raw;
  std::string in_json = raw;
};

std::vector<OddText> odd_texts() {
  return {{"a.c"},
          {"abc"},
          {R"(-f<T>(x[0]){1,2}+*?^$\d\)"},
          {"$(echo a); 'b' \"c\" & %s"},
          {"</testcase><img src=x>&amp;]]>"},
          {"größe 日本 NaN"},
          {"\x1b[2J\t\r\x01", R"(\u001b[2J\u0009\u000d\u0001)"},
          {"bad\xff", R"(bad\xff)", "bad\uFFFD"},
          {"bad\xfe", R"(bad\xfe)", "bad\uFFFD"}};
}

// Each benchmark has a time of its own, so a filter that selected a neighbour would show.
TEST_F(Reports, KeepOddNamesAsText) {
  const std::vector<OddText> names = odd_texts();
  std::vector<Scripted> entries;
  entries.reserve(names.size());
  for (const OddText& name : names) entries.push_back({name.raw, {static_cast<double>(names.size() - entries.size())}});
  script(entries, entries);
  ASSERT_EQ(gate(), 0) << result.output;

  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(contents("report.xml").c_str()));
  const pugi::xpath_node_set tests = junit.select_nodes("//testcase");
  ASSERT_EQ(tests.size(), names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string shown = names[i].shown + "/manual_time";
    EXPECT_DOUBLE_EQ(number(i, "base_seconds"), entries[i].seconds[0]) << shown;
    EXPECT_EQ(benchmark(i)["name"], names[i].in_json + "/manual_time");
    EXPECT_EQ(tests[i].node().attribute("name").value(), shown);
    EXPECT_THAT(result.output, HasSubstr("  " + shown + "\n"));
    EXPECT_THAT(contents("report.md"), HasSubstr("| ` " + shown + " ` |\n"));
  }
}

TEST_F(Reports, KeepOddMessagesAsText) {
  script({{"a"}}, {{"a", {1}, Act::report_error, "<b>\n::error::\x1b\xff"}});
  ASSERT_EQ(gate(), 2);
  const std::string shown = R"(\u000a::error::\u001b)";
  EXPECT_THAT(result.output, HasSubstr("<b>" + shown));
  EXPECT_THAT(contents("report.md"), HasSubstr("` candidate reported an error: <b>" + shown + "\uFFFD `"));
  EXPECT_THAT(contents("report.xml"), HasSubstr(shown));
  EXPECT_THAT(contents("report.xml"), Not(HasSubstr("<b>")));
  EXPECT_EQ(benchmark(0)["detail"], "candidate reported an error: <b>\n::error::\x1b\uFFFD");
}

TEST_F(Reports, KeepANameInsideItsMarkdownCell) {
  const Scripted entry{"a|b ``c` [d](e) @f"};
  script({entry}, {entry});
  ASSERT_EQ(gate(), 0);
  EXPECT_THAT(contents("report.md"), HasSubstr("| ``` a\\|b ``c` [d](e) @f/manual_time ``` |\n"));
}

}  // namespace
}  // namespace vantage::gate::test
