// Choosing a back end, and being a good guest: calls before main, no allocation, no change of floating-point mode.
#include <algorithm>
#include <cfenv>
#include <cstdlib>
#include <new>
#include <sstream>

#include "core/reading.hpp"
#include "support/refusal.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

// Not inlined, or GCC takes free() for the wrong way to release what new gave.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) std::abort();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace vantage::test {
namespace {

using Guest = BackendTest;

/// Calls of every sort, with every option. Each counts all 100 of its items.
bool calls_succeed() {
  constexpr std::size_t n = 100;
  static Mat4 matrices[n];
  static Frustum views[n];
  static Vec3 centers[n];
  static float radii[n], depth[n];
  static std::uint32_t ids[n], out[n];
  static std::uint64_t bits[2];
  static Containment states[n];
  const auto all = [](const Result& result) { return result && result.count == n; };
  const Bounds plain = Spheres{centers, 5};
  const Bounds wrapped = subset(positioned(transformed(indexed(plain, ids), matrices), DVec3{0, 0, -1}), ids);
  const CullOptions options{.layers = 1, .filter = {.max_distance = 99}, .exact = true, .detail = {.depth = depth}};
  return all(look_at({0, 0, 1}, centers, {0, 1, 0}, matrices, opengl)) &&
         all(frusta(centers, {0, 0, -1}, {0, 1, 0}, {1, 1, 1, 9}, views)) && all(cull(views[0], plain, out)) &&
         all(cull_bits(views[0], wrapped, bits, options)) && all(classify(views[0], wrapped, states, options)) &&
         all(cull_views({views, 32}, wrapped, out, options)) && all(count_visible(views, plain.slice(0, 1), out)) &&
         all(world_spheres(plain, centers, radii));
}

// The earliest priority that a program may ask for, so that this runs before any initialiser the library might have.
#if defined(__GNUC__) && !defined(__APPLE__)
[[gnu::init_priority(101)]]
#endif
const struct BeforeMain {
  Backend first = backend();
  bool succeeded = calls_succeed();
} before_main;

bool runs(const std::string& wanted) {
  return std::ranges::any_of(backends(), [&](Backend usable) { return wanted == name(usable); });
}

TEST(Backends, AllThatAreExpectedRun) {
  const char* expected = std::getenv("VANTAGE_EXPECT_BACKENDS");
  std::istringstream names(expected != nullptr ? expected : "scalar");
  for (std::string wanted; std::getline(names, wanted, ',');) {
    EXPECT_TRUE(runs(wanted)) << wanted << " is expected but does not run";
  }
}

TEST(Backends, TheFirstInUseIsTheWidestUnlessTheEnvironmentNamesAnother) {
  const char* wanted = std::getenv("VANTAGE_BACKEND");
  EXPECT_STREQ(name(before_main.first), wanted != nullptr && runs(wanted) ? wanted : name(backends().back()));
  // Only an emulated CPU is known in advance.
  if (const char* expected = std::getenv("VANTAGE_EXPECT_CHOICE")) {
    EXPECT_STREQ(name(before_main.first), expected);
  }
}

#if defined(__x86_64__) && !defined(_MSC_VER) && !defined(__APPLE__)
TEST(Backends, AreThoseThatTheCompilerDetects) {
  std::string expected = VANTAGE_BUILT_BACKENDS;
  const auto drop_from = [&](const char* first) { expected = expected.substr(0, expected.find(first)); };
  if (!__builtin_cpu_supports("avx512vl")) drop_from(",avx512");
  if (!__builtin_cpu_supports("avx2")) drop_from(",avx2");
  std::string listed;
  for (const Backend each : backends()) listed += (listed.empty() ? "" : ",") + std::string(name(each));
  EXPECT_EQ(listed, expected);
}
#endif

TEST(Backends, AreListedFromScalarUp) {
  EXPECT_EQ(backends().front(), Backend::scalar);
  EXPECT_TRUE(std::ranges::is_sorted(backends()));
  std::string names;
  for (int b = 0; b < 7; ++b) names += name(Backend{b}) + std::string(" ");
  EXPECT_EQ(names, "scalar sse2 avx2 avx512 neon wasm unknown ");
}

TEST(Backends, OnlyThoseListedCanBeUsed) {
  const Backend before = backend();
  for (int b = -1; b < 7; ++b) {
    const Backend wanted{b}, last = backend();
    if (runs(name(wanted))) {
      EXPECT_TRUE(use_backend(wanted));
      EXPECT_EQ(backend(), wanted);
    } else {
      EXPECT_TRUE(is_refusal(use_backend(wanted), Error::unsupported, "backend"));
      EXPECT_EQ(backend(), last);
    }
  }
  EXPECT_TRUE(use_backend(before));
}

TEST(Backends, CallsWorkBeforeMain) { EXPECT_TRUE(before_main.succeeded); }

TEST_P(Guest, NothingIsAllocated) {
  const std::size_t before = allocations;
  const bool succeeded = calls_succeed();
  EXPECT_EQ(allocations - before, 0U);
  EXPECT_TRUE(succeeded);
  EXPECT_NE(before, 0U) << "allocations are not being counted";
}

// Emscripten defines the modes, but WebAssembly has only one.
#if defined(FE_UPWARD) && !defined(__wasm__)
TEST_P(Guest, TheRoundingModeIsLeftAsItWas) {
  ASSERT_EQ(std::fesetround(FE_UPWARD), 0);
  const bool succeeded = calls_succeed();
  // On x86 fegetround reads the x87 unit, which the kernels do not use.
  const volatile float tiny = 1e-20F;
  const volatile float sum = 1 + tiny, subnormal = tiny * tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_TRUE(succeeded && sum > 1 && subnormal > 0);
}
#endif

VANTAGE_ON_EVERY_BACKEND(Guest);

}  // namespace
}  // namespace vantage::test
