// One view's search of a SceneIndex.
#pragma once

#include "api/request.hpp"
#include "index/scene.hpp"

namespace vantage {

/// Where a search puts the indices that it finds. With neither a list nor `take` they are only counted.
struct Findings {
  /// Has room for all the objects of the districts searched.
  std::span<std::uint32_t> list = {};
  /// Is given the indices a few at a time, before first_index is added.
  void (*take)(void* taker, std::span<const std::uint32_t> indices) = nullptr;
  void* taker = nullptr;
};

/// Finds and counts what a view keeps of the districts first to end. Each district's objects follow those of the one
/// before, in an order of their own, so districts may be searched apart.
std::size_t search(const Request&, std::size_t view, const detail::Scene&, std::size_t first, std::size_t end,
                   const Findings&);

}  // namespace vantage
