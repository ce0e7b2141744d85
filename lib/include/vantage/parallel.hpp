// Splitting a call over the caller's threads. The library has none of its own.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace vantage {

/// The pieces of one call. task(i) does piece i, on any thread, and never throws.
struct Task {
  void (*run)(const void* work, std::size_t piece);
  const void* work;

  void operator()(std::size_t piece) const { run(work, piece); }
};

/// A reference to the caller's parallel-for: the last argument of every batch call, and a field of CullOptions.
///
/// The loop is called as loop(count, task), on the calling thread. It must run task(i) once for each i below count, in
/// any order, and return when all have finished. The call's arguments are checked before that, and its output is what
/// one thread gives, order included. Small inputs never reach the loop. The default runs everything on the caller.
struct ParallelFor {
  void (*run)(void* loop, std::size_t count, Task task) = nullptr;
  void* loop = nullptr;

  ParallelFor() = default;
  constexpr ParallelFor(void (*function)(void*, std::size_t, Task), void* context) : run(function), loop(context) {}

  /// Refers to `callable`, which must outlive the calls that use this.
  template <std::invocable<std::size_t, Task> Loop>
    requires std::is_object_v<Loop>
  ParallelFor(Loop& callable)
      : run([](void* self, std::size_t count, Task task) { (*static_cast<Loop*>(self))(count, task); }),
        loop(const_cast<std::remove_const_t<Loop>*>(&callable)) {}
};

}  // namespace vantage
