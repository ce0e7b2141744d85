#pragma once

#include <new>
#include <utility>

#include "vantage/scene_index.hpp"

namespace vantage {

/// Memory from an Allocator, aligned to a cache line.
class Block {
 public:
  Block() = default;
  /// Empty if there is no memory. The size is 64 bits wide so that a 32-bit system can refuse it.
  Block(const Allocator& allocator, std::uint64_t size) : allocator_(allocator) {
    if (size > PTRDIFF_MAX) return;
    const auto bytes = static_cast<std::size_t>(size);
    data_ = allocator.allocate != nullptr ? allocator.allocate(allocator.context, bytes, alignment)
                                          : ::operator new(bytes, std::align_val_t{alignment}, std::nothrow);
    if (data_ != nullptr) size_ = bytes;
  }
  Block(Block&& other) noexcept { swap(other); }
  Block& operator=(Block&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Block() {
    if (data_ == nullptr) return;
    if (allocator_.deallocate != nullptr) {
      allocator_.deallocate(allocator_.context, data_, size_, alignment);
    } else {
      ::operator delete(data_, std::align_val_t{alignment});
    }
  }

  explicit operator bool() const { return data_ != nullptr; }
  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }
  std::size_t size() const { return size_; }

  static constexpr std::size_t alignment = 64;

 private:
  void swap(Block& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  Allocator allocator_;
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace vantage
