// NAME.bounds and NAME.cameras: records of little-endian floats, with no header.
#include <bit>
#include <cfloat>
#include <cstring>

#include "scenes/checks.hpp"
#include "scenes/geometry.hpp"
#include "scenes/readers.hpp"

namespace vantage::scenes {
namespace {

struct ObjectRecord {
  Sphere sphere;
  Box box;
};

struct CameraRecord {
  Vec3 eye, target, up;
  Lens lens;
};

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(ObjectRecord) == bounds_record_bytes && sizeof(CameraRecord) == camera_record_bytes);

template <class Record>
std::vector<Record> records_in(std::string_view bytes, const char* file, const char* item, std::size_t limit) {
  const std::size_t count = bytes.size() / sizeof(Record), rest = bytes.size() % sizeof(Record);
  if (bytes.empty()) refuse("the ", file, " file is empty");
  if (count > limit)
    refuse("the ", file, " file is too large: it has ", count, " ", item, "s, and the limit is ", limit);
  if (rest != 0) {
    refuse("the ", file, " file is truncated: ", item, " ", count, " has ", rest, " of its ", sizeof(Record), " bytes");
  }
  std::vector<Record> records(count);
  std::memcpy(records.data(), bytes.data(), bytes.size());
  return records;
}

void check_object(const ObjectRecord& object, std::size_t number) {
  const auto& [sphere, box] = object;
  if (!in_range(sphere.center) || !in_range(sphere.radius) || !in_range(box.min) || !in_range(box.max)) {
    refuse("object ", number, " has a number that is NaN or beyond ", largest_coordinate);
  }
  // The library would cull these, but here they are the sign of a file in some other format.
  if (sphere.radius < 0) refuse("object ", number, " has a negative radius");
  if (glm::any(glm::greaterThan(widened(box.min), widened(box.max)))) {
    refuse("object ", number, " has a box whose min is above its max");
  }
}

}  // namespace

Scene read_records(std::string_view bounds, std::string_view cameras, const Limits& limits) {
  Scene scene;
  for (const ObjectRecord& object : records_in<ObjectRecord>(bounds, ".bounds", "object", limits.objects)) {
    check_object(object, scene.spheres.size());
    scene.spheres.push_back(object.sphere);
    scene.boxes.push_back(object.box);
  }
  for (auto [eye, target, up, lens] : records_in<CameraRecord>(cameras, ".cameras", "camera", limits.cameras)) {
    if (lens.far_z > FLT_MAX) lens.far_z = FLT_MAX;
    const Camera camera = camera_along(widened(eye), widened(target) - widened(eye), widened(up), lens);
    check_camera(camera, scene.cameras.size());
    scene.cameras.push_back(camera);
  }
  return scene;
}

}  // namespace vantage::scenes
