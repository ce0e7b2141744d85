find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
include(GoogleTest)

add_executable(scripted-benchmark scripted_benchmark.cpp)
target_compile_features(scripted-benchmark PRIVATE cxx_std_23)
target_link_libraries(scripted-benchmark PRIVATE benchmark::benchmark)

add_executable(gate-tests benchmark_output_test.cpp command_test.cpp decision_test.cpp report_test.cpp)
target_link_libraries(gate-tests PRIVATE
  vantage-gate-core GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_definitions(gate-tests PRIVATE
  GATE_PATH="$<TARGET_FILE:vantage-gate>"
  SCRIPTED_BENCHMARK_PATH="$<TARGET_FILE:scripted-benchmark>")
add_dependencies(gate-tests vantage-gate scripted-benchmark)

if(COMMAND vantage_warnings)
  vantage_warnings(scripted-benchmark)
  vantage_warnings(gate-tests)
endif()

gtest_discover_tests(gate-tests TEST_PREFIX gate. DISCOVERY_MODE PRE_TEST)

# They compile sooner.
target_compile_options(gate-tests PRIVATE -Og)
