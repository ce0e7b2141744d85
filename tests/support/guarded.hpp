// Memory that faults when a byte just outside it is touched. WebAssembly has no page protection, so there it does not.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <span>

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <sys/mman.h>
#endif

namespace vantage::test {

enum class Edge { start, end };

/// Zeroed memory between two guard pages. Make one for each array and reuse it: mapping is slow under emulation.
class Guarded {
 public:
  explicit Guarded(std::size_t capacity = page) : size_((capacity + page - 1) / page * page) {
#if defined(_WIN32)
    all_ = static_cast<std::byte*>(VirtualAlloc(nullptr, size_ + 2 * page, MEM_RESERVE, PAGE_NOACCESS));
    if (all_ == nullptr || VirtualAlloc(all_ + page, size_, MEM_COMMIT, PAGE_READWRITE) == nullptr) std::abort();
#elif defined(__EMSCRIPTEN__)
    all_ = static_cast<std::byte*>(std::calloc(size_ + 2 * page, 1));
#else
    all_ = static_cast<std::byte*>(mmap(nullptr, size_ + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (all_ == MAP_FAILED || mprotect(all_ + page, size_, PROT_READ | PROT_WRITE) != 0) std::abort();
#endif
  }
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded() {
#if defined(_WIN32)
    VirtualFree(all_, 0, MEM_RELEASE);
#elif defined(__EMSCRIPTEN__)
    std::free(all_);
#else
    munmap(all_, size_ + 2 * page);
#endif
  }

  /// `count` items that lie against the guard page at `edge`.
  template <class T = std::byte>
  std::span<T> at(Edge edge, std::size_t count) const {
    if (count * sizeof(T) > size_) std::abort();
    return {reinterpret_cast<T*>(all_ + page + (edge == Edge::end ? size_ - count * sizeof(T) : 0)), count};
  }

 private:
  /// A multiple of the page size of every supported system.
  static constexpr std::size_t page = 65536;

  std::size_t size_;
  std::byte* all_;
};

}  // namespace vantage::test
