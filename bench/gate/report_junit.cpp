#include <pugixml.hpp>

#include "report.hpp"
#include "text.hpp"
#include "text/printable.hpp"

namespace vantage::gate {
namespace {

void add_case(pugi::xml_node suite, const CaseResult& result) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = "vantage-gate";
  test.append_attribute("name") = printable(result.name).c_str();

  const std::string explanation = explain(result);
  if (result.verdict == Verdict::pass) {
    test.append_child("system-out").text() = explanation.c_str();
    return;
  }
  const char* kind = "skipped";
  if (result.verdict == Verdict::regression) kind = "failure";
  if (result.verdict == Verdict::error) kind = "error";
  const std::string message = verdict_name(result.verdict) + (explanation.empty() ? "" : ": " + explanation);
  test.append_child(kind).append_attribute("message") = message.c_str();
}

}  // namespace

void write_junit(const Comparison& comparison, std::ostream& out) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  for (const CaseResult& result : comparison.cases) add_case(suite, result);
  // Without a test case to carry it, a viewer would show a comparison that never ran as a success.
  if (!comparison.error.empty()) add_case(suite, {"comparison", Verdict::error, comparison.error});

  suite.append_attribute("name") = "vantage-gate";
  suite.append_attribute("tests") = suite.select_nodes("testcase").size();
  suite.append_attribute("failures") = suite.select_nodes("testcase/failure").size();
  suite.append_attribute("errors") = suite.select_nodes("testcase/error").size();
  suite.append_attribute("skipped") = suite.select_nodes("testcase/skipped").size();
  suite.append_attribute("time") = std::to_string(comparison.elapsed.count()).c_str();
  document.save(out, "  ");
}

}  // namespace vantage::gate
