#include <cfloat>
#include <cmath>

#include "files.hpp"
#include "run/verdicts.hpp"

namespace vantage::test {
namespace {

using scenes::Box;
using scenes::Scene;

const std::string data = bytes_of({0.F, 0.F, 0.F, 10.F, 0.F, 0.F, 0.F, -20.F, 5.F}) +  // View 0: three points.
                         bytes_of<std::int16_t>({0, 0, 0, 32767, 0, 0, 23170, 23170, -32768, 0, 0, 0}) +  // 1: turns.
                         bytes_of<std::uint8_t>({0, 2, 9, 0});  // 2: sparse indices.

const std::string unit_box = R"({"componentType":5126,"type":"VEC3","count":3,"min":[0,0,0],"max":[1,2,3]})";
const std::string points = R"({"componentType":5126,"type":"VEC3","count":3,"bufferView":0})";
const std::string turns = R"({"componentType":5122,"type":"VEC4","count":3,"bufferView":1,"normalized":true})";

/// A file whose mesh 0 has accessor 0 for positions. Members of `more` replace those of the same name.
std::string gltf(const std::string& nodes, const std::string& accessors = unit_box, const std::string& more = "") {
  return R"({"asset":{"version":"2.0"},"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
    "buffers":[{"uri":"data.bin","byteLength":64}],
    "bufferViews":[{"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":24,"byteStride":8},
                   {"buffer":0,"byteOffset":60,"byteLength":4}],
    "nodes":[)" +
         nodes + R"(],"accessors":[)" + accessors + "]" + (more.empty() ? "" : "," + more) + "}";
}

std::string with_positions(const std::string& accessor) { return gltf(R"({"mesh":0})", accessor); }
std::string with_member(const std::string& member) { return gltf(R"({"mesh":0})", points, member); }

std::string instanced(const std::string& attributes, const std::string& accessors) {
  return gltf(R"({"mesh":0,"translation":[100,0,0],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{)" +
                  attributes + "}}}}",
              unit_box + "," + accessors);
}

std::string sparse(int first_index) {
  return R"({"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":2,"values":{"bufferView":0,"byteOffset":12},
    "indices":{"bufferView":2,"componentType":5121,"byteOffset":)" +
         std::to_string(first_index) + "}}}";
}

/// Each node has the next as its child, `times` over.
std::string chain(int length, int times) {
  std::string nodes;
  for (int i = 1; i < length; ++i) {
    const std::string next = std::to_string(i);
    nodes += R"({"translation":[1,0,0],"children":[)" + next + (times == 2 ? "," + next : "") + "]},";
  }
  return gltf(nodes + R"({"mesh":0})");
}

std::string glb(std::string json, std::uint32_t claimed_data_bytes = 64) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(json.size());
  return "glTF" + bytes_of<std::uint32_t>({2, 28 + size + 64, size}) + "JSON" + json + bytes_of({claimed_data_bytes}) +
         std::string("BIN\0", 4) + data;
}

const std::string embedded = with_member(R"("buffers":[{"byteLength":64}])");

Scene read(const std::string& file, const scenes::Limits& limits = {}) {
  const scenes::BufferSource buffers = [](const std::string& path, std::size_t /*most_bytes*/) {
    EXPECT_EQ(path, "data.bin");
    return data;
  };
  return scenes::read_gltf(file, buffers, limits);
}

TEST(Gltf, GivesEachDrawnPrimitiveItsWorldBox) {
  const Box of_points{{0, -20, 0}, {10, 0, 5}};
  const struct {
    const char* name;
    std::string file;
    std::vector<Box> boxes;
  } cases[] = {
      {"scale, then rotation, then translation",
       gltf(R"({"mesh":0,"scale":[2,1,1],"rotation":[0,0,0.70710678,0.70710678],"translation":[5,0,0]})"),
       {{{3, 0, 0}, {5, 2, 3}}}},
      {"a matrix under a mirror",
       gltf(R"({"scale":[-1,1,1],"children":[1]},{"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,4,5,6,1]})"),
       {{{-5, 5, 6}, {-4, 7, 9}}}},
      {"the default scene alone",
       gltf(R"({"mesh":0},{"mesh":0,"scale":[2,2,2]})", unit_box,
            R"("scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}])"),
       {{{0, 0, 0}, {2, 4, 6}}}},
      {"the deepest hierarchy", chain(1000, 1), {{{999, 0, 0}, {1000, 2, 3}}}},
      {"several primitives, one not drawn",
       gltf(
           R"({"mesh":0})", unit_box + "," + points,
           R"("meshes":[{"primitives":[{"attributes":{"POSITION":1}},{"attributes":{}},{"attributes":{"POSITION":0}}]}])"),
       {of_points, {{0, 0, 0}, {1, 2, 3}}}},
      {"quantised positions",
       with_positions(R"({"componentType":5123,"type":"VEC3","count":3,"min":[0,1,2],"max":[65535,4,5]})"),
       {{{0, 1, 2}, {65535, 4, 5}}}},
      {"normalised min and max",
       with_positions(
           R"({"componentType":5120,"normalized":true,"type":"VEC3","count":3,"min":[-128,0,0],"max":[127,0,0]})"),
       {{{-1, 0, 0}, {1, 0, 0}}}},
      {"normalised, strided data with no min and max",
       with_positions(R"({"componentType":5122,"normalized":true,"type":"VEC3","count":3,"bufferView":1})"),
       {{{-1, 0, 0}, {0, 0, 0.7071F}}}},
      {"sparse positions", with_positions(sparse(0)), {of_points}},
      {"instances inside their node",
       instanced(R"("TRANSLATION":1,"ROTATION":2)", points + "," + turns),
       {{{100, 0, 0}, {101, 2, 3}}, {{108, 0, 0}, {110, 1, 3}}, {{100, -22, 2}, {101, -20, 5}}}},
      {"sparse instance scales",
       instanced(R"("SCALE":1)", sparse(0)),
       {{{100, 0, 0}, {110, 0, 0}}, {{100, 0, 0}, {100, 0, 0}}, {{100, -40, 0}, {100, 0, 15}}}},
      {"a .glb", glb(embedded), {of_points}},
      {"a data URI",
       with_member(R"("bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,
         "uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAgQQAAAAAAAAAAAAAAAAAAoMEAAKBA"}])"),
       {of_points}},
      {"missing and broken textures", with_member(R"("images":[{"uri":"gone.png"},{"bufferView":0}])"), {of_points}},
      {"a byte order mark", "\xEF\xBB\xBF" + with_positions(points), {of_points}},
  };
  for (const auto& [name, file, boxes] : cases) {
    SCOPED_TRACE(name);
    const Scene scene = read(file);
    ASSERT_EQ(scene.boxes.size(), boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const auto [min, max] = boxes[i];
      expect_near(scene.boxes[i].min, min);
      expect_near(scene.boxes[i].max, max);
      expect_near(scene.spheres[i].center, {(min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2});
      EXPECT_NEAR(scene.spheres[i].radius, std::hypot(max.x - min.x, max.y - min.y, max.z - min.z) / 2, 0.01);
    }
  }
}

