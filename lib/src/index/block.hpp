#pragma once

#include <utility>

#include "vantage/scene_index.hpp"

namespace vantage {

/// Memory from an Allocator, aligned to a cache line.
class Block {
 public:
  Block() = default;
  /// Empty if there is no memory. The size is 64 bits wide so that a 32-bit system can refuse it.
  Block(const Allocator&, std::uint64_t size);
  Block(Block&& other) noexcept { swap(other); }
  Block& operator=(Block&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Block();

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
