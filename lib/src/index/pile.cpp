// The sort halves the objects again and again across their longest side, at ranks that fall on the tree's own borders.
// So siblings hardly overlap, and no distribution of objects can make it deep or lopsided.
#include "index/pile.hpp"

#include <cstring>
#include <numeric>

#include "index/cut.hpp"

namespace vantage {
namespace {

/// Room for `count` and a vector more. An odd number of cache lines keeps the lanes out of each other's cache sets.
std::size_t pitch_for(std::size_t count) { return (divide_up(count + max_width, 16) | 1) * 16; }

/// The highest border in the tree that lies between two leaves, and of those the nearest to the middle.
std::size_t border_between(std::size_t first, std::size_t end) {
  std::size_t unit = district_leaves;
  while (first / unit == (end - 1) / unit) unit /= fanout;
  return std::clamp((first + end + unit) / (2 * unit), first / unit + 1, (end - 1) / unit) * unit;
}

struct Sorter {
  const IndexKernels& steps;
  Tree& tree;

  VANTAGE_INLINE void write_leaf(const Columns& objects, std::size_t leaf, std::size_t count) const {
    const std::size_t lanes = lanes_of(tree.solid);
    std::uint32_t* ids = tree.ids + leaf * leaf_size;
    if (count < leaf_size) tree.clear_leaf(leaf);
    for (std::size_t l = 0; l < lanes; ++l)
      std::memcpy(tree.leaf(leaf) + l * leaf_size, objects.lane(l), count * sizeof(float));
    std::memcpy(ids, objects.lane(lanes), count * sizeof *ids);
    tree.mark_filled(leaf, static_cast<std::uint32_t>(low_bits(count)));
  }