TEST(Gltf, RoundsBoxesOutwards) {
  const Box box = read(gltf(R"({"mesh":0,"translation":[0.1,0,0],"scale":[0.6,1,1]})")).boxes[0];
  EXPECT_LE(double{box.min.x}, 0.1);  // The nearest floats are above 0.1 and below 0.7.
  EXPECT_GE(double{box.max.x}, 0.7);
}

TEST(Gltf, PlacesTheFilesCameras) {
  const Scene scene = read(gltf(
      R"({"mesh":0,"translation":[1,2,3],"scale":[5,5,5],"children":[1]},{"camera":0,"rotation":[0,0.70710678,0,0.70710678]},
         {"camera":1})",
      unit_box, R"("cameras":[{"type":"perspective","perspective":{"yfov":0.5,"znear":0.25}},
         {"type":"orthographic","orthographic":{"xmag":4,"ymag":2,"znear":0,"zfar":9}}])"));
  ASSERT_EQ(scene.cameras.size(), 2U);
  expect_near(scene.cameras[0].eye, {1, 2, 3});
  expect_near(scene.cameras[0].front, {-1, 0, 0});
  expect_near(scene.cameras[0].up, {0, 1, 0});
  const Lens lens = std::get<Lens>(scene.cameras[0].projection);
  expect_near({lens.fov_y, lens.aspect, lens.near_z}, {0.5F, 16.0F / 9, 0.25F});
  EXPECT_EQ(lens.far_z, FLT_MAX);
  const ViewBox box = std::get<ViewBox>(scene.cameras[1].projection);
  expect_near({box.left, box.bottom, box.near_z}, {-4, -2, 0});
  expect_near({box.right, box.top, box.far_z}, {4, 2, 9});
}

TEST(Gltf, MadeUpCamerasSeeTheSceneAtAnyScale) {
  for (const std::string scale : {"0,0,0", "1e-6,1e-6,1e-6", "1,1,1", "1e12,1,1"}) {
    const Scene scene = read(gltf(R"({"mesh":0,"translation":[7,0,0],"scale":[)" + scale + "]}"));
    ASSERT_EQ(scene.cameras.size(), 16U);
    for (const scenes::Camera& camera : scene.cameras) {
      EXPECT_EQ(run::reference_verdicts(camera, scene.spheres)[0], run::Verdict::visible) << scale;
    }
  }
}

