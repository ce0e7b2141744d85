find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)

# Everything but the cases, so that tests can run it on cases of their own.
file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(vantage_bench_harness STATIC ${sources})
target_link_libraries(vantage_bench_harness PUBLIC vantage_scenes PRIVATE vantage_report benchmark::benchmark ${CMAKE_DL_LIBS})
get_property(modules GLOBAL PROPERTY VANTAGE_PEER_MODULES)
list(TRANSFORM modules REPLACE ".+" "\"\\0\"")
list(JOIN modules "," modules)
set_property(SOURCE harness/peer_modules.cpp PROPERTY COMPILE_DEFINITIONS "VANTAGE_PEER_MODULES=${modules}")
# Google Benchmark 1.7 refuses a unit after a time, and later versions warn without one.
set_property(SOURCE harness/program.cpp PROPERTY COMPILE_DEFINITIONS
  "VANTAGE_SECONDS=\"$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>\"")

file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)
file(GLOB sources CONFIGURE_DEPENDS data/*.cpp)
add_executable(vantage-bench main.cpp ${cases} ${sources})
# Each has its own registration, sizes and layouts.
set_property(SOURCE ${cases} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(vantage-bench PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(vantage-bench PRIVATE vantage_bench_harness Threads::Threads)

# Lower levels compile sooner. What is timed lies in the library, the peers and the floor.
target_compile_options(vantage_bench_harness PRIVATE -O1)
set_property(SOURCE harness/floor.cpp PROPERTY COMPILE_OPTIONS -O2)
target_compile_options(vantage-bench PRIVATE -O2 -fno-math-errno)
vantage_warnings(vantage_bench_harness)
vantage_warnings(vantage-bench)

if(VANTAGE_BENCH_PEERS AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  find_package(Bullet MODULE QUIET)
endif()
if(BULLET_FOUND)
  target_link_libraries(vantage-bench PRIVATE ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
  target_include_directories(vantage-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  set_property(SOURCE cases/index.cpp data/index_job.cpp data/bullet_tree.cpp PROPERTY COMPILE_DEFINITIONS VANTAGE_HAS_BULLET)
  set_property(SOURCE data/bullet_tree.cpp PROPERTY COMPILE_OPTIONS
    -O3 -march=native $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()
