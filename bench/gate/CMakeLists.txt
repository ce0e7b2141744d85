# Also a project of its own (cmake -S bench/gate), for those who want the gate without the library.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 4.4)
  project(vantage-gate LANGUAGES CXX)
endif()

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)
if(NOT TARGET vantage_text)
  add_subdirectory(../text text)
endif()

add_library(vantage-gate-core STATIC
  benchmark_output.cpp
  comparison.cpp
  executable.cpp
  process.cpp
  report_json.cpp
  report_junit.cpp
  report_table.cpp
  statistics.cpp
  text.cpp
  trial.cpp)
target_compile_features(vantage-gate-core PUBLIC cxx_std_23)
target_include_directories(vantage-gate-core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(vantage-gate-core
  PUBLIC vantage_text PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::libuv)

add_executable(vantage-gate main.cpp options.cpp)
target_link_libraries(vantage-gate PRIVATE vantage-gate-core CLI11::CLI11)

# The gate waits for the benchmarks that it runs, so it is built for a short compile.
target_compile_options(vantage-gate-core PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
target_compile_options(vantage-gate PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

if(COMMAND vantage_warnings)
  vantage_warnings(vantage-gate-core)
  vantage_warnings(vantage-gate)
endif()
