// The results of a benchmark run as a web page. Names may hold any bytes, and stay text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "scenes/scene.hpp"

namespace vantage::report {

enum class ContenderKind {
  scalar,  ///< The scalar back end, which speed-ups are measured from.
  simd,    ///< Another back end.
  peer,    ///< Another library, or a plain loop.
  floor,   ///< The time to move the call's memory, and nothing more.
};

/// One contender's result in one case. Rows with the same call, layout and size are compared with each other.
struct Row {
  std::string call, layout;
  std::size_t size = 0;  ///< Items in one call.
  std::string contender;
  ContenderKind kind = ContenderKind::peer;
  double ns_per_item = 0;
  /// Against the float64 reference. Empty where it was not measured.
  std::optional<double> largest_error;
  /// The memory that the call walks for each item, which places the cache levels on its chart. 0 leaves them out.
  double bytes_per_item = 0;
};

struct Cache {
  int level = 0;
  std::size_t bytes = 0;
};

struct Machine {
  std::string cpu, compiler;
  std::vector<Cache> caches;  ///< Data and unified caches, from level 1 up.
};

/// A scene, one camera, and the indices of the objects that culling kept.
struct SceneView {
  scenes::Scene scene;
  scenes::Camera camera;
  std::vector<std::uint32_t> visible;
};

struct Report {
  Machine machine;
  std::vector<Row> rows;  ///< Calls, layouts and contenders are shown in the order in which they first appear.
  std::optional<SceneView> view;
};

/// Writes one self-contained HTML page.
void write_page(const Report& report, std::ostream& out);

/// Writes the page's speed-up bars as one SVG file that reads on light and dark backgrounds. It has a group of bars for
/// each call and layout, so give it only the rows worth showing.
void write_chart(const Report& report, std::ostream& out);

}  // namespace vantage::report
