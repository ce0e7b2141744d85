// Runs a call that computes each output item from the same input items.
#pragma once

#include "api/settings.hpp"
#include "api/usual.hpp"
#include "backends/kernels.hpp"

namespace vantage {

inline constexpr std::size_t max_streams = 16;

/// A stream moved on to item `first`. It is built field by field, for the reason that View gives.
VANTAGE_INLINE Stream from_item(const Stream& stream, std::size_t first) {
  Stream moved{{}, stream.stride, stream.form, stream.access, stream.w_first, stream.written, stream.words};
  if (stream.access == Access::absent) return moved;
  const std::size_t offset = first * stream.stride;
  moved.at[0] = stream.at[0] + offset;
  if (stream.form != Form::split) return moved;
  VANTAGE_UNROLL
  for (std::size_t c = 1; c < 4; ++c) moved.at[c] = c < stream.words ? stream.at[c] + offset : nullptr;
  return moved;
}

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

/// Checks and runs a job. The arguments are in the kernel's order, inputs first. If `usual_count` is not 0, the job's
/// streams have passed their own checks for that many items, but may share memory. Otherwise they are not read.
Result check_and_map(const MapJob&, std::span<const Argument>, std::size_t usual_count, ParallelFor);

/// map(&Kernels::camera, &CameraKernels::look_at, ...) checks the arguments, and runs that kernel of the back end in
/// use.
template <class Table, std::size_t Count>
VANTAGE_INLINE Result map(const Table* Kernels::* table, MapKernel Table::* member, const Conventions& conventions,
                          const Argument (&arguments)[Count], ParallelFor parallel) {
  if (conventions.fault != nullptr) return failure(Error::bad_argument, conventions.fault);
  const Kernels& backend = kernels();
  const MapKernel kernel = backend.*table->*member;
  std::size_t n = 0;
  VANTAGE_UNROLL
  for (const Argument& argument : arguments) {
    if (argument.role == Role::output || (argument.role != Role::input && n == 0)) n = argument.view->count;
  }
  Stream streams[Count];
  Hull hulls[Count] = {};
  bool usual = is_usual_count(n);
  VANTAGE_UNROLL
  for (std::size_t s = 0; s < Count; ++s) usual = usual && describe_usual(arguments[s], n, streams[s], hulls[s]);

  MapJob job{kernel, backend.width, conventions.settings, streams, false};
  bool apart = usual && parallel.run == nullptr;
  VANTAGE_UNROLL
  for (std::size_t s = 0; s < Count; ++s) {
    VANTAGE_UNROLL
    for (std::size_t before = 0; before < s; ++before) {
      if (arguments[s].role == Role::input) continue;
      // The two halves of an argument that is changed in place.
      const bool halves = arguments[before].role == Role::input && arguments[before].value == nullptr &&
                          arguments[before].view == arguments[s].view;
      job.in_place |= halves;
      apart = apart && (halves || !hulls[s].meets(hulls[before]));
    }
  }
  if (!apart && usual && parallel.run == nullptr) {
    const Sharing sharing = usual_sharing(streams, n);
    apart = sharing != Sharing::overlap;
    job.in_place = sharing == Sharing::same_views;
  }
  if (!apart) {
    // Only a copy leaves this function, so that the compiler can go on treating the arguments as constants.
    Argument copies[Count];
    VANTAGE_UNROLL
    for (std::size_t s = 0; s < Count; ++s) copies[s] = arguments[s];
    return check_and_map(job, copies, usual ? n : 0, parallel);
  }
  if (n >= backend.width && n < many_items && (!job.in_place || (n & (backend.width - 1)) == 0)) {
    kernel(streams, conventions.settings, 0, n);
  } else {
    job.run(0, n);
  }
  return {Error::none, n};
}

}  // namespace vantage
