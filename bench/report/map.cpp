// The scene from above: X runs right and Z down.
#include <algorithm>
#include <array>

#include "report/charts.hpp"
#include "scenes/geometry.hpp"

namespace vantage::report {
namespace {

constexpr double width = 900, height = 600;
constexpr std::size_t most_objects = 25'000;  // About 25 bytes each.

using Point = glm::dvec2;

Point from_above(glm::dvec3 point) { return {point.x, point.z}; }
Point from_above(Vec3 point) { return {point.x, point.z}; }

/// From the world to pixels.
class Framing {
 public:
  /// Holds the eye and all objects but the outliers, which would shrink the rest to a dot.
  Framing(const std::vector<scenes::Box>& boxes, std::size_t step, Point eye) {
    Point low, high;
    for (int axis = 0; axis < 2; ++axis) {
      std::vector<double> sides;
      for (std::size_t i = 0; i < boxes.size(); i += step) {
        sides.insert(sides.end(), {from_above(boxes[i].min)[axis], from_above(boxes[i].max)[axis]});
      }
      std::ranges::sort(sides);
      const std::size_t outliers = sides.size() / 100;
      low[axis] = std::min(eye[axis], sides[outliers]);
      high[axis] = std::max(eye[axis], sides[sides.size() - 1 - outliers]);
    }
    middle_ = (low + high) / 2.0;
    units_per_pixel_ = 1.1 * std::max({(high.x - low.x) / width, (high.y - low.y) / height, 1e-12});
  }

  Point operator()(Point world) const { return (world - middle_) / units_per_pixel_ + Point(width, height) / 2.0; }
  double units_per_pixel() const { return units_per_pixel_; }

