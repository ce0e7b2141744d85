// Building the small files that the readers' tests read.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>

#include "scenes/readers.hpp"

namespace vantage::test {

template <class T = float>
std::string bytes_of(std::initializer_list<T> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

inline void expect_refusal(const std::function<void()>& read, const std::string& cause) {
  try {
    read();
    ADD_FAILURE() << "not refused: " << cause;
  } catch (const scenes::SceneError& error) {
    EXPECT_TRUE(std::string(error.what()).contains(cause)) << error.what() << "\nlacks: " << cause;
  }
}

inline void expect_near(Vec3 got, Vec3 want) {
  EXPECT_NEAR(got.x, want.x, 2e-4);
  EXPECT_NEAR(got.y, want.y, 2e-4);
  EXPECT_NEAR(got.z, want.z, 2e-4);
}

}  // namespace vantage::test
