// Against the values of outside libraries in tests/golden.
#include <fstream>
#include <sstream>

#include "kernels/checks.hpp"
#include "vantage/quaternion.hpp"

namespace vantage::test {
namespace {

constexpr Axes along_x{{1, 0, 0}, {0, 1, 0}, Hand::right};
constexpr std::size_t rows = 200;

/// A file, and a copy of the same shape for calls to write into. Items are named by their first column.
class Golden {
 public:
  explicit Golden(const std::string& name) {
    std::ifstream file(VANTAGE_TESTS_DIR "/golden/" + name + ".csv");
    std::string header;
    file >> header;
    std::istringstream names(header);
    for (std::string column; std::getline(names, column, ',');) columns_.push_back(column);
    for (float value = 0; file >> value; file.ignore()) wanted_.push_back(value);
    if (columns_.empty() || wanted_.size() != rows * columns_.size()) throw std::runtime_error("cannot read " + name);
    got_.assign(wanted_.size(), NAN);
  }

  template <class T>
  In<T> in(const std::string& column) const {
    return strided<T>(&wanted_[index(column)], rows, 4 * columns_.size());
  }

  template <class T>
  Out<T> out(const std::string& column) {
    return strided<T>(&got_[index(column)], rows, 4 * columns_.size());
  }

  /// An output that starts as a copy of an input, for a call that works in place.
  Out<Vec3> out_from(const std::string& column, const std::string& input) {
    const std::size_t from = index(input), to = index(column);
    for (std::size_t at = 0; at < got_.size(); at += columns_.size())
      std::copy_n(&wanted_[at + from], 3, &got_[at + to]);
    return out<Vec3>(column);
  }

  /// The largest difference in `count` columns; if `relative`, over the wanted size where that is above 1.
  double error(const std::string& column, std::size_t count, bool relative = false) const {
    double largest = 0;
    for (std::size_t at = index(column); at < got_.size(); at += columns_.size()) {
      for (std::size_t c = at; c < at + count; ++c) {
        const double size = relative ? std::max(1.0F, std::abs(wanted_[c])) : 1;
        largest = std::isnan(got_[c]) ? HUGE_VAL : std::max(largest, std::abs(double{got_[c]} - wanted_[c]) / size);
      }
    }
    return largest;
  }

 private:
  std::size_t index(const std::string& column) const {
    const auto found = std::find(columns_.begin(), columns_.end(), column);
    if (found == columns_.end()) throw std::runtime_error("no column " + column);
    return static_cast<std::size_t>(found - columns_.begin());
  }

