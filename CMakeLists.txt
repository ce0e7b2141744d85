cmake_minimum_required(VERSION 4.4)
project(vantage VERSION 0.1.0 DESCRIPTION "SIMD-batched camera and culling kernels" LANGUAGES CXX)

include(cmake/compiler.cmake)
include(cmake/options.cmake)

add_subdirectory(lib)

# Half of a source's time would go on reading headers, so each program is compiled as one.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

if(VANTAGE_BUILD_BENCH)
  add_subdirectory(bench)
endif()

if(VANTAGE_BUILD_TESTS)
  enable_language(C)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples/frame)
endif()

if(VANTAGE_INSTALL)
  include(cmake/install.cmake)
endif()
