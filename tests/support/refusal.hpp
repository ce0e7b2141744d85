#pragma once

#include <gtest/gtest.h>

#include <string>

#include "vantage/result.hpp"

namespace vantage::test {

/// Whether a call failed with this error, a count of 0, and a message that starts by naming `argument`.
inline ::testing::AssertionResult is_refusal(const Result& result, Error error, const std::string& argument) {
  const std::string message = result.message;
  if (!result && result.error == error && result.count == 0 && message.starts_with(argument + ": ")) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "error " << static_cast<int>(result.error) << ", count " << result.count
                                       << ", message \"" << message << '"';
}

}  // namespace vantage::test
