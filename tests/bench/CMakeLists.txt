# The harness on cases whose results and times are known.
add_executable(toy-bench toy/cases.cpp ${PROJECT_SOURCE_DIR}/bench/suite/main.cpp)
target_link_libraries(toy-bench PRIVATE vantage_bench_harness)
vantage_warnings(toy-bench)

vantage_add_tests(bench-tests)
target_link_libraries(bench-tests PRIVATE vantage_bench_harness)
target_compile_definitions(bench-tests PRIVATE TOY_BENCH_PATH="$<TARGET_FILE:toy-bench>")
add_dependencies(bench-tests toy-bench)

# Every call and layout, at the sizes that take no time, with the peers too if they have been built.
add_test(NAME bench-results COMMAND vantage-bench --check "--benchmark_filter=/(1|7|64|200)/")