 private:
  Point middle_;
  double units_per_pixel_;
};

/// Empty for a box that is out of the picture.
std::string outline_of(const scenes::Box& box, const Framing& framing) {
  const Point margin(2), limit = Point(width, height) + margin;
  const Point low = glm::max(framing(from_above(box.min)), -margin),
              high = glm::min(framing(from_above(box.max)), limit);
  if (low.x > high.x || low.y > high.y) return "";
  const Point size = glm::max(high - low, 0.5);
  return "M" + pixels(low.x) + " " + pixels(low.y) + "h" + pixels(size.x) + "v" + pixels(size.y) + "h-" +
         pixels(size.x) + "z";
}

/// With the far plane no farther than `reach`. Corners joined by an edge differ in one bit of their indices.
std::vector<glm::dvec3> corners_of(const scenes::Camera& camera, double reach) {
  const glm::dvec3 front = scenes::widened(camera.front), up = scenes::widened(camera.up), right = cross(front, up);
  std::vector<glm::dvec3> corners;
  const auto add_plane = [&](double depth, Point low, Point high) {
    for (int i = 0; i < 4; ++i) {
      const glm::dvec3 at = scenes::corner({low, depth}, {high, depth}, i);
      corners.push_back(scenes::widened(camera.eye) + right * at.x + up * at.y + front * at.z);
    }
  };
  const auto depths = [&](const auto& projection) {
    return std::array<double, 2>{projection.near_z,
                                 std::min<double>(projection.far_z, std::max<double>(reach, projection.near_z))};
  };
  if (const Lens* lens = std::get_if<Lens>(&camera.projection)) {
    const Point slope = Point(lens->aspect, 1) * std::tan(lens->fov_y / 2.0);
    for (const double depth : depths(*lens)) add_plane(depth, -slope * depth, slope * depth);
  } else {
    const auto& box = std::get<ViewBox>(camera.projection);
    for (const double depth : depths(box)) add_plane(depth, {box.left, box.bottom}, {box.right, box.top});
  }
  return corners;
}

/// Andrew's monotone chain: one side from left to right, then the other back.
std::vector<Point> convex_hull(std::vector<Point> points) {
  std::ranges::sort(points, {}, [](Point p) { return std::pair(p.x, p.y); });
  std::vector<Point> hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const Point& point : points) {
      for (; hull.size() >= start + 2; hull.pop_back()) {
        const Point edge = hull.back() - hull.end()[-2], next = point - hull.back();
        if (edge.x * next.y > edge.y * next.x) break;
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// Where the frustum's twelve edges cross a level plane.
std::vector<glm::dvec3> cut_at(double level, const std::vector<glm::dvec3>& corners) {
  std::vector<glm::dvec3> cut;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (const std::size_t bit : {1U, 2U, 4U}) {
      const glm::dvec3 from = corners[i], to = corners[i | bit];
      if ((from.y < level) != (to.y < level)) cut.push_back(glm::mix(from, to, (level - from.y) / (to.y - from.y)));
    }
  }
  return cut;
}

double median_level(const std::vector<scenes::Box>& boxes, std::size_t step) {
  std::vector<double> levels;
  for (std::size_t i = 0; i < boxes.size(); i += step) levels.push_back((double{boxes[i].min.y} + boxes[i].max.y) / 2);
  std::ranges::sort(levels);
  return levels[levels.size() / 2];
}

Element add_outline(Element svg, const std::vector<glm::dvec3>& corners, const Framing& framing, const char* fill) {
  std::vector<Point> projected;
  projected.reserve(corners.size());
  for (const glm::dvec3& corner : corners) projected.push_back(framing(from_above(corner)));
  std::string points;
  for (const Point& point : convex_hull(projected)) points += pixels(point.x) + "," + pixels(point.y) + " ";
  return svg.add("polygon", {{"points", points},
                             {"fill", fill},
                             {"fill-opacity", "0.08"},
                             {"stroke", frustum_color},
                             {"stroke-width", 2},
                             {"stroke-linejoin", "round"}});
}

/// A camera that looks down has much of its frustum under the ground, so the cut shows better what it sees.
void add_frustum(Element svg, const scenes::Camera& camera, const Framing& framing, double level) {
  const std::vector<glm::dvec3> corners = corners_of(camera, 20 * width * framing.units_per_pixel());
  add_outline(svg, corners, framing, "none").set({"stroke-dasharray", "5 5"});
  if (const auto cut = cut_at(level, corners); !cut.empty()) add_outline(svg, cut, framing, frustum_color);
  const Point eye = framing(from_above(camera.eye));
  svg.add("circle", {{"cx", eye.x}, {"cy", eye.y}, {"r", 5}, {"fill", frustum_color}}).add_text("title", "The camera");
}

}  // namespace

std::size_t add_map(Element parent, const SceneView& view) {
  const std::vector<scenes::Box>& boxes = view.scene.boxes;
  if (boxes.empty()) return 0;
  const std::size_t step = (boxes.size() + most_objects - 1) / most_objects;
  const Framing framing(boxes, step, from_above(view.camera.eye));
  std::vector<bool> is_kept(boxes.size());
  for (const std::uint32_t index : view.visible) is_kept.at(index) = true;

  std::string kept, culled;
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < boxes.size(); i += step) {
    const std::string outline = outline_of(boxes[i], framing);
    (is_kept[i] ? kept : culled) += outline;
    if (!outline.empty()) ++drawn;
  }
  const Element svg = add_svg(parent, width, height, "A top view of " + view.scene.name);
  const auto add_objects = [&](const char* id, const std::string& outlines, const char* color, double opacity) {
    svg.add("path", {{"id", id},
                     {"d", outlines},
                     {"fill", color},
                     {"fill-opacity", 0.2},
                     {"stroke", color},
                     {"stroke-width", 0.6},
                     {"opacity", opacity}});
  };
  add_objects("culled", culled, culled_color, 0.7);
  add_objects("kept", kept, kept_color, 1);
  add_frustum(svg, view.camera, framing, median_level(boxes, step));
  return drawn;
}

}  // namespace vantage::report
