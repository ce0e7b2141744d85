// lists_from_masks, for 8 views that each see an eighth of the objects.
#include <algorithm>

#include "suite/data/arrays.hpp"
#include "suite/data/random.hpp"
#include "vantage/cull.hpp"

namespace vantage::bench {
namespace {

constexpr std::size_t views = 8;

class Lists : public Workload {
 public:
  explicit Lists(std::size_t size) : size_(size), masks_(size + slide), room_(views * size), counts_(views) {
    Random random(6);
    for (std::uint32_t& mask : masks_) mask = (random.bits() & random.bits() & random.bits()) >> (32 - views);
    traffic = {region_of(masks_, Region::Use::read, size), region_of(room_, Region::Use::write, size)};
    for_peers_.count = size;
    for_peers_.arrays[1].at[0] = reinterpret_cast<std::byte*>(counts_.data());
    for (std::size_t view = 0; view < views; ++view) {
      lists_.emplace_back(&room_[view * size], size);
      for_peers_.arrays[2 + view].at[0] = reinterpret_cast<std::byte*>(lists_[view].data());
    }
  }

  void run(std::size_t step) { require(lists_from_masks(masks(step), lists_, counts_)); }
  void run_peer(std::size_t step, peers::Loop loop) {
    for_peers_.arrays[0].at[0] = reinterpret_cast<std::byte*>(masks(step).data());
    loop(for_peers_);
  }

  void reset() override {
    std::ranges::fill(room_, UINT32_MAX);
    std::ranges::fill(counts_, UINT32_MAX);
  }

  double check(const Contender& /*who*/, std::size_t step) override {
    for (std::size_t view = 0; view < views; ++view) {
      std::size_t count = 0;
      for (std::size_t i = 0; i < size_; ++i) {
        if ((masks(step)[i] >> view & 1) != 0 && lists_[view][count++] != i) throw WrongResult("a list is wrong");
      }
      if (counts_[view] != count) throw WrongResult("a count is wrong");
    }
    return 0;
  }

 private:
  /// The window on the masks moves, so that a branch predictor cannot learn them.
  static constexpr std::size_t slide = 16384;
  std::span<std::uint32_t> masks(std::size_t step) { return {&masks_[step * 260 % slide], size_}; }

  std::size_t size_;
  std::vector<std::uint32_t> masks_, room_, counts_;
  std::vector<std::span<std::uint32_t>> lists_;
  peers::Arguments for_peers_{};
};

const Registration registration([](Suite& suite) {
  for (const std::size_t size : {200U, 16384U, 1U << 20}) {
    Case& added = suite.add("lists_from_masks", "packed", size, [size] { return std::make_unique<Lists>(size); });
    added.items = views * size;
    added.add_backends(on<Lists>(&Lists::run));
    for (const PeerLoop& peer : peer_loops(added.call, added.layout)) {
      added.add_peer(peer,
                     on<Lists>([loop = peer.loop](Lists& lists, std::size_t step) { lists.run_peer(step, loop); }));
    }
    added.add_floor();
  }
});

}  // namespace
}  // namespace vantage::bench
