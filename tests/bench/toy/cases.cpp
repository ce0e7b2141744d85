// Cases for the tests of the harness: each contender must write 42.
#include "suite/case.hpp"

namespace vantage::bench {
namespace {

struct Answer : Workload {
  int written = 0;

  void reset() override { written = 0; }
  double check(const Contender& /*who*/, std::size_t /*step*/) override {
    if (written != 42) throw WrongResult("the answer is " + std::to_string(written));
    return 1e-7;
  }
};

Run writes(int value) {
  return on<Answer>([value](Answer& answer, std::size_t) { answer.written = value; });
}

void add(Suite& suite, const char* call, bool headline, const Run& peer) {
  Case& added = suite.add(call, "packed", 64, [] { return std::make_unique<Answer>(); });
  added.headline = headline;
  added.add_backends(writes(42));
  added.add_peer({"rival", "rival", Backend::scalar, nullptr}, peer);
}

const Registration registration([](Suite& suite) {
  add(suite, "right", true, writes(42));
  add(suite, "wrong", false, writes(41));
  add(suite, "idle", false, [](Workload&, std::size_t) {});
});

}  // namespace
}  // namespace vantage::bench
