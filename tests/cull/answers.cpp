#include "cull/answers.hpp"

#include <cstring>

#include "support/guarded.hpp"

namespace vantage::test {
namespace {

template <class T>
std::span<T> soiled_room(std::size_t count) {
  static const Guarded memory(1 << 17);
  const std::span<T> room = memory.at<T>(Edge::end, count);
  std::memset(room.data(), 0xA5, room.size_bytes());
  return room;
}

/// Unused bits show as extra characters if they are set.
std::string text_of(std::span<const std::uint64_t> words, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < 64 * words.size(); ++i) {
    const bool set = (words[i / 64] >> i % 64 & 1) != 0;
    if (set || i < count) text += set ? '1' : '0';
  }
  return text;
}

}  // namespace

List ones(const std::string& answers, std::size_t first) {
  List list;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (answers[i] == '1') list.push_back(static_cast<std::uint32_t>(first + i));
  }
  return list;
}

List indices(const Frustum& frustum, const Bounds& bounds, const CullOptions& options) {
  const std::span<std::uint32_t> visible = soiled_room<std::uint32_t>(bounds.size());
  const Result seen = cull(frustum, bounds, visible, options);
  EXPECT_TRUE(seen) << seen.message;
  return {visible.data(), visible.data() + seen.count};
}

std::string answers(const Frustum& frustum, const Bounds& bounds, const CullOptions& options) {
  const std::size_t n = bounds.size();
  const std::size_t words = (n + 63) / 64;
  const List listed = indices(frustum, bounds, options);
  const auto counts = [&](const char* form, const Result& result, std::size_t views = 1) {
    EXPECT_TRUE(result && result.count == views * listed.size())
        << form << " counts " << result.count << " where cull counts " << listed.size() << ". " << result.message;
  };

  const std::span<std::uint64_t> bits = soiled_room<std::uint64_t>(words);
  counts("cull_bits", cull_bits(frustum, bounds, bits, options));
  std::string text = text_of(bits, n);
  if ((bounds.parts().steps & detail::BoundsStep::subset) == 0) {
    EXPECT_EQ(listed, ones(text, bounds.parts().place.first + options.first_index));
  }

  const Frustum views[] = {frustum, Frustum::nothing(), frustum};
  const std::span<std::uint64_t> matrix = soiled_room<std::uint64_t>(3 * words);
  counts("cull_many", cull_many(views, bounds, matrix, options), 2);
  EXPECT_EQ(text_of(matrix.first(words), n) + text_of(matrix.subspan(words, words), n) + text_of(matrix.last(words), n),
            text + std::string(n, '0') + text);

  // Two views may read the bounds where they lie, when three would stage them.
  const Frustum pair[] = {frustum, frustum};
  counts("cull_many of two", cull_many(pair, bounds, matrix, options), 2);
  EXPECT_EQ(text_of(matrix.first(words), n) + text_of(matrix.subspan(words, words), n), text + text);

  const std::span<std::uint32_t> tallies = soiled_room<std::uint32_t>(3);
  counts("count_visible", count_visible(views, bounds, tallies, options), 2);
  EXPECT_TRUE(tallies[0] == listed.size() && tallies[1] == 0 && tallies[2] == listed.size());

  const std::span<std::uint32_t> masks = soiled_room<std::uint32_t>(n);
  counts("cull_views", cull_views(views, bounds, masks, options));
  std::string from_masks;
  for (const std::uint32_t mask : masks) from_masks += mask == 5 ? '1' : mask == 0 ? '0' : '?';
  EXPECT_EQ(from_masks, text);

  const std::span<Containment> states = soiled_room<Containment>(n);
  counts("classify", classify(frustum, bounds, states, options));
  std::string from_states;
  for (const Containment state : states) from_states += "011?"[std::min(static_cast<int>(state), 3)];
  EXPECT_EQ(from_states, text);
  return text;
}

bool keeps(const Frustum& frustum, Vec3 center, float radius) {
  // Enough copies to fill the widest vector and leave a tail.
  const std::string text = answers(frustum, Spheres{strided<Vec3>(&center, 19, 0), radius});
  EXPECT_EQ(text, std::string(19, text[0]));
  return text[0] == '1';
}

void CloseCall::aim(Maker maker, Recipe recipe, std::size_t count) {
  Random random(static_cast<std::uint32_t>(count));
  const Camera camera =
      random_camera(maker, {.farthest_eye = 100, .translated = recipe.position != Position::none}, random);
  frustum = camera.frustum();
  aimed.aim(camera, recipe, count, recipe.transform == Transform::none ? 4e-6 : 1e-4);
}

}  // namespace vantage::test
