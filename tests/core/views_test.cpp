// What converts to a view, what must not, and what the library then reads.
#include <deque>
#include <memory>

#include "core/reading.hpp"

namespace {

struct Upper {
  float X, Y, Z;
};
struct Backwards {
  float z, y, x;
};
struct alignas(16) Padded {
  int tag;
  float x, y, z;
};
struct WFirst {
  float w, x, y, z;
};
struct Rgb {
  float r, g, b;
};
struct Doubles {
  double x, y, z;
};
struct Ints {
  int x, y, z;
};
struct Sixteen {
  float m[16];
};

// As DirectXMath declares XMFLOAT4X4, XMFLOAT4X3 and XMFLOAT3X4.
struct Float4x4 {
  float _11, _12, _13, _14, _21, _22, _23, _24, _31, _32, _33, _34, _41, _42, _43, _44;
};
struct Float4x3 {
  float _11, _12, _13, _21, _22, _23, _31, _32, _33, _41, _42, _43;
};
struct Float3x4 {
  float _11, _12, _13, _14, _21, _22, _23, _24, _31, _32, _33, _34;
};
struct Float3x3 {
  float _11, _12, _13, _21, _22, _23, _31, _32, _33;
};
// The same names in places that DirectXMath never puts them.
struct ByColumns {
  float _11, _21, _31, _41, _12, _22, _32, _42, _13, _23, _33, _43, _14, _24, _34, _44;
};
struct Flagged {
  int flags;
  float _11, _12, _13, _14, _21, _22, _23, _24, _31, _32, _33, _34, _41, _42, _43, _44;
};

struct Rotor {
  float scalar, yz, zx, xy;
};
struct Instance {
  int id;
  float rows[3][4];
};

}  // namespace

template <>
struct vantage::Layout<Rotor> : vantage::ComponentLayout<vantage::Quat, 4, 8, 12, 0> {};
template <>
struct vantage::Layout<Instance> : vantage::MatrixLayout<vantage::MatrixOrder::rows_3x4, offsetof(Instance, rows)> {};

