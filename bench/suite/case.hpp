// How cases are added to vantage-bench. Any source in cases/ can define a Registration:
//
//     const Registration registration([](Suite& suite) {
//       Case& sum = suite.add("sum", "packed", 4096, [] { return std::make_unique<Numbers>(4096); });
//       sum.add_backends(on<Numbers>([](Numbers& numbers, std::size_t step) { numbers.sum(step); }));
//       sum.add_floor();
//     });
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "peers/peer.hpp"
#include "vantage/backend.hpp"

namespace vantage::scenes {
struct Scene;
}

namespace vantage::bench {

struct Contender;

/// Fails the contender that is running or being checked.
struct WrongResult : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The count of a call that succeeded. Throws the message of one that did not.
inline std::size_t require(const Result& result) {
  if (!result) throw WrongResult(result.message);
  return result.count;
}

/// Memory that a call has to move: `count` items of `bytes` each, `stride` apart. All are multiples of 4.
struct Region {
  enum class Use { read, write, update } use;
  void* first;
  std::size_t count, bytes, stride;
};

/// A case's data, which all its contenders share. It is built when the first of them runs.
struct Workload {
  virtual ~Workload() = default;

  /// Restores what is changed in place and spoils the outputs, so that nobody passes on another's result.
  virtual void reset() = 0;
  /// Checks what `who` has just written for `step`, after a reset. Returns the largest error, or throws WrongResult.
  virtual double check(const Contender& who, std::size_t step) = 0;

  /// What the floor moves.
  std::vector<Region> traffic;
};

/// One timed iteration. `step` counts up, and picks the camera.
using Run = std::function<void(Workload&, std::size_t step)>;

/// A Run from a function of the case's own kind of Workload.
template <class Data, class Function>
Run on(Function function) {
  return [function](Workload& data, std::size_t step) { std::invoke(function, static_cast<Data&>(data), step); };
}

/// A Case::sample for a Workload that is made from a recipe with a size.
template <class Data, class Recipe>
auto sample_of(Recipe recipe) {
  return [recipe](std::size_t size) mutable {
    recipe.size = size;
    return std::make_unique<Data>(recipe);
  };
}

enum class Role {
  vantage,
  peer,
  yardstick,  ///< Other work, or the same done another way. Only a Target compares with it.
  floor,
};

struct Contender {
  Role role;
  std::string family;  ///< Shared by the builds of one loop: "glm".
  std::string name;    ///< "avx2", "glm-clang-avx2".
  Backend isa;         ///< The back end that it runs on, or is compared with.
  Run run;
};

/// What the widest back end must reach: `ratio` times the speed of the family's best. Against a peer this takes the
/// place of the general rule. The family "floor" asks for at most `ratio` times the floor's time.
struct Target {
  std::string family;
  double ratio;
};

struct PeerLoop {
  std::string family, name;
  Backend isa;
  peers::Loop loop;
};

/// Every build of the loops that bench/peers offers for this call and layout.
std::vector<PeerLoop> peer_loops(const std::string& call, const std::string& layout);

struct Case {
  std::string call, layout;
  std::size_t size;
  std::function<std::unique_ptr<Workload>()> prepare;

  std::size_t items = size;       ///< What times are divided by: the size, times the cameras if there are several.
  std::size_t cycle = 1;          ///< Where steps differ in cost, how many a fair sample takes.
  std::size_t checked_steps = 1;  ///< Steps from 0 up to this are checked.
  bool headline = false;          ///< Runs without --sweep or a filter.
  std::vector<Target> targets = {};
  std::vector<Contender> contenders = {};
  /// The same work at another size, if what it executes for an item hardly depends on that.
  std::function<std::unique_ptr<Workload>(std::size_t size)> sample = {};

  std::string name() const;
  /// Adds a contender for each back end, which is in use while it runs.
  void add_backends(const Run&);
  /// The same for each SIMD back end, named FAMILY-BACKEND.
  void add_yardsticks(const std::string& family, const Run&);
  /// A peer that is built once, such as a packaged library, has the isa scalar and is compared with every back end.
  void add_peer(const PeerLoop& peer, Run);
  /// Moves Workload::traffic and does nothing else.
  void add_floor();
};

struct Suite {
  std::vector<const scenes::Scene*> scenes;  ///< Those that --scene names. They outlive the cases.
  std::deque<Case> cases;

  Case& add(std::string call, std::string layout, std::size_t size, std::function<std::unique_ptr<Workload>()> prepare);
};

/// Define one at namespace scope. Its function runs at every start, so leave all real work to `prepare`.
struct Registration {
  explicit Registration(void (*add_cases)(Suite&));
};

/// Runs every Registration.
void add_registered_cases(Suite&);

}  // namespace vantage::bench
