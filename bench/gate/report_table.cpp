#include <algorithm>
#include <array>
#include <iomanip>

#include "report.hpp"
#include "text.hpp"
#include "text/printable.hpp"

namespace vantage::gate {
namespace {

// The name comes last, where its width cannot upset the columns and a CI runner cannot take it for a log command.
constexpr std::size_t name_column = 6;
using Row = std::array<std::string, name_column + 1>;

Row heading() { return {"Verdict", "Base", "Candidate", "Change", "Bounds", "Pairs", "Benchmark"}; }

Row row_of(const CaseResult& result) {
  const std::string verdict = verdict_name(result.verdict);
  if (!result.estimate) return {verdict, "", "", "", "", "", printable(result.name)};
  const Estimate& estimate = *result.estimate;
  return {verdict,
          format_time(estimate.base),
          format_time(estimate.candidate),
          format_change(estimate.slowdown),
          format_bounds(estimate),
          std::to_string(result.pair_count()),
          printable(result.name)};
}

bool needs_attention(const CaseResult& result) {
  return result.verdict == Verdict::regression || !result.detail.empty();
}

// Unlike escaped text, a code span is also safe from automatic links, mentions and emoji.
std::string code_span(const std::string& text) {
  std::string fence = "`";
  while (text.contains(fence)) fence += '`';
  return fence + ' ' + text + ' ' + fence;
}

void write_markdown_row(const Row& row, std::ostream& out) {
  for (const std::string& cell : row) {
    out << "| ";
    for (const char c : cell) out << (c == '|' ? "\\" : "") << c;
    out << ' ';
  }
  out << "|\n";
}

}  // namespace

void write_terminal(const Comparison& comparison, std::ostream& out) {
  std::vector<Row> rows;
  if (!comparison.cases.empty()) rows.push_back(heading());
  for (const CaseResult& result : comparison.cases) rows.push_back(row_of(result));

  std::array<int, name_column> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < name_column; ++i) widths[i] = std::max(widths[i], static_cast<int>(row[i].size()));
  }
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < name_column; ++i) {
      out << (i == 0 ? std::left : std::right) << std::setw(widths[i]) << row[i] << "  ";
    }
    out << row[name_column] << '\n';
  }
  if (!rows.empty()) out << '\n';

  for (const CaseResult& result : comparison.cases) {
    if (!needs_attention(result)) continue;
    out << verdict_name(result.verdict) << ": " << printable(result.name) << ": " << explain(result) << '\n';
  }
  if (!comparison.error.empty()) out << "error: " << printable(comparison.error) << '\n';
  out << "Result: " << verdict_name(comparison.verdict()) << ". " << format_totals(comparison) << '\n';
}

void write_markdown(const Comparison& comparison, std::ostream& out) {
  out << "## Benchmark gate: " << verdict_name(comparison.verdict()) << "\n\n" << format_totals(comparison) << "\n\n";
  if (!comparison.error.empty()) out << code_span(printable(comparison.error)) << "\n\n";
  for (const CaseResult& result : comparison.cases) {
    if (!needs_attention(result)) continue;
    out << "**" << verdict_name(result.verdict) << "** " << code_span(printable(result.name)) << ": "
        << code_span(explain(result)) << "\n\n";
  }
  if (comparison.cases.empty()) return;

  write_markdown_row(heading(), out);
  write_markdown_row({":--", "--:", "--:", "--:", "--:", "--:", ":--"}, out);
  for (const CaseResult& result : comparison.cases) {
    Row row = row_of(result);
    row[name_column] = code_span(row[name_column]);
    write_markdown_row(row, out);
  }
}

}  // namespace vantage::gate
