// What a cull writes, and whether that shares bytes with anything else that it is given.
#pragma once

#include "api/messages.hpp"
#include "api/region.hpp"
#include "vantage/cull.hpp"

namespace vantage {

class Outputs {
 public:
  /// A call's own output, and any Detail of `whole` objects.
  VANTAGE_INLINE Outputs(const Region& own, Messages messages, const Detail& detail, std::size_t whole) {
    all_[0] = {own, messages};
    if (!detail.lod.empty()) add(Region(detail.lod, whole), messages_for<"lod">);
    if (!detail.depth.empty()) add(Region(detail.depth, whole), messages_for<"depth">);
  }

  Outputs(const Outputs&) = delete;

  /// Notes any output that shares bytes with an input. If `reusable`, the call's own may start where that does.
  VANTAGE_INLINE void keep_from(const Region& input, bool reusable = false) {
    const Output* output = all_;
    do {
      if (output->region.meets(input)) [[unlikely]]
        look_closer(*output, input, reusable);
    } while (++output != end_);
  }

  /// Names the first output at fault.
  Result result() const { return at_fault_ == nullptr ? Result{} : failure(Fault::overlap, at_fault_->messages); }

 private:
  struct Output {
    Region region;
    Messages messages;
  };

  VANTAGE_NOINLINE void add(Region region, Messages messages) {
    keep_from(region);
    *end_++ = {region, messages};
  }

  VANTAGE_NOINLINE void look_closer(const Output& output, Region input, bool reusable) {
    if (reusable && &output == all_ && input.begin == output.region.begin) return;
    if ((at_fault_ == nullptr || &output < at_fault_) && pieces_meet(output.region, input)) at_fault_ = &output;
  }

  Output all_[3];
  Output* end_ = all_ + 1;
  const Output* at_fault_ = nullptr;
};

}  // namespace vantage
