// Runs a test over many bounds, and stores a bit for each. A Load is a function that gives the bounds from i on.
// It may declare `any_order` if it gives them as load_unordered_fours does, `transposes` if it does or may, and
// `joined` if it does so from one piece, with no branch.
#pragma once

#include <utility>

#include "kernels/bits.hpp"
#include "kernels/volume_test.hpp"
#include "simd/fours.hpp"

namespace vantage::VANTAGE_ISA {

/// From a bit for each lane to a bit for each bound.
template <class Load>
VANTAGE_INLINE unsigned bits_in_order(unsigned lanes) {
  if constexpr (requires { requires Load::any_order; }) return bits_of_unordered_fours(lanes);
  return lanes;
}

inline constexpr std::size_t block_words = 64;

/// Bit i is bound i of a run, once undo_overlap has moved the last group. The bits after those are unspecified.
struct Found {
  std::uint64_t outside[block_words], inside[block_words];
};

enum class Finding { outside, inside_too };

struct GroupBits {
  unsigned outside, inside, doubtful;
};

/// Calls use(0), use(Step) and so on, short of End. Unrolling pays for a test as short as a sphere's, and only enlarges
/// a box's.
template <bool Unrolled, std::size_t End, std::size_t Step, class Use>
VANTAGE_INLINE void for_each_step(Use use) {
  if constexpr (Unrolled) {
    VANTAGE_UNROLL
    for (std::size_t i = 0; i < End; i += Step) use(i);
  } else {
    for (std::size_t i = 0; i < End; i += Step) use(i);
  }
}

/// The bits of the group from bound `first`, where bits_at(i) gives those of the vector from i.
template <bool Unrolled = false, class BitsAt>
VANTAGE_INLINE GroupBits group_bits(std::size_t first, BitsAt bits_at) {
  GroupBits group{0, 0, 0};
  for_each_step<Unrolled, group_size, width>([&](std::size_t i) {
    const GroupBits part = bits_at(first + i);
    group = {group.outside | part.outside << i, group.inside | part.inside << i, group.doubtful | part.doubtful};
  });
  return group;
}

template <class Test, class Load>
inline constexpr bool can_glance = requires(const Test& test, const Load& load) { test.glance(load(0)); };

/// For a run of at most a block. At least a group lies before `readable`, and the last ends there if it would pass it.
///
/// These loops only store bits. Anything more that waits for them fills the scheduler and halves their speed. So the
/// groups that a glance leaves in doubt are only noted, and judged afterwards, with no branch to mispredict.
template <class Test, Finding Wanted, class Against, class Load>
VANTAGE_FLATTEN VANTAGE_NOINLINE void find(const Against& against, const Load& given_load, Run run,
                                           std::size_t readable, Found& found) {
  Test test(against);
  Load load = given_load;
  constexpr bool loads_ahead = has_spare_registers && requires { requires Load::joined; };
  // With that many lanes a quarter of the groups are in doubt, and transposing them again undoes the gain.
  constexpr bool glances = can_glance<Test, Load> && !(has_spare_registers && requires { requires Load::transposes; });
  const auto judged = [&](const auto& solids) {
    const Judgement is = test.judge(solids);
    return GroupBits{bits_in_order<Load>(bits_of(is.outside)), bits_in_order<Load>(bits_of(is.inside)), 0};
  };
  const auto at_first = [&](const auto& solids) {
    if constexpr (glances) {
      const auto [is, center_excess] = test.glance(solids);
      const unsigned unsure = all_lanes ^ (Wanted == Finding::outside ? sign_bits(center_excess) : bits_of(is.inside));
      return GroupBits{bits_in_order<Load>(bits_of(is.outside)), bits_in_order<Load>(bits_of(is.inside)),
                       unsure & ~bits_of(is.outside)};
    } else {
      return judged(solids);
    }
  };

  std::uint8_t doubts[64 * block_words / group_size + 8];
  const auto put = [&](std::size_t group, const GroupBits& bits) {
    put_group(found.outside, group, bits.outside);
    if constexpr (Wanted == Finding::inside_too) put_group(found.inside, group, bits.inside);
  };
  std::size_t group = 0;
  const auto put_next = [&](const GroupBits& bits) {
    if constexpr (glances) doubts[group] = bits.doubtful != 0;
    put(group++, bits);
  };
  const std::size_t end = run.first + whole_groups(run.count);
  const auto start_of = [last = readable - group_size](std::size_t i) { return i < last ? i : last; };
  if constexpr (loads_ahead) {
    // Loading a step ahead keeps the test from waiting in the scheduler.
    auto next = load(start_of(run.first));
    for (std::size_t i = run.first; i != end; i += group_size)
      put_next(at_first(std::exchange(next, load(start_of(i + group_size)))));
  } else {
    // The inner loop runs again for the last group, which spares it a clamp and the code a second copy.
    for (std::size_t i = start_of(run.first), stop = end <= readable ? end : end - group_size;;
         i = readable - group_size) {
      do {
        put_next(group_bits<!glances>(i, [&](std::size_t j) { return at_first(load(j)); }));
      } while ((i += group_size) < stop);
      if (run.first + group * group_size == end) break;
    }
  }
  if constexpr (glances) {
    std::memset(doubts + group, 0, 8);
    // A tile's last vector may never have been written, and no branch should depend on it.
    if (width < group_size && run.count % group_size != 0) doubts[group - 1] = 1;
  }
  for (std::size_t base = 0; glances && base < group; base += 64) {
    for (std::uint64_t left = word_of_flags(doubts + base, group - base); left != 0; left &= left - 1) {
      const std::size_t again = base + static_cast<std::size_t>(std::countr_zero(left));
      put(again, group_bits(start_of(run.first + again * group_size), [&](std::size_t j) { return judged(load(j)); }));
    }
  }
}

/// The same by the test for a volume's shape.
template <template <class> class Test, Finding Wanted = Finding::outside, class Load>
VANTAGE_INLINE void find_by_shape(const Placed& placed, const Load& load, Run run, std::size_t readable, Found& found) {
  with_shape(placed.volume->shape,
             [&]<class ShapeType>() { find<Test<ShapeType>, Wanted>(placed, load, run, readable, found); });
}

}  // namespace vantage::VANTAGE_ISA
