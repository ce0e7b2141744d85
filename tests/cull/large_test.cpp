// More bounds than the caches hold, which are read ahead. Each array ends at a guard page.
#include <cstring>

#include "cull/answers.hpp"
#include "support/guarded.hpp"

namespace vantage::test {
namespace {

using LargeCull = BackendTest;

/// Prime, so that a block that goes astray cannot land on equal bounds.
constexpr std::size_t period = 131;
/// Odd, and past the 2^19 from which bounds count as uncached.
constexpr std::size_t crowd_size = 4003 * period;

/// The same few boxes over and over, with an array for each component. A sphere is a box's first four floats, and
/// has a copy in a struct. The centres are also packed.
class LargeCrowd {
 public:
  LargeCrowd() {
    Random random(1);
    for (std::size_t c = 0; c < 6; ++c) {
      lanes_[c] = memory_[c].at<float>(Edge::end, crowd_size);
      for (float& value : lanes_[c].first(period)) value = c < 3 ? random.between(-50, 50) : random.between(0, 20);
      for (std::size_t i = period; i < crowd_size; i += period)
        std::memcpy(&lanes_[c][i], lanes_[c].data(), 4 * period);
    }
    structs_ = struct_memory_.at<float>(Edge::end, 5 * crowd_size - 1);
    for (std::size_t i = 0; i < 4 * crowd_size; ++i) structs_[i / 4 * 5 + i % 4] = lanes_[i % 4][i / 4];
    triples_ = triple_memory_.at<float>(Edge::end, 3 * crowd_size);
    for (std::size_t i = 0; i < 3 * crowd_size; ++i) triples_[i] = lanes_[i % 3][i / 3];
  }

  std::array<Bounds, 6> each_kind() const {
    const In<Vec3> centers = soa(lanes_[0], lanes_[1], lanes_[2]), sizes = soa(lanes_[3], lanes_[4], lanes_[5]);
    const In<Vec3> members = strided<Vec3>(&structs_[0], crowd_size, 20);
    const In<Vec3> packed = strided<Vec3>(&triples_[0], crowd_size, 12);
    return {Spheres{centers, lanes_[3]},
            CenteredBoxes{centers, sizes},
            Spheres{members, strided<float>(&structs_[3], crowd_size, 20)},
            Spheres{members, lanes_[3]},
            Spheres{packed, lanes_[3]},
            CenteredBoxes{packed, sizes}};
  }

 private:
  static constexpr std::size_t size = 4 * crowd_size;
  Guarded memory_[6] = {Guarded(size), Guarded(size), Guarded(size), Guarded(size), Guarded(size), Guarded(size)};
  Guarded struct_memory_{5 * size}, triple_memory_{3 * size};
  std::span<float> lanes_[6], structs_, triples_;
};

const LargeCrowd& crowd() {
  static const LargeCrowd one;
  return one;
}

TEST_P(LargeCull, GivesTheAnswersOfASmallOne) {
  if (GetParam() == Backend::scalar) GTEST_SKIP() << "It has one loop for every count";
  List visible(crowd_size);
  for (const Bounds& bounds : crowd().each_kind()) {
    for (const CullOptions& options : {CullOptions{}, CullOptions{.filter = {.max_distance = 30}}}) {
      const List few = indices(camera_at(), bounds.slice(0, period), options);
      ASSERT_TRUE(!few.empty() && few.size() < period);
      ASSERT_EQ(cull(camera_at(), bounds, visible, options).count, crowd_size / period * few.size());
      const std::uint32_t* next = visible.data();
      for (std::size_t first = 0; first < crowd_size; first += period) {
        for (const std::uint32_t i : few) ASSERT_EQ(*next++, first + i);
      }
    }
  }
}

TEST_P(LargeCull, FindsListedBoundsAndKeepsStrays) {
  Random random(2);
  List list{0, crowd_size - 1, crowd_size, 0xFFFFFFFF};
  while (list.size() < 1100) list.push_back(random.below(crowd_size));
  const std::vector<Mat4> matrices(list.size(), scaling({1, 2, 1}));
  for (const Bounds& bounds : crowd().each_kind()) {
    const Bounds moved = transformed(bounds, matrices[0]);
    const auto picked_from = [&](const Bounds& all) {
      const std::string few = answers(camera_at(), all.slice(0, period));
      std::string picked;
      for (const std::uint32_t i : list) picked += i < crowd_size ? few[i % period] : '1';
      return picked;
    };
    EXPECT_EQ(answers(camera_at(), subset(bounds, list)), picked_from(bounds));
    EXPECT_EQ(answers(camera_at(), subset(bounds, list).slice(4, 1090)), picked_from(bounds).substr(4, 1090));
    EXPECT_EQ(answers(camera_at(), subset(moved, list)), picked_from(moved));
    EXPECT_EQ(answers(camera_at(), transformed(indexed(bounds, list), matrices)), picked_from(moved));
  }
}

VANTAGE_ON_EVERY_BACKEND(LargeCull);

}  // namespace
}  // namespace vantage::test
