#include "api/flat_cull.hpp"

namespace vantage {

Result FlatCull::check_apart(const Region& output, const Messages& messages, Reuse reuse) const {
  bool overlaps = false;
  const auto meet = [&](const Region& other) { overlaps = overlaps || share_bytes(output, other); };
  bounds.for_each_input(meet);
  for_each_region(bounds.list, bounds.count, [&](const Region& list) {
    if (!(reuse == Reuse::list && list.begin == output.begin && bounds.list.access == Access::packed)) meet(list);
  });
  if (overlaps) return failure(Fault::overlap, messages);
  if (request.plain) return {};
  const bool word_for_word = bounds.first == 0 && !bounds.is_subset();
  return request.check_apart(output, messages, bounds.whole, reuse == Reuse::candidates && word_for_word);
}

Result FlatCull::check_outputs(const Region& output, const Messages& messages, Reuse reuse) const {
  Result result = check_apart(output, messages, reuse);
  const Detail& detail = request.options.detail;
  if (result && !detail.lod.empty())
    result = check_apart(Region(detail.lod, bounds.whole), messages_for<"lod">, Reuse::nothing);
  if (result && !detail.depth.empty())
    result = check_apart(Region(detail.depth, bounds.whole), messages_for<"depth">, Reuse::nothing);
  return result;
}

}  // namespace vantage
