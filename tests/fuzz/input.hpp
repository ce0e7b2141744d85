// Turns a fuzzer's bytes into floats, counts and arrays in any layout.
#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "reference/math.hpp"
#include "support/random.hpp"
#include "vantage/backend.hpp"
#include "vantage/views.hpp"

namespace vantage::fuzz {

/// Ends the run with a finding unless the condition holds. Further arguments are for printf.
#define VANTAGE_REQUIRE(condition, ...)                                                  \
  do {                                                                                   \
    if (condition) break;                                                                \
    std::fprintf(stderr, "On %s, not true: %s\n", name(vantage::backend()), #condition); \
    __VA_OPT__(std::fprintf(stderr, __VA_ARGS__);)                                       \
    std::abort();                                                                        \
  } while (false)

using Words = std::vector<std::uint32_t>;

class Input {
 public:
  Input(const std::uint8_t* data, std::size_t size)
      : bytes_(data, size), random_(bytes_.ConsumeIntegral<std::uint32_t>()) {
    wildness_ = below(4);
  }

  /// The fuzzer's bytes decide while they last, and then numbers that they seeded: a short input is a whole case too.
  std::uint32_t below(std::size_t count) {
    if (bytes_.remaining_bytes() == 0) return random_.below(count);
    return bytes_.ConsumeIntegralInRange<std::uint32_t>(0, static_cast<std::uint32_t>(count - 1));
  }
  bool one_in(std::size_t count) { return below(count) == count - 1; }
  std::uint32_t bits() { return below(std::size_t{1} << 32); }

  /// Any float. Ties, near ties and the ends of the range are common, and in a tame case most are ordinary.
  float real() {
    constexpr float special[] = {0,       1,      0.5F,  1.5707964F, 3.1415927F, 1e-7F, 1e7F, FLT_TRUE_MIN,
                                 FLT_MIN, 1e-19F, 2e19F, FLT_MAX,    HUGE_VALF,  NAN};
    const std::uint32_t kind = below(std::size_t{5} << 2 * (3 - wildness_));
    if (kind == 1) return last_ = std::bit_cast<float>(bits());
    if (kind == 2) return last_ = special[below(std::size(special))] * (one_in(2) ? -1.0F : 1.0F);
    if (kind == 3) return std::bit_cast<float>(std::bit_cast<std::uint32_t>(last_) + below(5) - 2);
    const auto small = static_cast<float>(below(17)) - 8;
    return last_ = kind % 4 == 0 ? small : small + static_cast<float>(below(65536)) / 65535;
  }
  Vec3 point() { return {real(), real(), real()}; }

  /// Mostly around the widths of vectors and words, and at times past a tile.
  std::size_t count() { return below(one_in(16) ? 700 : 71); }

  /// The words of `items` items, each of `components` floats.
  Words reals(std::size_t items, std::size_t components) {
    Words words(items * components);
    for (std::uint32_t& word : words) word = std::bit_cast<std::uint32_t>(real());
    return words;
  }

 private:
  FuzzedDataProvider bytes_;
  test::Random random_;
  std::uint32_t wildness_ = 0;
  float last_ = 1;
};

/// Whether `up` is too near the view for float to tell it from along it, or the view lies on the edge between the two
/// fallbacks. Either answer is then right.
inline bool fallback_is_in_doubt(reference::Vector<double> front, reference::Vector<double> up) {
  if (length(front) == 0) front = {0, 0, -1};
  const double side = length(cross(front, up));
  if (side != 0) return side < 1e-22 * length(front) * length(up);
  return std::abs(front.y * front.y - 0.75 * dot(front, front)) < 1e-6 * dot(front, front);
}

enum class Use { read, write, write_projection };

/// Items in a layout of the fuzzer's choice. Each block ends at its last named byte, where AddressSanitizer watches.
class Array {
 public:
  /// `scalar_words` is 2 for doubles.
  Array(Input& input, Words items, std::size_t words, Use use, std::size_t scalar_words = 1)
      : items_(std::move(items)), words_(words) {
    using detail::Form;
    const std::size_t n = view_.count = items_.size() / words, components = words / scalar_words;
    const std::uint32_t choice = input.below(4);
    view_.form = Form::together;
    if (words == 16) view_.form = static_cast<Form>(use == Use::write_projection ? choice % 2 : choice);
    if (components >= 3 && components <= 4 && choice >= 2) view_.form = Form::split;
    const bool apart = view_.form == Form::split && choice == 2;
    const std::size_t size = apart                                                             ? scalar_words
                             : view_.form == Form::rows_3x4 || view_.form == Form::columns_3x4 ? 12
                                                                                               : words;
    const bool repeated = use == Use::read && input.one_in(8);
    const std::size_t stride = repeated ? 0 : size + (input.one_in(2) ? input.below(50) : 0);
    view_.stride = 4 * stride;

    // Within one struct, split components are rotated, which includes w first.
    const std::size_t turn = input.below(components);
    std::uint32_t* first = nullptr;
    places_.resize(words);
    for (std::size_t c = 0; c < components; ++c) {
      if (c == 0 || apart) {
        const std::size_t lead = input.below(16);
        blocks_.emplace_back(lead + (n == 0 ? 0 : (n - 1) * stride + size), filler);
        first = blocks_.back().data() + lead;
      }
      if (n == 0) continue;
      const int index = words == 16 ? detail::matrix_index(view_.form, int(c))
                        : apart     ? 0
                                    : int(view_.form == Form::split ? (c + turn) % components : c);
      for (std::size_t w = 0; w < scalar_words && index >= 0; ++w)
        places_[c * scalar_words + w] = first + std::size_t(index) * scalar_words + w;
      if (c == 0 || view_.form == Form::split) view_.at[c] = reinterpret_cast<std::byte*>(places_[c * scalar_words]);
    }
    for_each_word([&](std::uint32_t& item, std::uint32_t& placed) { placed = item; });
    read_back();
  }

  const detail::View& view() const { return view_; }
  template <class T>
  In<T> in() const {
    return In<T>(view_);
  }
  template <class T>
  Out<T> out() const {
    return Out<T>(view_);
  }

  /// The packed items that the view now names: repeated if it repeats, and with the last row that a 3x4 implies.
  const Words& items() {
    read_back();
    return items_;
  }
  template <class T>
  T item(std::size_t i) const {
    T value;
    std::memcpy(&value, &items_[i * words_], sizeof value);
    return value;
  }

  /// Whether every byte that the view does not name is as it was.
  bool gaps_are_untouched() {
    read_back();
    for_each_word([](std::uint32_t&, std::uint32_t& placed) { placed = filler; });
    bool untouched = true;
    for (const Words& block : blocks_) {
      for (const std::uint32_t word : block) untouched = untouched && word == filler;
    }
    for_each_word([](std::uint32_t& item, std::uint32_t& placed) { placed = item; });
    return untouched;
  }

 private:
  static constexpr std::uint32_t filler = 0xFFC5A5A5;

  template <class Visit>
  void for_each_word(Visit visit) {
    for (std::size_t w = 0; w < words_; ++w) {
      for (std::size_t i = 0; i < view_.count && places_[w] != nullptr; ++i)
        visit(items_[i * words_ + w], places_[w][i * view_.stride / 4]);
    }
  }
  void read_back() {
    for_each_word([](std::uint32_t& item, std::uint32_t& placed) { item = placed; });
    for (std::size_t w = 0; w < words_; ++w) {
      for (std::size_t i = 0; i < view_.count && places_[w] == nullptr; ++i)
        items_[i * words_ + w] = w == 15 ? std::bit_cast<std::uint32_t>(1.0F) : 0;
    }
  }

  Words items_;
  std::size_t words_;
  std::vector<Words> blocks_;
  std::vector<std::uint32_t*> places_;  ///< Each word of item 0, or null for one that the layout leaves out.
  detail::View view_;
};

void fuzz_map(Input&);
void fuzz_cull(Input&);

}  // namespace vantage::fuzz
