// An index stays right, small and quick through any changes, and through failures.
#include <algorithm>
#include <cfenv>
#include <cmath>
#include <map>

#include "api/placement.hpp"
#include "index/model.hpp"
#include "index/scene.hpp"
#include "index/sieve.hpp"
#include "reference/index_steps.hpp"

namespace vantage::test {
namespace {

using IndexChange = BackendTest;

/// Checks every block that comes back, fills new ones with rubbish, and fails when told to.
struct Heap {
  std::map<void*, std::size_t> blocks;
  std::size_t held = 0, calls = 0;
  std::size_t fails_from = SIZE_MAX;

  ~Heap() { EXPECT_TRUE(blocks.empty()); }

  Allocator allocator() {
    return {[](void* context, std::size_t size, std::size_t alignment) -> void* {
              Heap& heap = *static_cast<Heap*>(context);
              if (heap.calls++ >= heap.fails_from) return nullptr;
              void* block = ::operator new(size, std::align_val_t{alignment});
              std::memset(block, 0xFF, size);
              heap.held += heap.blocks[block] = size;
              return block;
            },
            [](void* context, void* block, std::size_t size, std::size_t alignment) {
              Heap& heap = *static_cast<Heap*>(context);
              EXPECT_EQ(heap.blocks.at(block), size);
              heap.blocks.erase(block);
              heap.held -= size;
              ::operator delete(block, std::align_val_t{alignment});
            },
            this};
  }
};

Object nudged(const Object& object, Random& random, float step) {
  const Vec3 by = random.point(step);
  const auto bounce = [](float x) { return std::abs(x) > reach ? std::copysign(2 * reach, x) - x : x; };
  return {{bounce(object.center.x + by.x), bounce(object.center.y + by.y), bounce(object.center.z + by.z)},
          object.half};
}

/// Makes one random change to the index, and to the model if that succeeds.
Result change(SceneIndex& index, Model& model, Random& random) {
  const std::size_t limit = model.objects.size();
  const std::size_t count = random.below(std::size_t{2} << random.below(10));
  const std::uint32_t action = limit == 0 ? 0 : random.below(12);
  const float step = std::exp2(random.between(-3, 6));
  Model next = model;
  next.removed.resize(limit);
  Model batch{model.kind, {}};
  Indices indices(action == 0 || action == 1 ? 0 : count);
  for (std::uint32_t& i : indices) i = random.below(limit);
  const auto moved = [&](const Object& object) {
    const std::uint32_t dice = random.below(50);
    return dice == 0  ? odd_object(random)
           : dice < 5 ? small_object(random, random.point(reach))
                      : nudged(object, random, step);
  };

  Result result;
  if (action <= 1) {
    batch = even_scene(model.kind, count, random);
    next.objects.insert(next.objects.end(), batch.objects.begin(), batch.objects.end());
    result = index.add(batch.bounds());
  } else if (action <= 5) {
    std::size_t present = 0;
    for (const std::uint32_t i : indices) {
      present += next.has(i);
      next.removed[i] = true;
    }
    result = index.remove(indices);
    EXPECT_EQ(result.count, present);
  } else if (action <= 9) {
    for (const std::uint32_t i : indices) {
      batch.objects.push_back(next.objects[i] = moved(next.objects[i]));
      next.removed[i] = false;
    }
    result = index.update(indices, batch.bounds());
  } else if (action == 10 || random.below(3) != 0) {
    for (Object& object : next.objects) object = nudged(object, random, step);
    result = index.refit(next.bounds());
  } else {
    next = even_scene(all_kinds[random.below(3)], 8 * count, random);
    result = index.build(next.bounds());
  }
  if (result) model = std::move(next);
  return result;
}

void expect_same_objects(const SceneIndex& index, const Model& model, const Frustum& view) {
  const Frustum everything = Frustum::from_planes({});
  const Indices all = model.visible(everything);
  ASSERT_EQ(index.index_limit(), model.objects.size());
  ASSERT_EQ(index.size(), all.size());
  ASSERT_EQ(found(everything, index), all);
  ASSERT_EQ(found(view, index), model.visible(view));
}

TEST_P(IndexChange, FollowsAModel) {
  Random random(11);
  for (const std::size_t count : {0U, 300U, 8000U}) {
    Heap heap;
    SceneIndex index(heap.allocator());
    Model model = even_scene(all_kinds[(count + 1) / 3 % 3], count, random);
    ASSERT_TRUE(index.build(model.bounds()));
    for (std::size_t step = 0; step < 120; ++step) {
      ASSERT_TRUE(change(index, model, random));
      const std::size_t calls = heap.calls;
      ASSERT_NO_FATAL_FAILURE(expect_same_objects(index, model, some_view(random, step))) << count << ", step " << step;
      ASSERT_EQ(heap.calls, calls);
      ASSERT_EQ(index.memory(), heap.held);
      const std::uint32_t i = random.below(model.objects.size() + 1);
      ASSERT_EQ(index.contains(i), i < model.objects.size() && model.has(i));
    }
  }
}

#ifdef FE_INVALID
TEST_P(IndexChange, ARefitLeavesNoTraceOfOldBounds) {
  std::vector<Vec4> spheres(1000, Vec4{1, 2, -30, HUGE_VALF});
  SceneIndex index;
  ASSERT_TRUE(index.build(packed_spheres(spheres)));
  ASSERT_TRUE(index.remove(5));
  Random random(19);
  for (Vec4& sphere : spheres) sphere = {random.between(-90.0F, 90.0F), 2, -30, 1};
  const Frustum view = Frustum::look_to({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {1, 1, 1, 100});
  Indices visible(spheres.size());
  std::feclearexcept(FE_INVALID);
  ASSERT_TRUE(index.refit(packed_spheres(spheres)));
  EXPECT_GT(cull_unordered(view, index, visible).count, 100U);
  EXPECT_EQ(std::fetestexcept(FE_INVALID), 0);
}
#endif

TEST(IndexMemory, AFailedAllocationChangesNothing) {
  Random random(12);
  Heap heap;
  SceneIndex index(heap.allocator());
  Model model{Kind::spheres, {}};
  std::size_t failures = 0;
  for (std::size_t step = 0; step < 600; ++step) {
    const Frustum view = some_camera(random);
    const Indices before = listed(view, index);
    const std::size_t held = heap.held;
    heap.fails_from = heap.calls + random.below(5) * random.below(2);
    if (const Result result = change(index, model, random); !result) {
      ++failures;
      ASSERT_EQ(result.error, Error::out_of_memory);
      ASSERT_EQ(listed(view, index), before);
      ASSERT_EQ(heap.held, held);
    }
    ASSERT_NO_FATAL_FAILURE(expect_same_objects(index, model, view)) << "step " << step;
  }
  EXPECT_GT(failures, 20U);
}

TEST(IndexMemory, StaysWithinHalfAsMuchAgainAsTheObjects) {
  Random random(13);
  for (const auto& [kind, bytes] : {std::pair{Kind::spheres, 20U}, std::pair{Kind::boxes, 28U}}) {
    const Model model = even_scene(kind, 20000, random);
    SceneIndex index;
    ASSERT_TRUE(index.build(model.bounds().slice(0, 3000)));
    while (index.size() < model.objects.size()) {
      EXPECT_LE(index.memory(), index.size() * bytes * 3 / 2) << index.size();
      ASSERT_TRUE(index.add(model.bounds().slice(index.size(), 100)));
    }
  }
}

TEST(IndexMemory, MovesWithItsAllocator) {
  Random random(14);
  const Model model = even_scene(Kind::spheres, 100, random);
  Heap first_heap, second_heap;
  SceneIndex first(first_heap.allocator()), second(second_heap.allocator());
  ASSERT_TRUE(first.build(model.bounds()));
  ASSERT_TRUE(second.build(model.bounds().slice(0, 10)));
  second = std::move(first);
  EXPECT_EQ(second_heap.held, 0U);
  SceneIndex third(std::move(second));
  expect_same_objects(third, model, some_camera(random));
  ASSERT_TRUE(third.build(model.bounds()));
  EXPECT_EQ(third.memory(), first_heap.held);
  third.clear();
  EXPECT_EQ(first_heap.held + third.index_limit(), 0U);
}

/// The leaves whose objects some cameras have to test, which is what a poor tree costs.
std::size_t work_of(const SceneIndex& index) {
  const Tree& tree = detail::Scene::of(index)->tree();
  Random random(15);
  std::size_t leaves = 0;
  for (int camera = 0; camera < 12; ++camera) {
    const Frustum view = some_camera(random);
    Sieve sieve;
    Placed placed;
    place(placed, volume_of(view), {});
    set_planes(sieve, placed);
    for (std::size_t district = 0; district < tree.districts(); ++district) {
      LeafList inside, crossing;
      reference::find_leaves(sieve, tree, district, inside, crossing);
      leaves += crossing.count;
    }
  }
  return leaves;
}

std::size_t work_when_built(const Model& model) {
  SceneIndex index;
  EXPECT_TRUE(index.build(model.bounds()));
  return work_of(index);
}

TEST(IndexWork, OddObjectsDoNotSpoilTheRest) {
  Random random(16);
  Model model = even_scene(Kind::spheres, 40000, random);
  const std::size_t plain = work_when_built(model);
  EXPECT_LT(plain, 12 * 40000 / leaf_size / 5);
  for (std::size_t i = 0; i < 200; ++i) {
    model.objects[random.below(40000)] = odd_object(random);
    model.objects[random.below(40000)] = small_object(random, random.point(1e6F));
  }
  EXPECT_LT(work_when_built(model), plain * 5 / 4);
  for (std::size_t i = 0; i < 30000; ++i) model.objects[i] = Object({1, 2, 3}, {0, 0, 0});
  EXPECT_LT(work_when_built(model), plain);
}

TEST(IndexWork, DoesNotGrowWithoutLimit) {
  Random random(17);
  const Model start = even_scene(Kind::spheres, 20000, random);
  const std::size_t fresh = work_when_built(start);
  for (const auto& [step, by_refit] : {std::pair{8.0F, true}, std::pair{8.0F, false}, std::pair{reach, false}}) {
    Model model = start;
    SceneIndex index;
    ASSERT_TRUE(index.build(model.bounds()));
    for (std::uint32_t frame = 0; frame < 120; ++frame) {
      Indices moved(1000);
      for (std::uint32_t i = 0, first = frame % 20 * 1000; i < 1000; ++i) {
        moved[i] = first + i;
        model.objects[first + i] = nudged(model.objects[first + i], random, step);
      }
      ASSERT_TRUE(by_refit ? index.refit(model.bounds()) : index.update(moved, model.bounds().slice(moved[0], 1000)));
      if (frame % 7 != 0) continue;
      ASSERT_LT(work_of(index), 2 * fresh) << "steps of " << step << ", frame " << frame;
    }
  }
}

TEST(IndexWork, RecoversFromPlaceholders) {
  Random random(18);
  const Model model = even_scene(Kind::spheres, 20000, random);
  Indices all(model.objects.size());
  for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = i;
  for (const float radius : {0.0F, 1e9F, NAN}) {
    SceneIndex index;
    ASSERT_TRUE(index.build(Model{Kind::spheres, {all.size(), Object({}, {radius, 0, 0})}}.bounds()));
    ASSERT_TRUE(index.update(all, model.bounds()));
    EXPECT_LT(work_of(index), work_when_built(model) * 3 / 2) << radius;
  }
}

void expect_error(const Result& result, Error error, const std::string& argument) {
  EXPECT_EQ(result.error, error) << result.message;
  EXPECT_EQ(std::string(result.message).substr(0, argument.size() + 1), argument + ":");
}

TEST(IndexErrors, NameTheirCauseAndChangeNothing) {
  Random random(19);
  const Model model = even_scene(Kind::spheres, 100, random);
  const Model boxes = even_scene(Kind::boxes, 100, random);
  const Bounds two = model.bounds().slice(0, 2);
  const Indices beyond = {0, 100};
  const std::vector<DVec3> positions(100);
  SceneIndex index;
  expect_error(index.remove(0U), Error::bad_argument, "indices");
  ASSERT_TRUE(index.build(model.bounds()));

  expect_error(index.build(transformed(boxes.bounds(), Mat4{})), Error::unsupported, "bounds");
  expect_error(index.build(subset(model.bounds(), beyond)), Error::unsupported, "bounds");
  expect_error(index.build(positioned(model.bounds(), positions)), Error::unsupported, "position");
  expect_error(index.build(Spheres{strided<Vec3>(nullptr, 5, 12), 1.0F}), Error::null_pointer, "center");
  expect_error(index.build(Spheres{strided<Vec3>(positions.data(), 0x80000001, 0), 1.0F}), Error::too_many, "bounds");
  expect_error(index.add(boxes.bounds()), Error::bad_argument, "bounds");
  expect_error(index.add(positioned(two, DVec3{1, 0, 0})), Error::bad_argument, "position");
  expect_error(index.update(beyond, two), Error::bad_argument, "indices");
  expect_error(index.update(beyond, model.bounds()), Error::count_mismatch, "indices");
  expect_error(index.remove(beyond), Error::bad_argument, "indices");
  expect_error(index.remove(0xFFFFFFFF), Error::bad_argument, "indices");
  expect_error(index.refit(two), Error::count_mismatch, "bounds");
  Allocator half = Heap().allocator();
  half.deallocate = nullptr;
  expect_error(SceneIndex(half).build(two), Error::bad_argument, "allocator");

  const std::vector<Frustum> views(33, some_camera(random));
  const auto pair = std::span(views).first(2);
  Indices out(250, 7), counts(2, 7);
  std::vector<std::uint64_t> bits(2, 7);
  const std::span<std::uint32_t> room(out);
  const std::span<std::uint32_t> sharing[] = {room.subspan(99), room}, too_short[] = {room.first(99), {}};
  expect_error(cull_unordered(Frustum(), index, out), Error::bad_frustum, "frustum");
  expect_error(cull_unordered(views[0], index, room.first(99)), Error::short_output, "visible");
  expect_error(cull_unordered(views[0], index, out, {.layers = room.first(100)}), Error::overlap, "visible");
  expect_error(cull_unordered(views[0], index, out, {.layers = beyond}), Error::count_mismatch, "layers");
  expect_error(cull_unordered(views[0], index, out, {.first_index = 0xFFFFFFF0}), Error::too_many, "first_index");
  expect_error(cull_unordered(pair, index, sharing, counts), Error::overlap, "lists");
  expect_error(cull_unordered(pair, index, too_short, counts), Error::short_output, "lists");
  expect_error(cull_unordered(views, index, sharing, out), Error::count_mismatch, "lists");
  expect_error(cull_bits(views[0], index, bits, {.filter = {.candidates = bits}}), Error::overlap, "bits");
  expect_error(cull_many(pair, index, bits), Error::short_output, "bit_matrix");
  expect_error(cull_views(views, index, out), Error::too_many, "frusta");
  expect_error(count_visible(views, index, counts), Error::short_output, "counts");
  EXPECT_EQ(out, Indices(250, 7));
  EXPECT_EQ(counts, Indices(2, 7));
  expect_same_objects(index, model, views[0]);
}

VANTAGE_ON_EVERY_BACKEND(IndexChange);

}  // namespace
}  // namespace vantage::test