namespace vantage::test {
namespace {

using Views = BackendTest;
using std::vector;

struct Object {
  char name[4];
  Vec3 center;
  float radius;
  float array[3];
  const Upper fixed;
  double mass;
};

// Nothing is guessed from a size.
static_assert(!converts<vector<Rgb>, In<Vec3>> && !converts<Rgb, In<Vec3>> && !converts<Sixteen, In<Mat4>>);
static_assert(!converts<float[16], In<Mat4>> && !converts<Four, In<Quat>> && !converts<Vec4, In<Quat>>);
static_assert(!converts<vector<float>, In<Vec3>> && !converts<vector<Vec4>, In<Lens>> && !converts<Plane, In<Vec4>>);
static_assert(!converts<Float3x3, In<Mat4>> && !converts<ByColumns, In<Mat4>> && !converts<Flagged, In<Mat4>>);
// Neither scalars nor items change their type.
static_assert(!converts<vector<Doubles>, In<Vec3>> && !converts<Doubles, In<Vec3>> && !converts<Vec3, In<DVec3>>);
static_assert(!converts<vector<Ints>, In<Vec3>> && !converts<Ints, Value<Vec3>>);
static_assert(!converts<vector<double>, In<float>> && !converts<vector<int>, In<float>> &&
              !converts<double, Out<float>>);
static_assert(!converts<vector<int>, In<std::uint32_t>> && !converts<vector<float>, In<std::uint32_t>>);
static_assert(!converts<vector<Quat>, In<Vec3>> && !converts<Quat, In<Vec3>> && !converts<WFirst, Out<Vec3>>);
static_assert(!converts<Out<Quat>, In<Vec3>> && !converts<In<Vec4>, In<Quat>> && !converts<float, In<Vec3>>);
static_assert(!converts<Vec3*, In<Vec3>> && !converts<float*, In<float>> && !converts<std::deque<Vec3>, In<Vec3>>);
// What is const is not written.
static_assert(converts<Out<Vec3>, In<Vec3>> && !converts<In<Vec3>, Out<Vec3>>);
static_assert(!converts<const vector<Vec3>, Out<Vec3>> && !converts<std::span<const Vec3>, Out<Vec3>>);
static_assert(!converts<const Vec3, Out<Vec3>> && converts<const std::span<Vec3>, Out<Vec3>>);
static_assert(std::same_as<decltype(field(std::declval<const vector<Object>&>(), &Object::center)), In<Vec3>>);
static_assert(std::same_as<decltype(field(std::declval<vector<Object>&>(), &Object::fixed)), In<Vec3>>);
static_assert(std::same_as<decltype(xyz(std::declval<const vector<Vec4>&>())), In<Vec3>>);
static_assert(std::same_as<decltype(strided<Vec3>(std::declval<const float*>(), 1, 12)), In<Vec3>>);

// A view that would dangle does not compile.
template <class Range, auto Member = &Object::center>
concept HasField = requires { field(std::declval<Range>(), Member); };
template <class... Ranges>
concept MakesSoa = requires { soa(std::declval<Ranges>()...); };
template <class Range>
concept HasXyz = requires { xyz(std::declval<Range>()); };
template <class Range>
concept MakesSpheres = requires { packed_spheres(std::declval<Range>()); };
using Floats = vector<float>;

static_assert(!temporary_converts<vector<Vec3>, In<Vec3>> && !temporary_converts<const vector<Vec3>, In<Vec3>>);
static_assert(!temporary_converts<std::array<Vec3, 2>, In<Vec3>> && !temporary_converts<Three, In<float>>);
static_assert(!temporary_converts<vector<Vec3>, Out<Vec3>> && !temporary_converts<Vec3, Out<Vec3>>);
static_assert(!temporary_converts<std::initializer_list<Vec3>, In<Vec3>>);
static_assert(temporary_converts<std::span<Vec3>, Out<Vec3>> && temporary_converts<Vec3, In<Vec3>>);
static_assert(HasField<vector<Object>&> && HasField<std::span<Object>> && !HasField<vector<Object>>);
static_assert(!HasField<vector<Object>&, &Object::mass> && !HasField<vector<Vec3>&>);
static_assert(MakesSoa<Floats&, const Floats&, std::span<float>> && !MakesSoa<Floats&, Floats&, Floats>);
static_assert(!MakesSoa<Floats&, Floats&> && !MakesSoa<Floats&, Floats&, vector<double>&>);
static_assert(HasXyz<vector<Vec4>&> && !HasXyz<vector<Vec4>> && !HasXyz<vector<Vec3>&>);
static_assert(MakesSpheres<vector<Four>&> && !MakesSpheres<vector<Four>> && !MakesSpheres<vector<Vec3>&>);

constexpr Three one_two_three{1, 2, 3};
constexpr Four one_to_four{1, 2, 3, 4};

/// As the last of a range, and as a value.
template <class T>
void check_vector_type(const T& item) {
  vector<T> items(19);
  items.back() = item;
  EXPECT_EQ(last_vector(items, 19), one_two_three);
  EXPECT_EQ(last_vector(item, 19), one_two_three);
}

template <class T>
void check_quaternion_type(const T& item) {
  vector<T> items(19);
  items.back() = item;
  EXPECT_EQ(last_four(In<Quat>(items), 19), one_to_four);
  EXPECT_EQ(last_four(In<Quat>(item)), one_to_four);
  EXPECT_EQ(last_vector(xyz(items), 19), one_two_three);
}

TEST_P(Views, EngineStructsAreReadByTheirMembersNames) {
  check_vector_type(Vec3{1, 2, 3});
  check_vector_type(Upper{1, 2, 3});
  check_vector_type(Backwards{3, 2, 1});
  check_vector_type(Padded{9, 1, 2, 3});
  check_vector_type(one_two_three);
  check_quaternion_type(Quat{1, 2, 3, 4});
  check_quaternion_type(WFirst{4, 1, 2, 3});
  check_quaternion_type(Rotor{4, 1, 2, 3});
  const float arrays[2][3] = {{0, 0, 0}, {1, 2, 3}};
  EXPECT_EQ(last_vector(arrays, 2), one_two_three);
}

TEST_P(Views, DirectXMatricesAndUserLayouts) {
  const auto at = [](auto& matrix, int index) -> float& { return reinterpret_cast<float*>(&matrix)[index]; };
  check_matrix_type<Mat4>(4, [](Mat4& m, int row, int column) -> float& { return m.m[4 * column + row]; });
  check_matrix_type<Float4x4>(4, [&](auto& m, int row, int column) -> float& { return at(m, 4 * column + row); });
  check_matrix_type<Float4x3>(3, [&](auto& m, int row, int column) -> float& { return at(m, 3 * column + row); });
  check_matrix_type<Float3x4>(3, [&](auto& m, int row, int column) -> float& { return at(m, 4 * row + column); });
  check_matrix_type<Instance>(3, [](Instance& m, int row, int column) -> float& { return m.rows[row][column]; });
}

TEST_P(Views, FieldsArraysAndRawMemory) {
  const vector<Object> objects = {{}, {"abc", {1, 2, 3}, 4, {1, 2, 3}, {1, 2, 3}, 0}};
  EXPECT_EQ(last_vector(field(objects, &Object::center), 2), one_two_three);
  EXPECT_EQ(last_vector(field(objects, &Object::array), 2), one_two_three);
  EXPECT_EQ(last_vector(field(objects, &Object::fixed), 2), one_two_three);
  EXPECT_EQ(last_vector(strided<Vec3>(&objects[0].center, 2, sizeof(Object)), 2), one_two_three);
  EXPECT_EQ(last_vector(strided<Vec3>(&objects[1].center, 1, 0), 19), one_two_three);

  struct Derived : Upper, Quat {};
  vector<Derived> derived = {{}, {{0, 0, 0}, {0, 7, 0, 0}}};
  const Spheres spheres{{0, 0, 5}, field(derived, &Quat::y)};
  std::uint32_t visible[2];
  EXPECT_EQ(cull(Frustum::look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {1, 1, 1, 9}), spheres, visible).count, 1U);
  EXPECT_EQ(visible[0], 1U);