  std::vector<std::string> columns_;
  std::vector<float> wanted_, got_;
};

using GoldenFile = BackendTest;

TEST_P(GoldenFile, Euler) {
  for (const bool fused : {false, true}) {
    Golden file("euler");
    const In<float> yaw = file.in<float>("yaw"), pitch = file.in<float>("pitch"), roll = file.in<float>("roll");
    const In<Vec3> position = file.in<Vec3>("position_x");
    const Basis basis{file.out<Vec3>("front_x"), file.out<Vec3>("up_x"), file.out<Vec3>("right_x")};
    const Out<Mat4> view = file.out<Mat4>("m0");
    ASSERT_TRUE(fused ? bool(euler_camera(position, yaw, pitch, roll, Lens{1, 1, 1, 2}, {basis, view}, along_x, opengl))
                      : basis_from_euler(yaw, pitch, roll, basis, along_x) &&
                            look_to(position, basis.front, basis.up, view, opengl));
    EXPECT_LE(file.error("front_x", 9), 2e-6);
    EXPECT_LE(file.error("m0", 12), 2e-5);
    EXPECT_LE(file.error("m12", 4), 2e-3);
  }
}

TEST_P(GoldenFile, LookAt) {
  Golden file("look_at");
  for (const std::string matrix : {"r", "l"}) {
    ASSERT_TRUE(look_at(file.in<Vec3>("eye_x"), file.in<Vec3>("target_x"), file.in<Vec3>("up_x"),
                        file.out<Mat4>(matrix + "0"), matrix == "r" ? Hand::right : Hand::left));
    EXPECT_LE(file.error(matrix + "0", 12), 2e-6);
    EXPECT_LE(file.error(matrix + "12", 4), 1e-4);
  }
}

TEST_P(GoldenFile, LocalRotate) {
  Golden file("local_rotate");
  for (const Axis axis : {Axis::right, Axis::up, Axis::front}) {
    const std::string name = axis == Axis::right ? "about_right" : axis == Axis::up ? "about_up" : "about_front";
    const Basis basis{file.out_from(name + "_front_x", "front_x"), file.out_from(name + "_up_x", "up_x")};
    ASSERT_TRUE(rotate_basis(axis, file.in<float>("angle"), basis, Hand::right));
    EXPECT_LE(file.error(name + "_front_x", 6), 2e-6) << name;
  }
}

TEST_P(GoldenFile, Orbit) {
  Golden file("orbit");
  ASSERT_TRUE(orbit(file.in<Vec3>("target_x"), file.in<float>("yaw"), file.in<float>("pitch"),
                    file.out_from("new_eye_x", "eye_x"), file.out_from("new_up_x", "up_x"), y_up_right));
  EXPECT_LE(file.error("new_eye_x", 3), 3e-4);
  EXPECT_LE(file.error("new_up_x", 3), 2e-6);
}

TEST_P(GoldenFile, Steer) {
  Golden file("steer");
  const Basis basis{file.out_from("new_front_x", "front_x"), file.out_from("new_up_x", "up_x"),
                    file.out<Vec3>("new_right_x")};
  ASSERT_TRUE(steer(file.in<float>("yaw"), file.in<float>("pitch"), file.in<float>("roll"), basis, Hand::right));
  ASSERT_TRUE(matrix_from_basis({0, 0, 0}, basis.front, basis.up, file.out<Mat4>("m0"), y_up_right));
  EXPECT_LE(file.error("new_front_x", 9 + 16), 2e-6);
}

TEST_P(GoldenFile, Quat) {
  Golden file("quat");
  const In<Quat> a = file.in<Quat>("a_x"), b = file.in<Quat>("b_x");
  ASSERT_TRUE(multiply(a, b, file.out<Quat>("product_x")));
  ASSERT_TRUE(rotate(a, file.in<Vec3>("v_x"), file.out<Vec3>("rotated_x")));
  ASSERT_TRUE(slerp(a, b, file.in<float>("t"), file.out<Quat>("slerp_x")));
  ASSERT_TRUE(nlerp(a, b, file.in<float>("t"), file.out<Quat>("nlerp_x")));
  ASSERT_TRUE(
      quat_from_axis_angle(file.in<Vec3>("axis_x"), file.in<float>("angle"), file.out<Quat>("from_axis_angle_x")));
  ASSERT_TRUE(matrix_from_quat(a, file.out<Mat4>("m0")));
  EXPECT_LE(file.error("product_x", 4), 2e-6);
  EXPECT_LE(file.error("rotated_x", 3), 1e-4);
  EXPECT_LE(file.error("slerp_x", 3 * 4 + 16), 2e-6);
}

template <class Shape>
double projection_error(const char* name, const char* first,
                        Result (*project)(In<Shape>, Out<Mat4>, Clip, ParallelFor)) {
  Golden file(name);
  const std::pair<const char*, Clip> clips[] = {{"rh_zo_m0", direct3d_rh},
                                                {"rh_no_m0", opengl},
                                                {"lh_zo_m0", direct3d_lh},
                                                {"lh_no_m0", {Hand::left, Depth::minus_one_to_one}}};
  for (const auto& [column, clip] : clips)
    EXPECT_TRUE(project(file.in<Shape>(first), file.out<Mat4>(column), clip, {}));
  return file.error("rh_zo_m0", 4 * 16, true);
}

TEST_P(GoldenFile, Projections) {
  EXPECT_LE(projection_error("projection", "fov_y", perspective), 1e-6);
  EXPECT_LE(projection_error("ortho", "left", orthographic), 1e-6);
  EXPECT_LE(projection_error("off_center", "left", off_center), 1e-6);
}

VANTAGE_ON_EVERY_BACKEND(GoldenFile);

}  // namespace
}  // namespace vantage::test
