// A call that is split over the caller's threads gives what one thread gives.
#include <atomic>
#include <cstring>
#include <thread>
#include <vector>

#include "support/backend_test.hpp"
#include "support/random.hpp"
#include "vantage/camera.hpp"
#include "vantage/cull.hpp"

#if defined(VANTAGE_TEST_TBB)
#include "vantage/parallel_tbb.hpp"
#endif

namespace vantage::test {
namespace {

using Parallel = BackendTest;
using Words = std::vector<std::uint32_t>;

/// Takes the pieces from the last to the first, on three threads.
struct Threads {
  std::size_t calls = 0;

  void operator()(std::size_t count, Task task) {
    ++calls;
    std::atomic<std::size_t> taken = 0;
    const auto work = [&] {
      // Relaxed, so that the loop lends the pieces no order that could hide a race between them.
      for (std::size_t i = 0; (i = taken.fetch_add(1, std::memory_order_relaxed)) < count;) task(count - 1 - i);
    };
    std::thread first(work), second(work);
    work();
    first.join();
    second.join();
  }
};

template <class T>
Words words_of(const std::vector<T>& items, const Result& result) {
  EXPECT_TRUE(result) << result.message;
  Words words(items.size() * sizeof(T) / 4 + 1);
  std::memcpy(words.data(), items.data(), items.size() * sizeof(T));
  words.push_back(static_cast<std::uint32_t>(result.count));
  return words;
}

struct World {
  std::size_t n;
  std::vector<Vec3> centers;
  Words layers, list;
  std::vector<Frustum> views;

  explicit World(std::size_t count) : n(count) {
    Random random(1);
    for (std::size_t i = 0; i < n; ++i) {
      centers.push_back(random.point(100));
      layers.push_back(random.bits());
      list.push_back(random.below(n));
    }
    for (int v = 0; v < 70; ++v) {
      views.push_back(Frustum::look_to(random.point(20), random.point(1), {0, 1, 0}, {1.5F, 1.5F, 1, 90}));
    }
  }

