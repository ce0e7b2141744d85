// Runs a call that computes each output item from the same input items.
#pragma once

#include "api/settings.hpp"
#include "api/sharing.hpp"
#include "api/usual.hpp"
#include "backends/kernels.hpp"

namespace vantage {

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
  /// All n, on the caller's threads if there are enough.
  void run_all(std::size_t n, const ParallelFor&) const;
};

/// Checks any arguments, in the kernel's order with the inputs first, and runs the kernel on them.
Result check_and_map(MapKernel, std::size_t width, const Settings&, std::span<const Argument>, const ParallelFor&);

/// usual_sharing(), which is not needed where no output's hull meets another.
template <std::size_t Count>
VANTAGE_INLINE Sharing sharing_by_hulls(const Argument (&arguments)[Count], const Stream (&streams)[Count],
                                        const Hull (&hulls)[Count], std::size_t n) {
  bool apart = true, in_place = false;
  VANTAGE_UNROLL
  for (std::size_t s = 0; s < Count; ++s) {
    VANTAGE_UNROLL
    for (std::size_t before = 0; before < s; ++before) {
      if (arguments[s].role == Role::input) continue;
      // The two halves of an argument that is changed in place.
      const bool halves = arguments[before].role == Role::input && arguments[before].value == nullptr &&
                          arguments[before].view == arguments[s].view;
      in_place |= halves;
      apart = apart && (halves || !hulls[s].meets(hulls[before]));
    }
  }
  return !apart ? usual_sharing(streams, n) : in_place ? Sharing::same_views : Sharing::none;
}

/// map(&Kernels::camera, &CameraKernels::look_at, ...) checks the arguments, and runs that kernel of the back end in
/// use.
template <class Table, std::size_t Count>
VANTAGE_INLINE Result map(const Table* Kernels::* table, MapKernel Table::* member, const Conventions& conventions,
                          const Argument (&arguments)[Count], const ParallelFor& parallel) {
  if (conventions.fault != nullptr) return failure(Error::bad_argument, conventions.fault);
  const Kernels& backend = kernels();
  const MapKernel kernel = backend.*table->*member;
  std::size_t n = 0;
  VANTAGE_UNROLL
  for (const Argument& argument : arguments) {
    if (argument.role == Role::output || (argument.role != Role::input && n == 0)) n = argument.view->count;
  }
  Stream streams[Count];
  Hull hulls[Count];
  bool usual = is_usual_count(n);
  VANTAGE_UNROLL
  for (std::size_t s = 0; s < Count; ++s) usual = usual && describe_usual(arguments[s], n, streams[s], hulls[s]);
  const Sharing sharing = usual ? sharing_by_hulls(arguments, streams, hulls, n) : Sharing::overlap;
  if (sharing == Sharing::overlap) {
    // Only a copy leaves this function, so that the compiler can go on treating the arguments as constants.
    Argument copies[Count];
    VANTAGE_UNROLL
    for (std::size_t s = 0; s < Count; ++s) copies[s] = arguments[s];
    return check_and_map(kernel, backend.width, conventions.settings, copies, parallel);
  }
  const bool in_place = sharing == Sharing::same_views;
  if (n >= backend.width && n < many_items && (!in_place || (n & (backend.width - 1)) == 0)) {
    kernel(streams, conventions.settings, 0, n);
  } else {
    MapJob{kernel, backend.width, conventions.settings, streams, in_place}.run_all(n, parallel);
  }
  return {Error::none, n};
}

}  // namespace vantage