  /// Fills the leaves first to end. The right part of each cut moves to `spare`, and the room it left is its own spare.
  void sort(const Columns& objects, const Columns& spare, std::size_t first, std::size_t end) const {
    while (end - first > 1) {
      const std::size_t border = border_between(first, end);
      const std::size_t count = (end - first) * leaf_size;
      const std::size_t left = (border - first) * leaf_size;
      // A partition writes below its right part. The spare has room for that, since at least a leaf stays left.
      static_assert(leaf_size >= max_width);
      const Columns right = spare.from(max_width);
      const Cut cut = find_cut(steps, objects, count, left);
      steps.partition(objects, lanes_of(tree.solid) + 1, count, cut, right.from(count - left));
      sort(right, objects.from(left), border, end);
      end = border;
    }
    if (end != first) write_leaf(objects, first, leaf_size);
  }
};

float quantile(std::span<float> values, std::size_t eighths) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(values.size() * eighths / 8);
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

}  // namespace

Pile::Pile(const Allocator& allocator, Solid solid, std::size_t capacity) : solid_(solid) {
  objects_.pitch = pitch_for(capacity);
  spare_.pitch = pitch_for(std::min(capacity, capacity / 2 + district_leaves * leaf_size));
  block_ = Block(allocator, (std::uint64_t{objects_.pitch} + spare_.pitch) * columns() * sizeof(float));
  if (!block_) return;
  objects_.first = block_.as<float>();
  spare_.first = objects_.lane(columns());
}

void Pile::append(const Tile& tile, std::size_t first_index) {
  const std::size_t lanes = lanes_of(solid_);
  for (std::size_t l = 0; l < lanes; ++l) std::copy_n(tile.lanes[l], tile.count, objects_.lane(l) + count_);
  auto* ids = reinterpret_cast<std::uint32_t*>(objects_.lane(lanes));
  std::iota(ids + count_, ids + count_ + tile.count, static_cast<std::uint32_t>(first_index));
  count_ += tile.count;
}

void Pile::append(const Tree& tree, std::size_t first) {
  const std::size_t lanes = lanes_of(solid_);
  for (std::size_t leaf = first; leaf < tree.leaves; ++leaf) {
    for (std::uint64_t bits = tree.filled[leaf]; bits != 0;) {
      const auto start = static_cast<std::size_t>(std::countr_zero(bits));
      const auto run = static_cast<std::size_t>(std::countr_one(bits >> start));
      for (std::size_t l = 0; l < lanes; ++l) {
        std::copy_n(tree.leaf(leaf) + l * leaf_size + start, run, objects_.lane(l) + count_);
      }
      std::memcpy(objects_.lane(lanes) + count_, tree.ids + leaf * leaf_size + start, run * sizeof *tree.ids);
      count_ += run;
      bits &= ~low_bits(start + run);
    }
  }
}

template <class Passes>
std::size_t Pile::bring_forward(std::size_t count, Passes passes) {
  // Nearly all pass, and a compiler vectorises this.
  const auto leaf_passes = [&](std::size_t first) {
    unsigned passed = 0;
    for (std::size_t i = first; i < first + leaf_size; ++i) passed += passes(i);
    return passed == leaf_size;
  };
  for (std::size_t i = 0; i < count;) {
    if (i % leaf_size == 0 && i + leaf_size <= count && leaf_passes(i)) {
      i += leaf_size;
      continue;
    }
    if (passes(i)) {
      ++i;
      continue;
    }
    --count;
    for (std::size_t l = 0; l < columns(); ++l) {
      auto* words = reinterpret_cast<std::uint32_t*>(objects_.lane(l));
      std::swap(words[i], words[count]);
    }
  }
  return count / leaf_size;
}

/// An object that is much larger than a leaf, or far from all others, would spoil the boxes of whatever leaf it joined.
std::size_t Pile::bring_ordinary_forward() {
  constexpr std::size_t most_samples = 128;
  float centers[3][most_samples];
  float sizes[most_samples];
  std::size_t samples = 0;
  for (std::size_t s = 0; s < std::min(most_samples, count_ / 4); ++s) {
    // Steps of the golden ratio fall in with no period that the caller's order may have.
    const Extent sample = extent(static_cast<std::size_t>((s * 0x9E3779B9 & 0xFFFFFFFF) * std::uint64_t{count_} >> 32));
    if (!sample.is_tame()) continue;
    for (std::size_t axis = 0; axis < 3; ++axis) centers[axis][samples] = sample.center[axis];
    sizes[samples++] = sample.size();
  }
  if (samples == 0) return 0;

  float middle[3];
  float breadth = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::span<float> values(centers[axis], samples);
    middle[axis] = quantile(values, 4);
    breadth = std::max(breadth, quantile(values, 7) - quantile(values, 1));
  }
  const float leaf_breadth = breadth / std::cbrt(static_cast<float>(divide_up(count_, leaf_size)));
  const float largest = std::min(std::max(4 * quantile({sizes, samples}, 4), 1.5F * leaf_breadth), max_tame_size);
  const float farthest = std::min(16 * breadth, max_tame_position);
  return bring_forward(count_, [&](std::size_t i) {
    const Extent object = extent(i);
    const auto apart = [&](std::size_t axis) { return std::abs(object.center[axis] - middle[axis]); };
    const bool is_small = object.size() <= largest, is_close = apart(0) + apart(1) + apart(2) <= farthest;
    return is_small && is_close;
  });
}

void Pile::pour(const IndexKernels& steps, Tree& tree) {
  const std::size_t first = tree.leaves;
  for (std::size_t i = 0; i < count_; i += leaf_size) tree.open_leaf();
  const Sorter sorter{steps, tree};
  std::size_t next = first;
  const auto sort_front = [&](std::size_t leaves) {
    sorter.sort(objects_, spare_, next, next + leaves);
    next += leaves;
    objects_ = objects_.from(leaves * leaf_size);
    count_ -= leaves * leaf_size;
  };
  sort_front(bring_ordinary_forward());
  sort_front(bring_forward(count_, [&](std::size_t i) { return extent(i).is_tame(); }));
  for (std::size_t i = 0; i < count_; i += leaf_size) {
    sorter.write_leaf(objects_.from(i), next++, std::min(leaf_size, count_ - i));
  }
  // Read as soon as it was written, each leaf would wait for its stores.
  for (std::size_t leaf = first; leaf < next; ++leaf) steps.fit_leaf(tree, leaf);
  tree.fit_above(first);
  tree.note_girths(first);
}

}  // namespace vantage
