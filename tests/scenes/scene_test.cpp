// The record files, load_scene, the generated city and the main job.
#include <cmath>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

#include "files.hpp"
#include "run/flight.hpp"
#include "run/job.hpp"
#include "vantage/backend.hpp"

namespace vantage::test {
namespace {

namespace fs = std::filesystem;
using run::Verdict;
using scenes::Scene;

const std::string object = bytes_of<float>({1, 2, 3, 4, -1, 0, 1, 3, 4, 5});
const std::string pose = bytes_of<float>({0, 0, 5, 0, 0, -5, 0, 3, 3});
const std::string camera = pose + bytes_of<float>({1, 2, 0.5F, 100});

TEST(Records, AreReadInOrder) {
  const Scene scene = scenes::read_records(object + object, camera);
  ASSERT_EQ(scene.spheres.size(), 2U);
  expect_near(scene.spheres[1].center, {1, 2, 3});
  EXPECT_EQ(scene.spheres[1].radius, 4);
  expect_near(scene.boxes[1].min, {-1, 0, 1});
  expect_near(scene.boxes[1].max, {3, 4, 5});
  ASSERT_EQ(scene.cameras.size(), 1U);
  expect_near(scene.cameras[0].eye, {0, 0, 5});
  expect_near(scene.cameras[0].front, {0, 0, -1});
  expect_near(scene.cameras[0].up, {0, 1, 0});
  EXPECT_EQ(std::get<Lens>(scene.cameras[0].projection).far_z, 100);
}

TEST(Records, NameTheCauseOfARefusal) {
  const std::string lens = camera.substr(pose.size());
  const struct {
    std::string bounds, cameras, cause;
  } cases[] = {
      {"", camera, ".bounds file is empty"},
      {object, "", ".cameras file is empty"},
      {object + "abc", camera, ".bounds file is truncated: object 1 has 3 of its 40 bytes"},
      {object, pose, ".cameras file is truncated"},
      {object + object + object, camera, "too large: it has 3 objects, and the limit is 2"},
      {object + bytes_of<float>({NAN, 0, 0, 1, 0, 0, 0, 0, 0, 0}), camera, "object 1 has a number that is NaN"},
      {bytes_of<float>({0, 0, 0, -1, 0, 0, 0, 0, 0, 0}), camera, "negative radius"},
      {bytes_of<float>({0, 0, 0, 1, 0, 1, 0, 0, 0, 0}), camera, "min is above its max"},
      {object, camera + pose + bytes_of<float>({60, 2, 1, 9}), "camera 1 has a field of view of 60"},
      {object, pose + bytes_of<float>({1, 0, 1, 9}), "aspect ratio of 0"},
      {object, pose + bytes_of<float>({1, 2, 0, 9}), "must be above 0"},
      {object, pose + bytes_of<float>({1, 2, 9, 9}), "near must be the smaller"},
      {object, pose + bytes_of<float>({1, 1e9F, 1, 9}), "too wide"},
      {object, bytes_of<float>({INFINITY, 0, 0, 0, 0, 0, 0, 1, 0}) + lens, "position that is NaN or beyond"},
      {object, bytes_of<float>({1, 1, 1, 1, 1, 1, 0, 1, 0}) + lens, "no direction"},
      {object, bytes_of<float>({0, 0, 0, 0, 5, 0, 0, 1, 0}) + lens, "along its view"},
  };
  for (const auto& refused : cases) {
    expect_refusal([&] { scenes::read_records(refused.bounds, refused.cameras, {.objects = 2}); }, refused.cause);
  }
}

class LoadScene : public testing::Test {
 protected:
  LoadScene() { fs::create_directory(folder); }
  ~LoadScene() override { fs::remove_all(folder); }

  void write(const char* name, const std::string& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
  }
  void expect_refused(const char* name, const char* cause) const {
    expect_refusal([&] { scenes::load_scene(folder / name); }, cause);
  }

