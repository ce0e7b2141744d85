#include <algorithm>

#include "report/charts.hpp"

namespace vantage::report {
namespace {

constexpr double bar_pitch = 14, group_gap = 12;

struct Bar {
  const Row* row;
  double speedup;
};

std::vector<Bar> bars_of(const Case& one) {
  std::vector<Bar> bars;
  for (const Row* row : one.charted()) {
    if (row->kind != ContenderKind::floor) bars.push_back({row, one.baseline().ns_per_item / row->ns_per_item});
  }
  return bars;
}

/// Leaves room for two lines of heading.
double group_height(const Case& one) {
  return bar_pitch * std::max(2.0, static_cast<double>(bars_of(one).size())) + group_gap;
}

double height_of(std::span<const Case* const> cases) {
  double height = 0;
  for (const Case* one : cases) height += group_height(*one);
  return height;
}

struct Heading {
  std::string first, second;
};

struct Area {
  double top, width;
};

void add_groups(Element svg, Area area, std::span<const Case* const> cases, const Palette& palette,
                Heading (*heading_of)(const Row&)) {
  double left = 0, largest = 1;
  for (const Case* one : cases) {
    const Heading heading = heading_of(one->first());
    left = std::max({left, 1.1 * label_width(heading.first) + 12, label_width(heading.second) + 12});
    for (const Bar& bar : bars_of(*one)) largest = std::max(largest, bar.speedup);
  }
  left = std::min(left, area.width / 2);
  const double pixels_per_unit = (area.width - left - 110) / largest;  // The rest is for the longest bar's label.

  double top = area.top;
  for (const Case* one : cases) {
    const Heading heading = heading_of(one->first());
    add_label(svg, 0, top + 10, "start", heading.first).set({"font-weight", "600"});
    add_label(svg, 0, top + 10 + bar_pitch, "start", heading.second);
    double y = top;
    for (const auto& [row, speedup] : bars_of(*one)) {
      const double length = std::max(1.0, speedup * pixels_per_unit);
      svg.add("rect", {{"x", left},
                       {"y", y},
                       {"width", length},
                       {"height", bar_pitch - 3},
                       {"rx", 2},
                       {"fill", palette.of(*row).color}})
          .add_text("title", row->contender + ": " + three_digits(row->ns_per_item) + " ns an item");
      add_label(svg, left + length + 5, y + 9.5, "start", times(speedup) + " " + row->contender).set({"font-size", 11});
      y += bar_pitch;
    }
    top += group_height(*one);
  }
}

}  // namespace

void add_speedup_chart(Element parent, std::span<const Case* const> cases, const Palette& palette) {
  constexpr double width = 360;
  const Element svg = add_svg(parent, width, height_of(cases) - group_gap, "Speed-up of " + cases[0]->first().call);
  add_groups(svg, {0, width}, cases, palette,
             [](const Row& row) { return Heading{row.layout, short_count(row.size) + " items"}; });
}

Element add_summary_chart(Element parent, std::span<const Case* const> cases, const Palette& palette,
                          const Machine& machine) {
  constexpr double width = 720, top = 58;
  const bool from_scalar =
      std::ranges::all_of(cases, [](const Case* one) { return one->baseline().kind == ContenderKind::scalar; });
  const std::string title =
      from_scalar ? "Speed-up over the scalar back end" : "Speed-up over the scalar back end, or else the slowest";
  const Element svg = add_svg(parent, width, top + height_of(cases), title);
  svg.add("text", {{"y", 18}, {"font-size", 16}, {"font-weight", "600"}}, title);
  add_label(svg, 0, 38, "start", machine.cpu + ", " + machine.compiler + ". Orange is the fastest peer.");
  add_groups(svg, {top, width}, cases, palette,
             [](const Row& row) { return Heading{row.call, row.layout + ", " + short_count(row.size) + " items"}; });
  return svg;
}

}  // namespace vantage::report
