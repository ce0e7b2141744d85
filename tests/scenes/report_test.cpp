#include "report/report.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

namespace vantage::test {
namespace {

using report::ContenderKind;
using report::Report;

/// A page or a chart, read back. Both are well-formed XML.
class Written {
 public:
  explicit Written(const Report& report, void (*write)(const Report&, std::ostream&) = report::write_page) {
    std::ostringstream out;
    write(report, out);
    source = out.str();
    EXPECT_TRUE(document_.load_string(source.c_str()));
  }

  std::string text(const std::string& path) const { return pugi::xpath_query(path.c_str()).evaluate_string(document_); }
  double number(const std::string& path) const { return std::stod(text(path)); }
  bool has(const std::string& part) const { return source.contains(part); }

  std::string source;

 private:
  pugi::xml_document document_;
};

constexpr Lens endless_lens{1, 1, 0.1F, HUGE_VALF};

/// One object in front of the camera, and two behind.
report::SceneView view_of(const std::string& name, std::variant<Lens, ViewBox> projection) {
  return {{name, {}, {{{0, 0, -9}, {1, 1, -8}}, {{0, 0, 8}, {1, 1, 9}}, {{5, 0, 8}, {6, 1, 9}}}, {}},
          {{0, 0, 0}, {0, 0, -1}, {0, 1, 0}, projection},
          {0}};
}

Report sample() {
  Report report{{"Some CPU", "Some compiler", {{1, 32 << 10}, {2, 1 << 20}}}, {}, {}};
  for (const std::size_t size : {65536U * 16, 256U, 4096U}) {
    const auto add = [&](const char* contender, ContenderKind kind, double time, double error) {
      report.rows.push_back({"turn", "packed", size, contender, kind, time, error, 8});
    };
    add("scalar", ContenderKind::scalar, 8, 1e-7);
    add("avx2", ContenderKind::simd, 1, size == 256 ? 3e-7 : 2e-7);
    add("slow peer", ContenderKind::peer, 16, 1e-4);
    add("fast peer", ContenderKind::peer, 4, 0);
    add("read", ContenderKind::floor, 0.5, 0);
  }
  report.view = view_of("town", endless_lens);
  return report;
}

TEST(Page, ShowsTheMachineAndTheSpeedUps) {
  const Written page(sample());
  EXPECT_TRUE(page.has("Some CPU · Some compiler · L1 32 KiB · L2 1 MiB"));
  EXPECT_EQ(page.text("//div[@class='totals']/div[1]/b"), "8.0×");
  EXPECT_EQ(page.text("//div[@class='totals']/div[2]/b"), "4.0×");
  const std::string bars = "//*[@id='speedup']//rect";
  EXPECT_EQ(page.number("count(" + bars + ")"), 3);
  const auto length = [&](const std::string& name) {
    return page.number(bars + "[starts-with(title, '" + name + "')]/@width");
  };
  EXPECT_NEAR(length("avx2") / length("fast peer"), 4, 0.05);
  EXPECT_EQ(page.number("count(//*[@id='numbers']//tbody/tr)"), 15);
}

TEST(Page, EndsACachesBandWhereTheDataOutgrowsIt) {
  const Written page(sample());
  EXPECT_EQ(page.text("//*[@id='size']//rect[starts-with(title, 'L2')]/@x"),
            page.text("//*[@id='size']//circle[starts-with(title, 'avx2, 4,096 items')]/@cx"));
  EXPECT_EQ(page.text("//*[@id='size']//rect[last()]/title"), "RAM");
}

TEST(Page, ShowsTheWorstErrorOfAnySize) {
  EXPECT_EQ(Written(sample()).text("//*[@id='accuracy']//title[starts-with(., 'avx2')]"), "avx2: 3.0e-07");
}

TEST(Page, MapsWhatWasKeptAndCulled) {
  const Written page(sample());
  EXPECT_TRUE(page.has("town: the camera kept 1 of 3 objects"));
  const std::string kept = page.text("//path[@id='kept']/@d"), culled = page.text("//path[@id='culled']/@d");
  EXPECT_EQ(std::ranges::count(kept, 'M'), 1);
  EXPECT_EQ(std::ranges::count(culled, 'M'), 2);
  const double eye = page.number("//*[@id='scene']//circle/@cy");
  EXPECT_LT(std::stod(kept.substr(kept.find(' '))), eye);
  EXPECT_GT(std::stod(culled.substr(culled.find(' '))), eye);
}

TEST(Page, KeepsNamesAsTextAndFetchesNothing) {
  const std::string name = "\"'></svg><script src=x>&amp;\x01\xff", shown = "\"'></svg><script src=x>&amp;\\u0001\\xff";
  Report report = sample();
  report.machine.cpu = name;
  report.view = view_of(name, endless_lens);
  for (report::Row& row : report.rows) row.call = row.layout = row.contender = name;
  const Written page(report), chart(report, report::write_chart);
  EXPECT_EQ(page.text("//summary"), shown);
  EXPECT_EQ(chart.text("/svg/text[3]"), shown);
  for (const Written* written : {&page, &chart}) {
    EXPECT_EQ(written->number("count(//script | //link | //@src | //@href[not(starts-with(., '#'))])"), 0);
    EXPECT_FALSE(written->has("url("));
  }
}

TEST(Page, CopesWithFewOrOddRows) {
  EXPECT_TRUE(Written(Report{}).has("Nothing was timed"));
  Report report = sample();
  report.view = view_of("town", ViewBox{-1, 1, -1, 1, 0, HUGE_VALF});
  report.rows = {{"turn", "packed", 1, "avx2", ContenderKind::simd, 2, HUGE_VAL},
                 {"turn", "packed", 1, "untimed", ContenderKind::peer, NAN, {}},
                 {"turn", "packed", 1, "instant", ContenderKind::peer, 0, {}},
                 {"read", "packed", 1, "read", ContenderKind::floor, 1, {}}};
  const Written page(report);
  EXPECT_TRUE(page.has("1.0× avx2"));
  EXPECT_EQ(page.number("count(//svg//@*[contains(., 'nan') or contains(., 'inf')])"), 0);
}

TEST(Chart, StandsAlone) {
  const Written chart(sample(), report::write_chart);
  EXPECT_EQ(chart.text("namespace-uri(/*)"), "http://www.w3.org/2000/svg");
  EXPECT_TRUE(chart.has("8.0× avx2"));
  EXPECT_TRUE(chart.has("Some CPU"));
}

}  // namespace
}  // namespace vantage::test