  const fs::path folder = fs::temp_directory_path() / ("vantage-scenes-" + std::to_string(std::random_device()()));
};

TEST_F(LoadScene, TakesAPairByEitherFileOrItsName) {
  write("town.v2.bounds", object);
  expect_refused("town.v2", "town.v2.cameras is missing");
  write("town.v2.cameras", camera);
  for (const char* name : {"town.v2", "town.v2.bounds", "town.v2.cameras"}) {
    EXPECT_EQ(scenes::load_scene(folder / name).name, "town.v2");
  }
}

TEST_F(LoadScene, FindsBuffersBesideAGltf) {
  write("Ship.GLTF",
        R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"buffers":[{"uri":"my%20$HOME.bin","byteLength":12}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"bufferViews":[{"buffer":0,"byteLength":12}],
    "accessors":[{"componentType":5126,"type":"VEC3","count":1,"bufferView":0}]})");
  expect_refused("Ship.GLTF", "Ship.GLTF: my $HOME.bin is missing");
  write("my $HOME.bin", bytes_of<float>({7, 8, 9}));
  expect_near(scenes::load_scene(folder / "Ship.GLTF").spheres.at(0).center, {7, 8, 9});
}

TEST_F(LoadScene, SaysWhatIsWrongWithAPath) {
  expect_refused("nothing", "nothing.bounds is missing");
  expect_refused("\x1b[2J.glb", "\\u001b[2J.glb is missing");
  write("model.obj", "v 0 0 0");
  expect_refused("model.obj", "not a scene");
  fs::create_directory(folder / "folder.glb");
  expect_refused("folder.glb", "not a regular file");
  write("big.bounds", object);
  write("big.cameras", "");
  fs::resize_file(folder / "big.cameras", 4'000'000);
  expect_refused("big", "big.cameras is too large");
}

TEST(City, DependsOnItsSeedAlone) {
  const auto same = [](const Scene& a, const Scene& b) {
    return std::memcmp(a.boxes.data(), b.boxes.data(), a.boxes.size() * sizeof(scenes::Box)) == 0;  // NOLINT: the bits
  };
  EXPECT_TRUE(same(scenes::generate_city(100, 1, 5), scenes::generate_city(100, 9, 5)));
  EXPECT_FALSE(same(scenes::generate_city(100, 1, 5), scenes::generate_city(100, 1, 6)));
}

TEST(City, HasSpheresAroundItsBoxesAndValidCameras) {
  for (const std::size_t objects : {1U, 1000U}) {
    const Scene city = scenes::generate_city(objects, 8);
    ASSERT_EQ(city.spheres.size(), objects);
    for (std::size_t i = 0; i < objects; ++i) {
      const auto [center, radius] = city.spheres[i];
      for (const Vec3 end : {city.boxes[i].min, city.boxes[i].max}) {
        EXPECT_LE(std::hypot(double{end.x} - center.x, double{end.y} - center.y, double{end.z} - center.z), radius);
      }
    }
    ASSERT_EQ(city.cameras.size(), 8U);
    for (const scenes::Camera& one : city.cameras) EXPECT_TRUE(frustum_of(one).valid());
  }
  expect_refusal([] { scenes::generate_city(0); }, "at least one object");
}

const scenes::Camera orthographic{{0, 0, 0}, {0, 0, -1}, {0, 1, 0}, ViewBox{-100, 100, -50, 50, 0, 200}};

TEST(Verdicts, LeaveRoomOnlyForRounding) {
  const scenes::Sphere spheres[] = {{{101, 0, -5}, 1}, {{101.0005F, 0, -5}, 1}, {{101.002F, 0, -5}, 1}};
  EXPECT_EQ(run::reference_verdicts(orthographic, spheres),
            (std::vector{Verdict::visible, Verdict::borderline, Verdict::outside}));
}

TEST(Verdicts, GiveAVeryWideLensMoreRoom) {
  const scenes::Sphere past_far[] = {{{0, 0, -100.005F}, 0}};
  const auto verdict = [&](float fov_y) {
    return run::reference_verdicts({{0, 0, 0}, {0, 0, -1}, {0, 1, 0}, Lens{fov_y, 1, 1, 100}}, past_far)[0];
  };
  EXPECT_EQ(verdict(radians(140)), Verdict::outside);
  EXPECT_EQ(verdict(radians(179)), Verdict::borderline);
}

TEST(Verdicts, CountEachKindOfMistake) {
  const struct {
    std::vector<std::uint32_t> kept;
    std::size_t wrongly_culled, wrongly_kept;
  } cases[] = {{{0, 3}, 0, 0}, {{3, 1, 0}, 0, 0}, {{1}, 2, 0}, {{0, 2, 3}, 0, 1}, {{0, 0}, 1, 1}, {{0, 3, 4}, 0, 1}};
  for (const auto& [kept, wrongly_culled, wrongly_kept] : cases) {
    const auto mistakes =
        run::count_mistakes({Verdict::visible, Verdict::borderline, Verdict::outside, Verdict::visible}, kept);
    EXPECT_EQ(mistakes.culled, wrongly_culled);
    EXPECT_EQ(mistakes.kept, wrongly_kept);
  }
}

TEST(Flight, StartsFromTheScenesOwnCameras) {
  const Scene city = scenes::generate_city(100, 3);
  const std::vector<scenes::Camera> cameras = run::fly(city, 7);
  ASSERT_EQ(cameras.size(), 7U);
  for (std::size_t i = 0; i < 3; ++i) {
    expect_near(cameras[i].eye, city.cameras[i].eye);
    const Vec3 from = cameras[i].eye, to = cameras[i + 3].eye, front = cameras[i + 3].front;
    EXPECT_GT((to.x - from.x) * front.x + (to.y - from.y) * front.y + (to.z - from.z) * front.z, 1);
    EXPECT_NE(front.x, cameras[i].front.x);
  }
  EXPECT_EQ(run::fly(city, 2).size(), 2U);
}

std::string table_of(const run::Outcome& outcome) {
  std::ostringstream table;
  print_table(outcome, table);
  return table.str();
}

TEST(MainJob, AgreesOnEveryBackEndAndSaysWhenItDoesNot) {
  Scene city = scenes::generate_city(1000, 4);
  city.cameras.push_back(orthographic);
  const run::Outcome outcome = run::run_job(city, 25, [](const char*, double) {});
  ASSERT_EQ(outcome.backends.size(), backends().size());
  EXPECT_TRUE(outcome.agrees()) << table_of(outcome);
  EXPECT_GT(outcome.visible, 1000U);
  EXPECT_LT(outcome.visible, 20000U);

  std::vector<run::Outcome> wrong(3, outcome);
  wrong[0].backends.back().mistakes.culled = 1;
  wrong[1].index.mistakes.kept = 1;
  wrong[2].index_differences = 1;
  for (const run::Outcome& one : wrong) EXPECT_TRUE(table_of(one).contains("FAILED"));
}

}  // namespace
}  // namespace vantage::test