TEST(Gltf, NamesTheCauseOfARefusal) {
  const std::string camera = R"("cameras":[{"type":"perspective","perspective":{"znear":1,"yfov":)";
  const std::string huge = R"({"componentType":5126,"type":"VEC3","count":1000000000000})";
  const std::pair<std::string, const char*> cases[] = {
      {"", "is empty"},
      {"<html>", "not valid JSON"},
      {with_positions(points).substr(0, 100), "not valid JSON"},
      {"{\"nodes\":[]}", "not valid glTF"},
      {with_member(R"("asset":{"version":"1.0"})"), "glTF 1.0"},
      {with_member(R"("extensionsRequired":["KHR_draco_mesh_compression"])"), "needs KHR_draco_mesh_compression"},
      {with_member("\"extras\":" + std::string(100000, '[') + std::string(100000, ']')), "nested more than 64 deep"},
      {"glTF", "truncated"},
      {glb(embedded).substr(0, 200), "truncated: it has 200 of"},
      {glb(embedded, 72), "ends inside a chunk"},
      {glb(with_member(R"("buffers":[{"byteLength":0}])")), "byteLength of 0"},
      {gltf("{}"), "draws no mesh"},
      {gltf(R"({"mesh":0,"children":[0]})"), "cycle"},
      {gltf(R"({"children":[1]},{"children":[2]},{"children":[1]})", unit_box, R"("scenes":[{"nodes":[0]}])"), "cycle"},
      {chain(60, 2), "node 1 is shared by 2 parents"},
      {chain(1001, 1), "more than 1000 nodes deep"},
      {with_member(R"("scenes":[{"nodes":[0,0]}])"), "lists node 0 twice"},
      {with_member(R"("scene":3)"), "scene 3 is out of range"},
      {with_member(R"("scenes":[{"nodes":[4]}])"), "node 4 is out of range"},
      {gltf(R"({"children":[5]})"), "node 5 is out of range"},
      {gltf(R"({"mesh":6})"), "mesh 6 is out of range"},
      {gltf(R"({"mesh":0,"camera":7})"), "camera 7 is out of range"},
      {with_positions(""), "accessor 0 is out of range"},
      {with_member(R"("bufferViews":[])"), "buffer view 0 is out of range"},
      {with_member(R"("bufferViews":[{"buffer":8,"byteLength":36}])"), "buffer 8 is out of range"},
      {with_member(R"("bufferViews":[{"buffer":0,"byteOffset":32,"byteLength":36}])"), "past the end of its buffer"},
      {with_member(R"("bufferViews":[{"buffer":0,"byteLength":35}])"), "past the end of buffer view 0"},
      {with_member(R"("bufferViews":[{"buffer":0,"byteLength":36,"byteStride":4}])"), "longer than their stride"},
      {with_positions(turns), "must be a VEC3"},
      {with_positions(sparse(1)), "sparse index that is out of range"},
      {with_positions(huge), "positions have no min and max"},
      {gltf(R"({},{"mesh":0,"scale":[1,"2",3]})"), "nodes[1].scale[1] must be a number"},
      {gltf(R"({"mesh":4294967296})"), "nodes[0].mesh must be an integer"},
      {gltf(R"({"mesh":0,"matrix":[1,0,0]})"), "matrix of 3 numbers"},
      {gltf(R"({"mesh":0,"scale":[1e300,1,1]})"), "node 0 puts its mesh beyond"},
      {instanced(R"("TRANSLATION":1)", huge), "the limit is 16777216 objects"},
      {instanced(R"("TRANSLATION":1,"SCALE":2)", points + "," + huge), "unequal counts"},
      {gltf(R"({"mesh":0,"camera":0})", unit_box, camera + "60}}]"), "camera 0 has a field of view of 60"},
      {gltf(R"({"mesh":0,"camera":0,"scale":[0,0,0]})", unit_box, camera + "1}}]"), "camera 0 has no direction"},
  };
  for (const auto& refused : cases) expect_refusal([&] { read(refused.first); }, refused.second);
}

TEST(Gltf, KeepsToItsLimits) {
  const std::string file = instanced(R"("TRANSLATION":1)", points);
  EXPECT_EQ(read(file, {.objects = 3}).boxes.size(), 3U);
  expect_refusal([&] { read(file, {.objects = 2}); }, "the limit is 2 objects");
  expect_refusal([&] { read(file, {.gltf_bytes = 99}); }, "the limit is 99 bytes");
  expect_refusal([&] { read(file, {.json_objects = 5}); }, "the limit is 5 JSON objects");
  expect_refusal([&] { read(file, {.json_values = 20}); }, "the limit is 20 values");
}

}  // namespace
}  // namespace vantage::test
