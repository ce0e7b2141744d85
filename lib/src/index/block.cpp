#include "index/block.hpp"

#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace vantage {
namespace {

/// Faulting fresh memory in by small pages takes as long as sorting the objects that fill it.
void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE)
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(data) % huge_page;
  if (size < before + huge_page) return;
  // Only advice, so a refusal does no harm.
  madvise(static_cast<std::byte*>(data) + before, (size - before) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace

Block::Block(const Allocator& allocator, std::uint64_t size) : allocator_(allocator) {
  if (size > PTRDIFF_MAX) return;
  const auto bytes = static_cast<std::size_t>(size);
  data_ = allocator.allocate != nullptr ? allocator.allocate(allocator.context, bytes, alignment)
                                        : ::operator new(bytes, std::align_val_t{alignment}, std::nothrow);
  if (data_ == nullptr) return;
  size_ = bytes;
  if (allocator.allocate == nullptr) prefer_huge_pages(data_, size_);
}

Block::~Block() {
  if (data_ == nullptr) return;
  if (allocator_.deallocate != nullptr) {
    allocator_.deallocate(allocator_.context, data_, size_, alignment);
  } else {
    ::operator delete(data_, std::align_val_t{alignment});
  }
}

}  // namespace vantage