  Floats xs = {0, 1}, ys = {0, 2}, zs = {0, 3}, ws = {0, 4};
  static_assert(std::same_as<decltype(soa(xs, ys, zs, ws)), Out<Quat>>);
  static_assert(std::same_as<decltype(soa<Lens>(xs, ys, zs, std::as_const(ws))), In<Lens>>);
  EXPECT_EQ(last_vector(soa(xs, ys, zs), 2), one_two_three);
  EXPECT_EQ(last_four(soa(xs, ys, zs, ws), 2), one_to_four);
  EXPECT_EQ(last_vector(xyz(soa(xs, ys, zs, ws)), 2), one_two_three);
}

TEST_P(Views, AValueIsCopiedIn) {
  auto source = std::make_unique<Upper>(Upper{1, 2, 3});
  auto first = std::make_unique<In<Vec3>>(*source);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the copy is what is tested
  const In<Vec3> copy = *first;
  *source = {}, *first = Vec3{};
  EXPECT_EQ(last_vector(copy, 19), one_two_three);
  EXPECT_EQ(last_vector({1, 2.0, 3.0F}, 19), one_two_three);
  EXPECT_EQ(last_vector(Value<Vec3>(Backwards{3, 2, 1})), one_two_three);
  EXPECT_EQ(last_vector(xyz(Vec4{1, 2, 3, 4}), 19), one_two_three);
  EXPECT_EQ(last_vector({0, 0, 0}), Three{});

  const vector<Vec3> centers = {{0, 0, -0.6F}, {0, 0, -0.4F}};
  const Bounds kept = [&] { return Spheres{centers, 0.5F}; }();
  const Frustum frustum = Frustum::look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {1, 1, 1, 9});
  std::uint32_t visible[2];
  EXPECT_EQ(cull(frustum, kept, visible).count, 1U);
  const Result points = cull(frustum, Spheres{centers, 0}, visible);
  EXPECT_TRUE(points && points.count == 0);
}

TEST_P(Views, OneObjectIsAnOutputOfOneItem) {
  Mat4 view;
  EXPECT_EQ(look_at({1, 2, 3}, {1, 2, 0}, {0, 1, 0}, view, Hand::right).count, 1U);
  EXPECT_EQ(view.m[13], -2);
  Vec3 eye{1, 2, 3};
  const Out<Vec3> out = eye;
  EXPECT_EQ(last_vector(out), one_two_three);
}

TEST_P(Views, Slices) {
  vector<Vec3> points = {{0, 0, 0}, {0, 0, 0}, {1, 2, 3}, {0, 0, 0}};
  Floats xs = {0, 0, 1, 0}, ys = {0, 0, 2, 0}, zs = {0, 0, 3, 0};
  for (const In<Vec3>& view : {In<Vec3>(points), In<Vec3>(soa(xs, ys, zs)), In<Vec3>(Out<Vec3>(points).slice(0, 4))}) {
    EXPECT_EQ(view.size(), 4U);
    EXPECT_EQ(view.slice(1, 2).size(), 2U);
    EXPECT_EQ(last_vector(view.slice(1, 2), 2), one_two_three);
    EXPECT_EQ(last_vector(view.slice(1, 3).slice(1, 1)), one_two_three);
    EXPECT_TRUE(look_to(view.slice(4, 0), {0, 0, 1}, {0, 1, 0}, {}, Hand::left));
  }
  EXPECT_EQ(last_vector(In<Vec3>(1, 2, 3).slice(100, 7), 7), one_two_three);

  const Basis basis = Basis{points, soa(xs, ys, zs)}.slice(2, 1);
  EXPECT_EQ(basis.size(), 1U);
  EXPECT_EQ(last_vector(basis.front), one_two_three);
  EXPECT_EQ(last_vector(basis.up), one_two_three);
  EXPECT_EQ(basis.right.size(), 0U);
}

// With the copy inline, GCC warned in the caller's code of the parts that one kind leaves unset.
TEST_P(Views, BoundsOfAKindChosenAtRunTimeCopyWithNoWarning) {
  const vector<Vec3> points(3);
  const Bounds chosen = GetParam() == Backend::scalar ? Bounds(Spheres{points, 1}) : Bounds(Boxes{points, points});
  Bounds copy = chosen;
  EXPECT_EQ(copy.size(), 3U);
  copy = copy.slice(1, 2);
  EXPECT_EQ(copy.size(), 2U);
  EXPECT_EQ(chosen.size(), 3U);
}

VANTAGE_ON_EVERY_BACKEND(Views);

}  // namespace
}  // namespace vantage::test
