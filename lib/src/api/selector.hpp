// Decides which objects of a tile each of up to 32 views keeps: by its filter, its frustum and the exact test.
#pragma once

#include "api/feed.hpp"
#include "api/request.hpp"

namespace vantage {

/// Which objects of a tile a Selector writes the request's Detail for, if it has any.
enum class DetailFor { none, kept, all };

class Selector {
 public:
  /// For the request's views from `first_view`. Each view is its own anchor if `positions`, and `origin` is otherwise.
  /// Detail is measured from the request's first view, so with `positions` only a Selector from that view can write it.
  Selector(const Request&, std::size_t first_view, std::size_t views, bool positions, const DVec3& origin, DetailFor);

  void select(Feed&);

  /// After select: the objects that a view keeps, and how many. Rows are max_tile_words apart.
  const std::uint64_t* row(std::size_t view) const { return rows_[view]; }
  std::size_t kept(std::size_t view) const { return kept_[view]; }
  /// From now on select also finds crossing(): those that the last view keeps and that reach outside one of its planes.
  void find_crossing() { finds_crossing_ = true; }
  const std::uint64_t* crossing() const { return crossing_; }

 private:
  struct View {
    const Filter* filter;
    DVec3 anchor;
    Viewpoint viewpoint;
    bool is_limited;
    bool filters_as_before;  ///< Cascades and cube faces share their filters, which then run once.
    bool sweeps_as_before;   ///< It also has the same tile, and sees something.

    bool filters_like(const View&) const;
  };

  /// By layers and input bits.
  void find_candidates(const View&, Feed&, std::uint64_t* words);
  void apply_exact_test(std::size_t view, Feed&);
  void write_detail(Feed&) const;

  const Request& request_;
  const CullKernels& steps_;
  std::size_t view_count_;
  DetailFor detail_for_;
  bool finds_crossing_;
  Viewpoint detail_viewpoint_;
  const std::uint32_t* layers_ = nullptr;
  View views_[max_views];
  Placed placed_[max_views];
  std::size_t kept_[max_views];
  std::uint64_t rows_[max_views][max_tile_words];
  std::uint64_t crossing_[max_tile_words];
  std::uint32_t fetched_layers_[max_tile];
};

}  // namespace vantage
