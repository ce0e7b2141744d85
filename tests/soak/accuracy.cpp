// vantage-accuracy: prints the table of docs/accuracy.md for the back ends of this CPU. Fails if a call exceeds its
// stated error.
#include <cstdio>

#include "kernels/errors.hpp"
#include "support/calls.hpp"
#include "vantage/backend.hpp"

int main() {
  using namespace vantage;
  constexpr std::size_t items_per_world = 12500;

  std::printf("| Call | Stated |");
  for (const Backend each : backends()) std::printf(" %s |", name(each));
  std::printf("\n|---|---|");
  for (std::size_t column = 0; column < backends().size(); ++column) std::printf("---|");
  bool as_stated = true;
  for (const test::Call& call : test::map_calls()) {
    std::printf("\n| `%s` | %.0e |", call.name, call.bound);
    for (const Backend each : backends()) {
      const double error = use_backend(each) ? test::largest_error(call, items_per_world) : HUGE_VAL;
      std::printf(" %.1e%s |", error, error <= call.bound ? "" : " (too large)");
      as_stated = as_stated && error <= call.bound;
    }
  }
  std::printf("\n");
  return as_stated ? 0 : 1;
}
