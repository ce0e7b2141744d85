#include <algorithm>

#include "report/charts.hpp"

namespace vantage::report {
namespace {

constexpr double width = 900, line_pitch = 22, top = 24;

/// A NaN is the worst of errors.
double error_of(const Row* row) {
  const double error = row->largest_error.value_or(0);
  return std::isnan(error) ? HUGE_VAL : error;
}

/// For each contender, its row with the largest error in any layout and at any size.
std::vector<const Row*> worst_rows(const Call& call) {
  std::vector<const Row*> worst;
  for (const Sweep& sweep : call.layouts) {
    for (const Case& one : sweep.cases) {
      for (const Row* row : one.rows) {
        if (!row->largest_error || row->kind == ContenderKind::floor) continue;
        const auto known = std::ranges::find(worst, row->contender, &Row::contender);
        if (known == worst.end()) {
          worst.push_back(row);
        } else if (error_of(row) > error_of(*known)) {
          *known = row;
        }
      }
    }
  }
  return worst;
}

void add_line(Element svg, const LogScale& x, double y, const std::vector<const Row*>& rows, const Palette& palette) {
  add_label(svg, 0, y + 4, "start", rows[0]->call);
  add_grid_line(svg, x.low_pixel, y, x.high_pixel, y);
  std::optional<double> ours;
  double radius = 6;  // Back ends often agree, so each is drawn smaller than the one beneath it.
  for (const Row* row : rows) {
    const bool is_peer = row->kind == ContenderKind::peer;
    const char* color = palette.of(*row).color;
    svg.add("circle", {{"cx", x(std::clamp(error_of(row), x.low, x.high))},
                       {"cy", y},
                       {"r", is_peer ? 7 : radius},
                       {"fill", is_peer ? "none" : color},
                       {"stroke", is_peer ? color : "none"},
                       {"stroke-width", 2}})
        .add_text("title", row->contender + ": " + scientific(error_of(row)));
    if (is_peer) continue;
    ours = std::max(ours.value_or(0), error_of(row));
    radius = std::max(radius - 1.3, 2.0);
  }
  if (ours) add_label(svg, width, y + 4, "end", scientific(*ours));
}

}  // namespace

bool add_accuracy_chart(Element parent, std::span<const Call> calls, const Palette& palette) {
  std::vector<std::vector<const Row*>> lines;
  double left = 0, largest = 1e-6;
  for (const Call& call : calls) {
    std::vector<const Row*> rows = worst_rows(call);
    if (rows.empty()) continue;
    left = std::max(left, std::min(label_width(call.name), width / 3) + 30);
    for (const Row* row : rows) largest = std::max(largest, std::min(error_of(row), 1.0));
    lines.push_back(std::move(rows));
  }
  if (lines.empty()) return false;

  constexpr int lowest_exponent = -9;  // Well below a float's rounding.
  const int highest_exponent = static_cast<int>(std::ceil(std::log10(largest)));
  const LogScale x{std::pow(10.0, lowest_exponent), std::pow(10.0, highest_exponent), left, width - 90};
  const double height = top + line_pitch * static_cast<double>(lines.size());
  const Element svg = add_svg(parent, width, height, "The largest error of each call");
  for (int exponent = lowest_exponent; exponent <= highest_exponent; ++exponent) {
    const double at = x(std::pow(10.0, exponent));
    add_grid_line(svg, at, top - 4, at, height);
    add_label(svg, at, 12, "middle", (exponent == lowest_exponent ? "≤ 1e" : "1e") + std::to_string(exponent));
  }
  add_label(svg, width, 12, "end", "Vantage").set({"font-weight", "600"});
  double y = top + line_pitch / 2;
  for (const std::vector<const Row*>& rows : lines) {
    add_line(svg, x, y, rows, palette);
    y += line_pitch;
  }
  return true;
}

}  // namespace vantage::report
