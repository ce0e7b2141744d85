#include "api/index_search.hpp"

#include "api/leaf_feed.hpp"
#include "api/selector.hpp"
#include "index/sieve.hpp"

namespace vantage {
namespace {

class Search {
 public:
  Search(const Request& request, std::size_t view, const detail::Scene& scene, const Findings& findings)
      : request_(request),
        view_(view),
        steps_(*request.backend.index),
        scene_(scene),
        tree_(scene.tree()),
        findings_(findings) {
    place(placed_, volume_of(request.frusta[view]), scene.origin());
    set_planes(sieve_, placed_);
  }

  std::size_t run_plain(std::size_t first, std::size_t end) {
    for_each_batch(first, end, [&](const LeafList& list, Containment) { keep_all(list); });
    return found_;
  }

  VANTAGE_NOINLINE std::size_t run_with_options(std::size_t first, std::size_t end) {
    set_range(sieve_, viewpoint_of(request_.viewpoint(view_), scene_.origin()), request_.filter(view_).max_distance);
    LeafFeed feed(*request_.backend.cull, tree_);
    Selector selector(request_, view_, 1, false, scene_.origin(), DetailFor::kept);
    for_each_batch(first, end, [&](const LeafList& list, Containment containment) {
      for (std::size_t l = 0; l < list.count; l += LeafFeed::max_leaves) {
        feed.advance(list, l, containment);
        selector.select(feed);
        if (selector.kept(0) != 0) keep_selected(selector, feed);
      }
    });
    return found_;
  }

 private:
  /// Calls use(list, containment) for the leaves that the view reaches, with the slots that its frustum keeps.
  template <class Use>
  VANTAGE_INLINE void for_each_batch(std::size_t first, std::size_t end, Use use) const {
    LeafList inside;
    LeafList crossing;
    for (std::size_t base = first / fanout * fanout; base < end; base += fanout) {
      // A lone district's own box would only delay the test of its groups.
      std::uint64_t reached =
          tree_.districts() == 1 ? 1 : steps_.sift(sieve_, tree_.district_boxes[base / fanout], end - base);
      reached &= ~low_bits(std::max(first, base) - base);
      for_each_set_bit(&reached, fanout, [&](std::size_t d) {
        steps_.find_leaves(sieve_, tree_, base + d, inside, crossing);
        if (crossing.count != 0) steps_.test_leaves(placed_, sieve_, tree_, base + d, crossing);
        use(inside, Containment::inside);
        use(crossing, Containment::crossing);
      });
    }
  }

  bool only_counts() const { return findings_.list.empty() && findings_.take == nullptr; }

  void keep_all(const LeafList& list) {
    if (only_counts()) {
      found_ += steps_.list_objects(tree_, list, 0, list.count, 0, nullptr);
      return;
    }
    for (std::size_t first = 0, end = 0; first < list.count; first = end) {
      // The kernel writes whole leaves, so the last few entries of a list go through the buffer too.
      const std::size_t room = findings_.list.empty() ? 0 : (findings_.list.size() - found_) / leaf_size;
      end = std::min(list.count, first + (room != 0 ? room : LeafFeed::max_leaves));
      if (room != 0) {
        found_ += steps_.list_objects(tree_, list, first, end, request_.options.first_index, &findings_.list[found_]);
      } else {
        keep_buffered(steps_.list_objects(tree_, list, first, end, 0, buffer_));
      }
    }
  }

  void keep_selected(const Selector& selector, const LeafFeed& feed) {
    if (only_counts()) {
      found_ += selector.kept(0);
      return;
    }
    const Picks& objects = feed.objects();
    keep_buffered(request_.backend.cull->list_values(selector.row(0), objects.count, objects.ids, buffer_));
  }

  void keep_buffered(std::size_t count) {
    if (findings_.take != nullptr) findings_.take(findings_.taker, {buffer_, count});
    if (!findings_.list.empty()) {
      std::transform(buffer_, buffer_ + count, findings_.list.data() + found_,
                     [first = request_.options.first_index](std::uint32_t index) { return index + first; });
    }
    found_ += count;
  }

  const Request& request_;
  std::size_t view_;
  const IndexKernels& steps_;
  const detail::Scene& scene_;
  const Tree& tree_;
  const Findings& findings_;
  Placed placed_;
  Sieve sieve_;
  std::size_t found_ = 0;
  std::uint32_t buffer_[LeafFeed::max_objects];
};

}  // namespace

std::size_t search(const Request& request, std::size_t view, const detail::Scene& scene, std::size_t first,
                   std::size_t end, const Findings& findings) {
  if (volume_of(request.frusta[view]).shape == Shape::nothing) return 0;
  Search one(request, view, scene, findings);
  return request.plain ? one.run_plain(first, end) : one.run_with_options(first, end);
}

}  // namespace vantage
