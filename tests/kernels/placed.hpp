// Lays an operand out in guarded memory, and checks every word of that memory afterwards.
#pragma once

#include <bit>

#include "support/call.hpp"
#include "support/guarded.hpp"

namespace vantage::test {

/// NaNs may differ in sign and payload.
inline bool same_bits(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) || (std::isnan(a) && std::isnan(b));
}

/// A shape that does not suit an operand falls back to one that does.
enum class Shape {
  packed,
  soa,
  stride_16,
  stride_20,
  stride_28,
  stride_256,
  w_first,
  w_first_apart,
  scattered,
  rows,
  rows_3x4,
  columns_3x4,
  repeated,
  absent,
  count
};

class Placed {
 public:
  /// Fills the memory with a value that no call writes. `offset` floats lie between the operand and its guard page.
  void lay_out(const Operand& operand, Shape shape, std::size_t count, Edge edge, std::size_t offset) {
    floats_ = operand.floats;
    choose_form(operand, shape);
    count_ = stride_ == 0 ? 1 : count;
    blocks_.clear();
    expected_.clear();
    if (view_.form == Form::absent) return;
    const std::size_t span = count_ == 0 ? 0 : (count_ - 1) * stride_ + item_span_;
    for (std::size_t b = 0; b < (apart_ ? floats_ : 1); ++b) {
      blocks_.push_back(memory_[b].at<float>(edge, span + offset));
      std::fill(blocks_[b].begin(), blocks_[b].end(), canary);
      expected_.emplace_back(span + offset, canary);
    }
    start_ = edge == Edge::start ? offset : 0;
    for (std::size_t c = 0; c < (view_.form == Form::split ? floats_ : 1); ++c) {
      const std::size_t within = view_.form == Form::split ? static_cast<std::size_t>(place_[c]) : 0;
      view_.at[c] = reinterpret_cast<const std::byte*>(blocks_[apart_ ? c : 0].data() + start_ + within);
    }
    view_.stride = 4 * stride_;
    view_.count = count_;
  }

  const detail::View& view() const { return view_; }
  bool repeats() const { return stride_ == 0; }
  bool lacks_last_row() const { return view_.form == Form::rows_3x4 || view_.form == Form::columns_3x4; }

  /// Puts packed items in memory, and expects them to stay.
  void fill(const float* items) {
    expect(items);
    for (std::size_t b = 0; b < blocks_.size(); ++b)
      std::copy(expected_[b].begin(), expected_[b].end(), blocks_[b].begin());
  }

  void expect(const float* items) {
    for (std::size_t c = 0; c < floats_ && !blocks_.empty(); ++c) {
      if (place_[c] < 0) continue;
      float* first = expected_[apart_ ? c : 0].data();
      const std::size_t at = start_ + static_cast<std::size_t>(place_[c]);
      for (std::size_t i = 0; i < count_; ++i) first[at + i * stride_] = items[i * floats_ + c];
    }
  }

  bool is_as_expected() const {
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      if (blocks_[b].empty() || std::memcmp(blocks_[b].data(), expected_[b].data(), blocks_[b].size_bytes()) == 0)
        continue;
      if (!std::equal(blocks_[b].begin(), blocks_[b].end(), expected_[b].begin(), same_bits)) return false;
    }
    return true;
  }

 private:
  static constexpr float canary = -12345.678F;

  void choose_form(const Operand& operand, Shape shape) {
    const bool splits = floats_ == 3 || floats_ == 4;
    const bool needs_last_row = operand.domain == Domain::projection || operand.domain == Domain::view_projection;
    view_ = {{}, 0, 0, shape == Shape::absent && operand.optional ? Form::absent : Form::together};
    if (floats_ == 16 && shape >= Shape::rows && shape <= Shape::columns_3x4) {
      view_.form = shape == Shape::rows || needs_last_row ? Form::rows
                   : shape == Shape::rows_3x4             ? Form::rows_3x4
                                                          : Form::columns_3x4;
    }
    for (std::size_t c = 0; c < floats_; ++c) {
      place_[c] = detail::matrix_index(view_.form == Form::absent ? Form::together : view_.form, static_cast<int>(c));
    }
    item_span_ = lacks_last_row() ? 12 : floats_;
    apart_ = splits && shape == Shape::soa;
    if (apart_) item_span_ = 1;
    if (apart_ || (splits && shape >= Shape::w_first && shape <= Shape::scattered)) {
      view_.form = Form::split;
      for (std::size_t c = 0; c < floats_; ++c) {
        place_[c] = static_cast<int>(apart_ ? 0 : shape == Shape::scattered ? floats_ - 1 - c : (c + 1) % floats_);
      }
    }
    // An item too large for a stride gets that much after it.
    const auto stride_of = [&](std::size_t floats) { return floats >= item_span_ ? floats : item_span_ + floats; };
    stride_ = shape == Shape::stride_16                                    ? stride_of(4)
              : shape == Shape::stride_20                                  ? stride_of(5)
              : shape == Shape::stride_28 || shape == Shape::w_first_apart ? stride_of(7)
              : shape == Shape::stride_256                                 ? 64
              : shape == Shape::repeated && !operand.written               ? 0
                                                                           : item_span_;
  }

  Guarded memory_[4] = {Guarded(1 << 17), Guarded(), Guarded(), Guarded()};
  std::vector<std::span<float>> blocks_;
  std::vector<std::vector<float>> expected_;
  detail::View view_;
  int place_[16] = {};  ///< Of each component within its item, or -1.
  std::size_t floats_ = 0, count_ = 0, stride_ = 0, item_span_ = 0, start_ = 0;
  bool apart_ = false;  ///< Each component has a block of its own.
};

}  // namespace vantage::test
