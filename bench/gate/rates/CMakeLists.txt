# The programs that measure.sh compares. A project of its own, so that it can be built against any Google Benchmark.
cmake_minimum_required(VERSION 4.4)
project(vantage-gate-rates LANGUAGES CXX)
find_package(benchmark REQUIRED)

function(add_four_cases name transform_passes)
  add_executable(${name} four_cases.cpp)
  target_compile_features(${name} PRIVATE cxx_std_23)
  target_compile_definitions(${name} PRIVATE TRANSFORM_PASSES=${transform_passes})
  target_link_libraries(${name} PRIVATE benchmark::benchmark)
endfunction()

add_four_cases(base 10)
add_four_cases(equal 10)
add_four_cases(slowed 11)
