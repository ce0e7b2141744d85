#include "api/messages.hpp"

#include <cstring>

namespace vantage {

Result failure(Fault fault, Messages messages) {
  const char* text = messages.text;
  for (int before = 0; before < static_cast<int>(fault); ++before) text += std::strlen(text) + 1;
  return failure(complaints[static_cast<int>(fault)].error, text);
}

}  // namespace vantage
