// A fixture that runs each of its tests on every back end of this CPU.
//
//     using Slerp = BackendTest;
//     TEST_P(Slerp, TakesTheShorterArc) { ... }
//     VANTAGE_ON_EVERY_BACKEND(Slerp);
#pragma once

#include <gtest/gtest.h>

#include "vantage/backend.hpp"

namespace vantage::test {

class BackendTest : public ::testing::TestWithParam<Backend> {
 protected:
  void SetUp() override { ASSERT_TRUE(use_backend(GetParam())); }
  void TearDown() override { ASSERT_TRUE(use_backend(before_)); }

 private:
  Backend before_ = backend();
};

}  // namespace vantage::test

#define VANTAGE_ON_EVERY_BACKEND(Suite)                                                                            \
  INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::ValuesIn(vantage::backends().begin(), vantage::backends().end()), \
                           [](const auto& instance) { return vantage::name(instance.param); })
