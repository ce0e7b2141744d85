#pragma once

#include <string>
#include <string_view>

namespace vantage {

/// Any bytes as one line of valid UTF-8 that is safe in a terminal and in XML. Bytes that are not UTF-8 become \xNN.
/// Control characters, and those that reorder text, become \uNNNN.
std::string printable(std::string_view bytes);

}  // namespace vantage