  Bounds spheres() const { return Spheres{centers, 2}; }
  Bounds boxes() const {
    return transformed(CenteredBoxes{centers, {1, 2, 3}}, Mat4{{0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 2, 3, 1}});
  }
  std::span<const Frustum> first_views(std::size_t count) const { return std::span(views).first(count); }
};

Words listed(const World& world, const Bounds& bounds, const CullOptions& options) {
  Words visible(bounds.size());
  const Result seen = cull(world.views[0], bounds, visible, options);
  visible.resize(seen.count);
  return words_of(visible, seen);
}

/// Each is worth splitting for a world of 70,000 objects.
const struct Job {
  const char* name;
  Words (*run)(const World&, ParallelFor);
} jobs[] = {
    {"cull", [](const World& w, ParallelFor on) { return listed(w, w.spheres(), {.first_index = 9, .parallel = on}); }},
    {"cull of a slice, with filters",
     [](const World& w, ParallelFor on) {
       return listed(
           w, w.boxes().slice(13, w.n / 3),
           {.layers = w.layers, .filter = {.layer_mask = 3, .max_distance = 70}, .exact = true, .parallel = on});
     }},
    {"cull of a subset, in place",
     [](const World& w, ParallelFor on) {
       Words list = w.list;
       const Result seen = cull(w.views[0], subset(w.spheres(), list), list, {.parallel = on});
       list.resize(seen.count);
       return words_of(list, seen);
     }},
    {"cull with detail",
     [](const World& w, ParallelFor on) {
       std::vector<std::uint8_t> lod(w.n);
       std::vector<float> depth(w.n);
       const float distances[] = {20, 40, 60};
       Words words = listed(w, w.spheres(), {.detail = {lod, distances, {}, depth}, .parallel = on});
       for (std::size_t k = 0; k + 2 < words.size(); ++k) {
         words[k] = lod[words[k]] ^ std::bit_cast<std::uint32_t>(depth[words[k]]);
       }
       return words;
     }},
    {"cull_bits over its own candidates",
     [](const World& w, ParallelFor on) {
       std::vector<std::uint64_t> bits((w.n + 63) / 64, 0x0FF0F0F0F0F0FFFF);
       return words_of(bits,
                       cull_bits(w.views[0], w.spheres(), bits, {.filter = {.candidates = bits}, .parallel = on}));
     }},
    {"classify",
     [](const World& w, ParallelFor on) {
       std::vector<Containment> states(w.n);
       return words_of(states, classify(w.views[0], w.spheres(), states, {.parallel = on}));
     }},
    {"cull_views",
     [](const World& w, ParallelFor on) {
       Words masks(w.n / 4);
       return words_of(masks, cull_views(w.first_views(5), w.spheres().slice(0, w.n / 4), masks, {.parallel = on}));
     }},
    {"lists_from_masks",
     [](const World& w, ParallelFor on) {
       Words first(w.n), second(w.n), counts(2);
       const std::span<std::uint32_t> lists[] = {first, second};
       const Result result = lists_from_masks(w.layers, lists, counts, 4, on);
       first.resize(counts[0]);
       first.insert(first.end(), second.data(), second.data() + counts[1]);
       return words_of(first, result);
     }},
    {"cull_many",
     [](const World& w, ParallelFor on) {
       std::vector<std::uint64_t> bits(70 * ((w.n / 30 + 63) / 64));
       return words_of(bits, cull_many(w.views, w.spheres().slice(0, w.n / 30), bits, {.parallel = on}));
     }},
    {"count_visible",
     [](const World& w, ParallelFor on) {
       Words counts(70);
       return words_of(counts, count_visible(w.views, w.spheres().slice(0, w.n / 30), counts, {.parallel = on}));
     }},
    {"world_boxes",
     [](const World& w, ParallelFor on) {
       const std::size_t n = w.n / 4;
       std::vector<Vec3> corners(2 * n);
       return words_of(corners,
                       world_boxes(w.boxes().slice(0, n), std::span(corners).first(n), std::span(corners).last(n), on));
     }},
    {"look_at",
     [](const World& w, ParallelFor on) {
       std::vector<Mat4> matrices(w.n / 4);
       return words_of(matrices,
                       look_at(std::span(w.centers).first(w.n / 4), {0, 0, 0}, {0, 1, 0}, matrices, opengl, on));
     }},
    {"frusta",
     [](const World& w, ParallelFor on) {
       std::vector<Frustum> out(w.n / 4);
       return words_of(out, frusta({0, 0, 0}, std::span(w.centers).first(w.n / 4), {0, 1, 0}, {1, 1, 1, 9}, out, on));
     }},
};

TEST_P(Parallel, EqualsOneThread) {
  const World world(70'003);
  for (const Job& job : jobs) {
    const Words expected = job.run(world, {});
    ASSERT_GT(expected.back(), 100U) << job.name;
    Threads threads;
    EXPECT_TRUE(job.run(world, threads) == expected) << job.name;
    EXPECT_EQ(threads.calls, 1U) << job.name;
#if defined(VANTAGE_TEST_TBB)
    EXPECT_TRUE(job.run(world, on_tbb) == expected) << job.name << " on oneTBB";
#endif
  }
}

TEST_P(Parallel, SmallInputsStayOnTheCaller) {
  const World world(1000);
  for (const Job& job : jobs) {
    Threads threads;
    EXPECT_TRUE(job.run(world, threads) == job.run(world, {})) << job.name;
    EXPECT_EQ(threads.calls, 0U) << job.name;
  }
}

TEST_P(Parallel, MisuseNeverReachesTheLoop) {
  const World world(70'003);
  Threads threads;
  Words too_few(world.n - 1);
  EXPECT_EQ(cull(world.views[0], world.spheres(), too_few, {.parallel = threads}).error, Error::short_output);
  EXPECT_EQ(threads.calls, 0U);
}

TEST_P(Parallel, SlicesShareOneSetOfOptionsOnTheCallersOwnThreads) {
  const World world(3000);
  std::vector<float> depth(world.n);
  const CullOptions options{.layers = world.layers, .filter = {.layer_mask = 7}, .detail = {.depth = depth}};
  Words visible(world.n), joined;
  Result results[30];
  const auto slice = [&](std::size_t i) {
    results[i] = cull(world.views[0], world.spheres().slice(100 * i, 100), {&visible[100 * i], 100}, options);
  };
  Threads()(30, {[](const void* work, std::size_t i) { (*static_cast<decltype(&slice)>(work))(i); }, &slice});
  for (std::size_t i = 0; i < 30; ++i)
    joined.insert(joined.end(), &visible[100 * i], &visible[100 * i] + results[i].count);
  EXPECT_EQ(words_of(joined, {Error::none, joined.size()}), listed(world, world.spheres(), options));
}

VANTAGE_ON_EVERY_BACKEND(Parallel);

TEST(Backends, MayChangeWhileOtherThreadsCull) {
  const Backend before = backend();
  const std::vector<Vec3> centers(500, {0, 0, -10});
  std::atomic<bool> done = false;
  std::thread switcher([&] {
    for (std::size_t i = 0; !done; ++i) {
      EXPECT_TRUE(use_backend(backends()[i % backends().size()]));
      std::this_thread::yield();
    }
  });
  Words visible(500);
  for (int round = 0; round < 500; ++round) {
    const Frustum frustum = Frustum::look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {1, 1, 1, 99});
    EXPECT_EQ(cull(frustum, Spheres{centers, 1}, visible, {.exact = true}).count, 500U);
  }
  done = true;
  switcher.join();
  EXPECT_TRUE(use_backend(before));
}

}  // namespace
}  // namespace vantage::test
