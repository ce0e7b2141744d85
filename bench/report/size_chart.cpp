#include <algorithm>

#include "report/charts.hpp"

namespace vantage::report {
namespace {

constexpr double width = 360, height = 240;
constexpr double left = 40, right = width - 4, top = 4, bottom = height - 22;

double size_of(const Case& one) { return static_cast<double>(one.first().size); }

void add_cache_bands(Element svg, const LogScale& x, std::span<const Cache> caches, double bytes_per_item) {
  if (caches.empty() || !(bytes_per_item > 0)) return;
  double start = left;
  for (std::size_t i = 0; i <= caches.size(); ++i) {
    const bool in_cache = i < caches.size();
    const double end = in_cache ? std::min(x(static_cast<double>(caches[i].bytes) / bytes_per_item), right) : right;
    if (end <= start) continue;
    const std::string name = in_cache ? "L" + std::to_string(caches[i].level) : "RAM";
    const std::string shade = three_digits(0.02 + 0.04 * static_cast<double>(i));
    svg.add("rect", {{"x", start}, {"y", top}, {"width", end - start}, {"height", bottom - top}, {"opacity", shade}})
        .add_text("title", in_cache ? name + ": " + short_bytes(caches[i].bytes) : name);
    if (end - start > label_width(name) + 6) add_label(svg, (start + end) / 2, top + 14, "middle", name);
    start = end;
  }
}

void add_time_axis(Element svg, const LogScale& y) {
  const bool every_step = y.high / y.low < 200;
  for (auto exponent = std::lround(std::log10(y.low)) - 1; std::pow(10.0, exponent) < y.high; ++exponent) {
    for (const double step : {1, 2, 5}) {
      const double time = step * std::pow(10.0, exponent);
      if (time < y.low || y(time) < top + 16 || (step != 1 && !every_step)) continue;
      std::string text = three_digits(time);
      if (time < 100) text.erase(text.find_last_not_of('0') + 1);
      if (text.ends_with('.')) text.pop_back();
      add_grid_line(svg, left, y(time), right, y(time));
      add_label(svg, left - 6, y(time) + 4, "end", text);
    }
  }
  add_label(svg, left - 6, top + 9, "end", "ns");
}

void add_size_axis(Element svg, const LogScale& x, const Sweep& sweep) {
  double taken = 0;
  for (const Case& one : sweep.cases) {
    const std::string text = short_count(one.first().size);
    const double at = x(size_of(one)), half_width = label_width(text) / 2;
    if (at - half_width < taken) continue;
    add_label(svg, at, bottom + 16, "middle", text);
    taken = at + half_width + 8;
  }
}

void add_line(Element svg, const LogScale& x, const LogScale& y, const Sweep& sweep, const Series& series,
              const Palette& palette) {
  const bool is_floor = series.kind == ContenderKind::floor;
  std::string points;
  for (const Case& one : sweep.cases) {
    for (const Row* row : one.charted()) {
      if (&palette.of(*row) != &series) continue;
      const double across = x(size_of(one)), up = y(row->ns_per_item);
      points += pixels(across) + "," + pixels(up) + " ";
      svg.add("circle", {{"cx", across}, {"cy", up}, {"r", is_floor ? 2.0 : 3.0}, {"fill", series.color}})
          .add_text("title", row->contender + ", " + with_commas(row->size) +
                                 " items: " + three_digits(row->ns_per_item) + " ns an item");
    }
  }
  if (points.empty()) return;
  svg.add("polyline", {{"points", points},
                       {"fill", "none"},
                       {"stroke", series.color},
                       {"stroke-width", is_floor ? 1.5 : 2.0},
                       {"stroke-dasharray", is_floor ? "4 3" : "none"},
                       {"pointer-events", "none"}});
}

}  // namespace

void add_size_chart(Element parent, const Sweep& sweep, const Palette& palette, std::span<const Cache> caches) {
  double fastest = HUGE_VAL, slowest = 0, bytes_per_item = 0;
  for (const Case& one : sweep.cases) {
    for (const Row* row : one.charted()) {
      fastest = std::min(fastest, row->ns_per_item);
      slowest = std::max(slowest, row->ns_per_item);
      bytes_per_item = std::max(bytes_per_item, row->bytes_per_item);
    }
  }
  const LogScale x{size_of(sweep.cases.front()), size_of(sweep.cases.back()), left + 14, right - 18};
  const LogScale y{fastest / 1.4, slowest * 1.4, bottom, top + 16};
  const Element svg = add_svg(parent, width, height, "Time an item against size of " + sweep.cases[0].first().call);
  add_cache_bands(svg, x, caches, bytes_per_item);
  add_time_axis(svg, y);
  add_size_axis(svg, x, sweep);
  for (const Series& series : palette.all()) add_line(svg, x, y, sweep, series, palette);
}

}  // namespace vantage::report
