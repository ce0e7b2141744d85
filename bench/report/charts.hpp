// The page's pictures. Each appends one SVG to `parent`.
#pragma once

#include <cmath>

#include "report/cases.hpp"
#include "report/markup.hpp"

namespace vantage::report {

/// Bars of speed-up over the baseline, a group for each case, headed by its layout and size.
void add_speedup_chart(Element parent, std::span<const Case* const> cases, const Palette& palette);

/// The same bars with a heading and each call's name, to stand alone.
Element add_summary_chart(Element parent, std::span<const Case* const> cases, const Palette& palette,
                          const Machine& machine);

/// Time an item against size, over bands that show which cache the data fits in.
void add_size_chart(Element parent, const Sweep& sweep, const Palette& palette, std::span<const Cache> caches);

/// The largest error of each contender, a line for each call that has any. Returns false, adding nothing, if none has.
bool add_accuracy_chart(Element parent, std::span<const Call> calls, const Palette& palette);

/// The scene from above. Returns how many objects it drew, which is a sample of a large scene.
std::size_t add_map(Element parent, const SceneView& view);

inline constexpr const char* kept_color = "#2f74e8";
inline constexpr const char* culled_color = "#8b949e";
inline constexpr const char* frustum_color = "#e0823d";

/// Maps values onto pixels logarithmically.
struct LogScale {
  double low, high, low_pixel, high_pixel;

  double operator()(double value) const {
    return low_pixel + (high_pixel - low_pixel) * std::log(value / low) / std::log(high / low);
  }
};

inline void add_grid_line(Element svg, double x1, double y1, double x2, double y2) {
  svg.add("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}, {"stroke", "currentColor"}, {"opacity", 0.2}});
}

/// `anchor` is "start", "middle" or "end".
inline Element add_label(Element svg, double x, double y, const char* anchor, std::string_view text) {
  return svg.add("text", {{"x", x}, {"y", y}, {"text-anchor", anchor}}, text);
}

/// About how wide a label is, in pixels.
inline double label_width(std::string_view text) { return 6.8 * static_cast<double>(text.size()); }

}  // namespace vantage::report
