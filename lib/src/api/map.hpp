// Runs a call that computes each output item from the same input items.
#pragma once

#include <initializer_list>

#include "api/arguments.hpp"
#include "api/settings.hpp"
#include "backends/kernels.hpp"

namespace vantage {

inline constexpr std::size_t max_streams = 16;

/// A stream moved on to item `first`.
Stream from_item(Stream, std::size_t first);

/// Checked streams, and the kernel that they are for.
struct MapJob {
  MapKernel kernel;
  std::size_t width;
  const Settings& settings;
  std::span<const Stream> streams;
  bool in_place;  ///< Some output is also an input, so no item may be computed twice.

  /// Any number of items, in any layout.
  void run(std::size_t first, std::size_t count) const;
};

/// Fails if an output of n > 0 items shares bytes with another stream, other than by being the same view as an input.
Result check_overlaps(std::span<const Argument>, const Stream* streams, std::size_t n);

/// Checks everything, then runs the kernel. The arguments are in the kernel's order.
Result map(MapKernel, std::size_t width, const Conventions&, std::initializer_list<Argument>, ParallelFor);

/// map(&Kernels::camera, &CameraKernels::look_at, ...) runs that kernel of the back end in use.
template <class Table>
Result map(const Table* Kernels::* table, MapKernel Table::* kernel, const Conventions& conventions,
           std::initializer_list<Argument> arguments, ParallelFor parallel) {
  const Kernels& backend = kernels();
  return map(backend.*table->*kernel, backend.width, conventions, arguments, parallel);
}

}  // namespace vantage
