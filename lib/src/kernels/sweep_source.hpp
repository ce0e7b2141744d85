// The frustum test over bounds as the caller holds them.
#pragma once

#include "kernels/limits.hpp"
#include "kernels/list.hpp"
#include "kernels/source.hpp"
#include "kernels/sweep.hpp"

namespace vantage::VANTAGE_ISA {

/// Fewer bounds than a group holds. A pyramid tests each in every lane, and other shapes a padded copy.
template <template <class> class Test, std::size_t K>
VANTAGE_FLATTEN VANTAGE_NOINLINE std::size_t sweep_few(const Placed& placed, const Source& source, std::size_t first,
                                                       const Sweep& job) {
  const auto component = [&](std::size_t i, std::size_t c) {
    const Stream& stream = c < 3 ? source.first : source.second;
    const std::byte* from = stream.form == Form::split ? stream.at[c % 3] : stream.at[0] + c % 3 * 4;
    return read<float>(from + (first + i) * stream.stride);
  };
  if (!is_pyramid(placed.volume->shape)) {
    float copy[K][group_size] = {};
    for (std::size_t c = 0; c < K; ++c) {
      for (std::size_t i = 0; i < job.count; ++i) copy[c][i] = component(i, c);
    }
    return sweep_in_blocks<Test>(placed, Lanes<K>(copy, source.kind), group_size, job);
  }
  const Test<Pyramid> test(placed);
  std::uint64_t word = job.candidates != nullptr ? *job.candidates : low_bits(job.count);
  std::size_t seen = 0;
  for (std::size_t i = 0; i < job.count; ++i) {
    Pack<K> parts;
    VANTAGE_UNROLL
    for (std::size_t c = 0; c < K; ++c) parts.c[c] = component(i, c);
    word &= ~(std::uint64_t{bits_of(test.judge(solids_of(source.kind, parts)).outside) & 1} << i);
    if (job.indices != nullptr) job.indices[seen] = job.first_index + static_cast<std::uint32_t>(i);
    seen += word >> i & 1;
  }
  if (job.indices == nullptr) *job.words = word;
  return seen;
}

/// Other tests than a plain pyramid's gain too little by it with four lanes to be worth a copy.
inline constexpr bool lists_other_tests = width > 4;

template <template <class> class Test, class Load>
VANTAGE_INLINE std::size_t sweep_plainly(const Placed& placed, const Load& load, const Sweep& job) {
  constexpr bool joined_balls = gives_balls<Load> && requires { requires Load::joined; };
  const auto list = [&]<class ShapeType>() { return test_and_list<Test<ShapeType>>(placed, load, job); };
  if (lists_in_loop<Test<Pyramid>, Load>(job)) {
    if (is_pyramid(placed.volume->shape)) return list.template operator()<Pyramid>();
    if constexpr (lists_other_tests && joined_balls) return with_shape(placed.volume->shape, list);
  }
  return sweep_in_blocks<Test>(placed, load, job.count, job);
}

template <class Test, std::size_t K>
VANTAGE_NOINLINE std::size_t sweep_listed(const Placed& placed, const Source& source, const Sweep& job) {
  return sweep_by<Test>(placed, Listed<K>(source, job), job.count, job);
}

template <class Load>
VANTAGE_INLINE std::size_t sweep_limited(const Limited& both, const Load& load, const Sweep& job) {
  if constexpr (gives_balls<Load>) {
    if constexpr (lists_other_tests) {
      if (lists_in_loop<LimitedBallTest, Load>(job)) return test_and_list<LimitedBallTest>(both, load, job);
    }
    return sweep_by<LimitedBallTest>(both, load, job.count, job);
  } else if constexpr (has_structures<6>) {
    return sweep_by<LimitedBlockTest>(both, load, job.count, job);
  } else {
    // This loop is large, and without permutes a copy for packed boxes would gain only a tenth.
    return sweep_by<LimitedBlockTest>(both, for_any_stride(load), job.count, job);
  }
}

/// A sweep with limits or `crossing`, which can_sweep_source has allowed.
VANTAGE_NOINLINE inline std::size_t sweep_with_more(const Placed& placed, const Source& source, std::size_t first,
                                                    const Sweep& job) {
  return with_regular_loader(source, first, [&]<class Load>(const Load& load) {
    if (job.limits != nullptr) return sweep_limited({placed, *job.limits}, load, job);
    using Test = std::conditional_t<gives_balls<Load>, BallTest<Pyramid>, BlockTest<Pyramid>>;
    return sweep_by<Test, Finding::inside_too>(placed, load, job.count, job);
  });
}

VANTAGE_NOINLINE inline std::size_t sweep_plain_groups(const Placed& placed, const Source& source, std::size_t first,
                                                       const Sweep& job) {
  return with_loader(source, first, [&]<class Load>(const Load& load) {
    if constexpr (gives_balls<Load>) {
      return sweep_plainly<BallTest>(placed, load, job);
    } else {
      return sweep_plainly<BlockTest>(placed, load, job);
    }
  });
}

/// From this many, aligned loads save more than a second sweep costs.
inline constexpr std::size_t many_spheres = 4096;

/// test_and_list counts its vectors from the end. So where spheres can be loaded aligned, those past the last aligned
/// address are listed apart, with a group to make up a sweep. The few culls that find() does gain nothing, but lose
/// little.
VANTAGE_NOINLINE inline std::size_t list_many_spheres(const Placed& placed, const Source& source, std::size_t first,
                                                      const Sweep& job) {
  const std::size_t stride = source.first.stride;
  const std::size_t past = (address_of(source.first, 0) + (first + job.count) * stride) % sizeof(Float);
  if (past == 0 || !(stride == 4 || (stride == 16 && past % 16 == 0)))
    return sweep_plain_groups(placed, source, first, job);
  const std::size_t tail = group_size + (stride == 4 ? past / 4 : past / 16), most = job.count - tail;
  const auto list = [&](std::size_t from, std::size_t count, std::uint32_t* to) {
    const std::uint32_t first_index = job.first_index + static_cast<std::uint32_t>(from);
    return sweep_plain_groups(placed, source, first + from, {count, nullptr, nullptr, to, first_index});
  };
  const std::size_t seen = list(0, most, job.indices);
  return seen + list(most, tail, job.indices + seen);
}

VANTAGE_NOINLINE inline std::size_t sweep_far_apart(const Placed& placed, const Source& source, std::size_t first,
                                                    const Sweep& job) {
  if (source.kind == BoundsKind::spheres)
    return sweep_by<BallTest<Pyramid>>(placed, FarApart<Float>(source, first), job.count, job);
  return sweep_by<BlockTest<Pyramid>>(placed, FarApart<Vec3s>(source, first), job.count, job);
}

inline std::size_t sweep_source(const Placed& placed, const Source& source, std::size_t first, const Sweep& job) {
  if (!job.is_plain()) {
    if (job.ids == nullptr) return sweep_with_more(placed, source, first, job);
    const bool balls = source.kind == BoundsKind::spheres;
    return (balls ? sweep_listed<BallTest<Pyramid>, 4> : sweep_listed<BlockTest<Pyramid>, 6>)(placed, source, job);
  }
  if (job.count < group_size) {
    return (source.kind == BoundsKind::spheres ? sweep_few<BallTest, 4> : sweep_few<BlockTest, 6>)(placed, source,
                                                                                                   first, job);
  }
  if (source.uncached() && !is_regular(source) && is_pyramid(placed.volume->shape))
    return sweep_far_apart(placed, source, first, job);
  const bool many = job.count >= many_spheres && job.lists_all_seen() && source.kind == BoundsKind::spheres;
  return (many ? list_many_spheres : sweep_plain_groups)(placed, source, first, job);
}

}  // namespace vantage::VANTAGE_ISA
