// Bases and quaternions: inputs that have broken other libraries, the conventions, and properties that need no oracle.
#include "kernels/checks.hpp"
#include "vantage/matrix.hpp"
#include "vantage/quaternion.hpp"

namespace vantage::test {
namespace {

struct Pose {
  Vec3 front, up, right;

  Basis basis() { return {front, up, right}; }
  testing::AssertionResult is_orthonormal(Hand hand) const {
    return hand == Hand::right ? orthonormal(front, up, right) : orthonormal(up, front, right);
  }
};

Pose euler(float yaw, float pitch, float roll, const Axes& rest) {
  Pose pose;
  EXPECT_TRUE(basis_from_euler(yaw, pitch, roll, pose.basis(), rest));
  return pose;
}

Pose turned(Pose pose, const Vec3& axis, float angle) {
  Quat turn;
  EXPECT_TRUE(quat_from_axis_angle(axis, angle, turn));
  for (Vec3* v : {&pose.front, &pose.up, &pose.right}) EXPECT_TRUE(rotate(turn, *v, *v));
  return pose;
}

using Rotation = BackendTest;

TEST_P(Rotation, PositiveYawTurnsLeftAndPitchUpOnlyWhenRightHanded) {
  const float quarter = radians(90);
  EXPECT_TRUE(within(1e-6, euler(quarter, 0, 0, y_up_right), {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}));
  EXPECT_TRUE(within(1e-6, euler(quarter, 0, 0, y_up_left), {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}));
  EXPECT_TRUE(within(1e-6, euler(quarter, 0, 0, z_up_right), {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}}));
  EXPECT_TRUE(within(1e-6, euler(quarter, 0, 0, z_up_left), {{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}}));
  EXPECT_TRUE(within(1e-6, euler(0, quarter, 0, y_up_right).front, {0, 1, 0}));
  EXPECT_TRUE(within(1e-6, euler(0, quarter, 0, z_up_left).front, {0, 0, -1}));
  EXPECT_TRUE(within(1e-6, euler(0, 0, quarter, y_up_right).up, {1, 0, 0}));
  EXPECT_TRUE(within(1e-6, euler(0, 0, quarter, y_up_left).up, {-1, 0, 0}));
}

TEST_P(Rotation, EveryTurnIsThatOfItsAxisAndAngle) {
  Random random(1);
  for (std::size_t w = 0; w < world_count; ++w) {
    const auto [rest, clip, axis] = world(w);
    const auto [yaw, pitch, roll] = random.point(3);
    const Pose start = euler(yaw, pitch, roll, rest);
    Pose wanted = turned(euler(0, 0, 0, rest), rest.up, yaw);
    wanted = turned(wanted, wanted.right, pitch);
    EXPECT_TRUE(within(3e-6, start, turned(wanted, wanted.front, roll))) << w;

    Pose pose = start;
    ASSERT_TRUE(steer(yaw, pitch, roll, pose.basis(), rest.hand));
    EXPECT_TRUE(within(3e-6, pose, turned(turned(turned(start, start.right, pitch), start.up, yaw), start.front, roll)))
        << w;

    pose = start;
    ASSERT_TRUE(rotate_basis(axis, yaw, pose.basis(), rest.hand));
    const Vec3 about = axis == Axis::right ? start.right : axis == Axis::up ? start.up : start.front;
    EXPECT_TRUE(within(2e-6, pose, turned(start, about, yaw))) << w;

    Vec3 position{0, 0, 0};
    ASSERT_TRUE(move_local(start.front, start.up, {1, 0, 0}, position, rest.hand));
    EXPECT_TRUE(within(1e-6, position, start.right)) << w;
  }
}

TEST_P(Rotation, SurvivesRoundTrips) {
  Random random(2);
  for (std::size_t trial = 0; trial < 160; ++trial) {
    const Axes rest = world(trial % world_count).axes;
    const Vec3 angles{random.between(-3, 3), random.between(-1.3F, 1.3F), random.between(-3, 3)};
    const Pose pose = euler(angles.x, angles.y, angles.z, rest);
    Vec3 read{};
    ASSERT_TRUE(euler_from_basis(pose.front, pose.up, read.x, read.y, read.z, rest));
    EXPECT_TRUE(within(3e-6, read, angles));
    ASSERT_TRUE(euler_from_direction(vec3(exact(pose.front) * 1e20), read.x, read.y, rest));
    EXPECT_TRUE(within(3e-6, read, angles));

    Quat q, again;
    Pose rebuilt;
    Mat4 matrix;
    ASSERT_TRUE(quat_from_euler(angles.x, angles.y, angles.z, q, rest) && basis_from_quat(q, rebuilt.basis(), rest));
    EXPECT_TRUE(within(2e-6, rebuilt, pose));
    EXPECT_TRUE(quat_from_basis(pose.front, pose.up, again, rest) && same_rotation(1e-6, again, q) && again.w >= 0);
    ASSERT_TRUE(matrix_from_basis({0, 0, 0}, pose.front, pose.up, matrix, rest));
    EXPECT_TRUE(within(1e-6, mapped(matrix, rest.front), pose.front));
    EXPECT_TRUE(quat_from_matrix(matrix, again) && same_rotation(1e-6, again, q));
    ASSERT_TRUE(matrix_from_trs({1, 2, 3}, q, {2, 0.5F, 7}, matrix));
    EXPECT_TRUE(quat_from_matrix(matrix, again) && same_rotation(1e-6, again, q));
    EXPECT_TRUE(conjugate(q, again) && multiply(q, again, again) && within(1e-6, again, {0, 0, 0, 1}));
    ASSERT_TRUE(quat_between(rest.front, pose.front, q) && rotate(q, rest.front, read));
    EXPECT_TRUE(within(2e-6, read, pose.front));
  }
}

TEST_P(Rotation, IsContinuousAtThePolesAndReadsBack) {
  for (std::size_t w = 0; w < 10; ++w) {
    const Axes rest = world(w).axes;
    for (const float sign : {1.0F, -1.0F}) {
      const Pose pole = euler(radians(25), sign * radians(90), radians(40), rest);
      const Pose nearby = euler(radians(25), sign * radians(89.99F), radians(40), rest);
      EXPECT_TRUE(pole.is_orthonormal(rest.hand));
      EXPECT_TRUE(within(2e-4, pole, nearby));
      const Pose exactly{vec3(exact(rest.up) * (dot(exact(pole.front), exact(rest.up)) > 0 ? 1 : -1)), pole.up,
                         pole.right};
      for (const Pose& pose : {pole, nearby, exactly}) {
        Vec3 read{};
        ASSERT_TRUE(euler_from_basis(pose.front, pose.up, read.x, read.y, read.z, rest));
        EXPECT_TRUE(within(2e-6, euler(read.x, read.y, read.z, rest), pose)) << w;
      }
    }
  }
}

TEST_P(Rotation, HugeAnglesGiveUnitResultsAndNaNStaysNaN) {
  for (float angle = 1e4F; angle < 1e38F; angle *= 3.7F) {  // NOLINT(*-float-loop-counter): geometric
    Pose pose = euler(angle, -angle, 1.1F * angle, z_up_left);
    EXPECT_TRUE(pose.is_orthonormal(Hand::left)) << angle;
    EXPECT_TRUE(steer(-angle, angle, angle, pose.basis(), Hand::left) && pose.is_orthonormal(Hand::left)) << angle;
  }
  EXPECT_TRUE(std::isnan(euler(NAN, 0, 0, y_up_right).front.x));
  EXPECT_TRUE(std::isnan(euler(HUGE_VALF, 0, 0, y_up_right).front.x));
}

TEST_P(Rotation, DoesNotDriftAboutOneAxis) {
  Pose pose = euler(0.3F, 0.2F, 0.1F, y_up_right);
  for (int step = 0; step < 100'000; ++step) (void)rotate_basis(Axis::right, 0.1F, pose.basis(), Hand::right);
  EXPECT_TRUE(pose.is_orthonormal(Hand::right));
  EXPECT_TRUE(within(2e-2, pose, turned(euler(0.3F, 0.2F, 0.1F, y_up_right), pose.right, 1e4F)));
}

void expect_no_drift(int steps) {
  constexpr std::size_t ships = 16;
  Random random(3);
  std::vector<float> angles(1000 + ships);
  for (float& angle : angles) angle = random.between(-3, 3);
  std::vector<Pose> poses(ships, euler(0, 0, 0, y_up_left));
  const Basis basis{field(poses, &Pose::front), field(poses, &Pose::up), field(poses, &Pose::right)};
  const auto some_angles = [&] { return std::span(angles).subspan(random.below(1000), ships); };
  for (int step = 0; step < steps; ++step) {
    const Result result = step % 4 == 3
                              ? rotate_basis(static_cast<Axis>(step % 3 + 1), some_angles(), basis, Hand::left)
                              : steer(some_angles(), some_angles(), some_angles(), basis, Hand::left);
    ASSERT_TRUE(result && poses[static_cast<std::size_t>(step) % ships].is_orthonormal(Hand::left)) << step;
  }
}

/// A million steps for each ship on the widest back end, and a million between them on the others.
TEST_P(Rotation, DoesNotDriftUnderRandomTurns) {
  expect_no_drift(GetParam() == backends().back() ? 1'000'000 : 62'500);
}

TEST_P(Rotation, OrbitByNothingLeavesTheEye) {
  Vec3 eye{0, 0, 5}, up{0, 1, 0};
  ASSERT_TRUE(orbit({0, 0, 0}, 0, 0, eye, up, y_up_right));
  EXPECT_TRUE(within(0, eye, {0, 0, 5}) && within(0, up, {0, 1, 0}));
}

TEST_P(Rotation, OrbitPassesOverThePolesAsTheStatelessOneDoes) {
  for (std::size_t w = 0; w < 10; ++w) {
    const Axes rest = world(w).axes;
    const Vec3 target{1, 2, 3};
    Vec3 eye = vec3(exact(target) - exact(rest.front) * 5), up = rest.up;
    ASSERT_TRUE(orbit(target, 0.5F, 0, eye, up, rest));
    for (int step = 1; step <= 360; ++step) {
      Vec3 wanted_eye, wanted_up;
      ASSERT_TRUE(orbit(target, 0, radians(1), eye, up, rest));
      ASSERT_TRUE(
          orbit_from_angles(target, 0.5F, radians(static_cast<float>(step)), 5, wanted_eye, {{}, wanted_up}, rest));
      ASSERT_TRUE(within(5e-5, eye, wanted_eye) && within(1e-5, up, wanted_up)) << w << ", step " << step;
    }
  }
}

TEST_P(Rotation, BlendsEqualRotations) {
  const Quat q{0, 0.7071068F, 0, 0.7071068F};
  for (const Quat& other : {q, Quat{0, -q.y, 0, -q.w}}) {
    Quat blend;
    EXPECT_TRUE(slerp(q, other, 0.3F, blend) && within(2e-7, blend, q));
    EXPECT_TRUE(nlerp(q, other, 0.3F, blend) && within(2e-7, blend, q));
    EXPECT_TRUE(slerp(q, other, 1.5F, blend) && within(1e-6, blend, q));
  }
}

TEST_P(Rotation, SlerpKeepsItsSpeedToItsEndsAndBeyond) {
  for (const float angle : {1e-3F, 0.5F, 3.1F}) {
    Quat from, to, blend, wanted;
    ASSERT_TRUE(quat_from_axis_angle({1, 2, 3}, 1, from) && quat_from_axis_angle({1, 2, 3}, 1 + angle, to));
    for (const float t : {-1.0F, -0.01F, 0.25F, 0.9F, 1.01F, 2.0F}) {
      ASSERT_TRUE(slerp(from, to, t, blend) && quat_from_axis_angle({1, 2, 3}, 1 + t * angle, wanted));
      EXPECT_TRUE(within(2e-6, blend, wanted)) << angle << " at " << t;
    }
    EXPECT_TRUE(slerp(from, to, 0, blend) && within(0, blend, from));
    EXPECT_TRUE(slerp(from, to, 1, blend) && within(0, blend, to));
  }
}

TEST_P(Rotation, ReadsWLastAndWFirst) {
  struct WFirst {
    float w, x, y, z;
  };
  const std::vector<WFirst> first(20, {0.8F, 0, 0.6F, 0});
  const std::vector<Quat> last(20, {0, 0.6F, 0, 0.8F});
  for (const In<Quat>& q : {In<Quat>(first), In<Quat>(last), In<Quat>(first[0])}) {
    std::vector<Vec3> out(20);
    EXPECT_TRUE(rotate(q, {1, 0, 0}, out) && within(2e-7, out[0], {0.28F, 0, -0.96F}));
  }
}

TEST_P(Rotation, HandlesHalfTurnsAndZeros) {
  constexpr Quat identity{0, 0, 0, 1};
  Quat q;
  Mat4 matrix;
  for (const Quat& half : {Quat{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0.6F, -0.8F, 0, 0}, {0, 0.6F, -0.8F, 0}}) {
    EXPECT_TRUE(matrix_from_quat(half, matrix) && quat_from_matrix(matrix, q) && same_rotation(3e-7, q, half));
  }
  EXPECT_TRUE(quat_between({2, 0, 0}, {-1e-30F, 0, 0}, q) && within(2e-7, q, {0, 0, 1, 0}));
  EXPECT_TRUE(quat_between({0, 0, 0}, {1, 0, 0}, q) && within(0, q, identity));
  EXPECT_TRUE(quat_from_axis_angle({0, 0, 0}, 2, q) && within(0, q, identity));
  EXPECT_TRUE(quat_from_matrix(Mat4{}, q) && within(0, q, identity));
  EXPECT_TRUE(normalize(Quat{}, q) && within(0, q, identity));
  EXPECT_TRUE(nlerp(Quat{}, Quat{}, 0.5F, q) && within(0, q, identity));
  Pose pose{};
  EXPECT_TRUE(steer(0, 0, 0, pose.basis(), Hand::right) && within(2e-7, pose, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}));
}

VANTAGE_ON_EVERY_BACKEND(Rotation);

TEST(Angles, ConvertBetweenDegreesAndRadians) {
  static_assert(radians(180) == 3.14159265F && degrees(radians(90)) == 90);
  EXPECT_FLOAT_EQ(degrees(1), 57.29578F);
}

}  // namespace
}  // namespace vantage::test
