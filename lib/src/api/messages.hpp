// What a call says about a faulty argument. Each message is static, and starts with the argument's name.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "vantage/result.hpp"

namespace vantage {

/// Text as a template argument.
template <std::size_t Size>
struct Text {
  char characters[Size] = {};

  constexpr Text(const char (&text)[Size]) { std::copy_n(text, Size, characters); }
};

enum class Fault { count, ragged, slice, null, stride, too_many, overlap, short_output, no_last_row, layout };

struct Complaint {
  Error error;
  std::string_view text;
};

/// For each Fault, in order.
inline constexpr Complaint complaints[] = {
    {Error::count_mismatch, ": has the wrong number of items"},
    {Error::count_mismatch, ": its arrays differ in length"},
    {Error::bad_argument, ": the slice ends past the end"},
    {Error::null_pointer, ": null pointer"},
    {Error::bad_stride, ": stride too small or too large, or not 4-byte aligned"},
    {Error::too_many, ": more than 2^32 - 1 items"},
    {Error::overlap, ": overlaps another argument"},
    {Error::short_output, ": too short"},
    {Error::bad_argument, ": a 3x4 matrix cannot hold a projection"},
    {Error::bad_argument, ": its layout is unknown, or does not suit its type"}};

/// One argument's message for each Fault, end to end. A pointer to each would take more room than the text.
struct Messages {
  const char* text;

  bool operator==(const Messages&) const = default;
};

template <Text Name>
inline constexpr auto text_of_messages = [] {
  constexpr std::size_t size = [] {
    std::size_t total = 0;
    for (const Complaint& complaint : complaints) total += sizeof Name.characters + complaint.text.size();
    return total;
  }();
  std::array<char, size> text{};
  auto to = text.begin();
  for (const Complaint& complaint : complaints) {
    to = std::copy_n(Name.characters, sizeof Name.characters - 1, to);
    to = std::copy(complaint.text.begin(), complaint.text.end(), to) + 1;
  }
  return text;
}();

template <Text Name>
inline constexpr Messages messages_for{text_of_messages<Name>.data()};

inline Result failure(Error error, const char* text) { return {error, 0, text}; }

Result failure(Fault, Messages);

}  // namespace vantage
