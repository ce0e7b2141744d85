#include "text/printable.hpp"

#include <utf8.h>

#include <cstdint>
#include <format>

namespace vantage {
namespace {

bool is_unprintable(char32_t c) {
  const bool control = c < 0x20 || (c >= 0x7f && c <= 0x9f);
  const bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  const bool illegal_in_xml = c == 0xfffe || c == 0xffff;
  return control || breaks_or_reorders || illegal_in_xml;
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  for (auto next = bytes.begin(); next != bytes.end();) {
    for (const auto invalid = utf8::find_invalid(next, bytes.end()); next != invalid;) {
      const auto first = next;
      const std::uint32_t c = utf8::next(next, invalid);
      if (is_unprintable(c)) {
        text += std::format("\\u{:04x}", c);
      } else {
        text.append(first, next);
      }
    }
    if (next != bytes.end()) text += std::format("\\x{:x}", static_cast<unsigned char>(*next++));
  }
  return text;
}

}  // namespace vantage
