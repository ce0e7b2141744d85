# Each test is a short run from a fixed seed. For a long one: build/fuzz/bin/fuzz-calls -max_total_time=600
function(vantage_add_fuzzer name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/lib/src)
  target_compile_options(${name} PRIVATE -ffp-contract=off)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name} PRIVATE vantage::vantage)
  vantage_warnings(${name})
endfunction()

vantage_add_fuzzer(fuzz-calls calls.cpp culls.cpp maps.cpp)
add_test(NAME fuzz-calls COMMAND fuzz-calls -seed=1 -runs=2000 -verbosity=0)

if(NOT TARGET vantage_scenes)
  add_subdirectory(${PROJECT_SOURCE_DIR}/bench/scenes scenes)
endif()
target_compile_options(vantage_scenes PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(vantage_text PRIVATE -fsanitize=fuzzer-no-link)
vantage_add_fuzzer(fuzz-scene-readers scene_readers.cpp)
target_link_libraries(fuzz-scene-readers PRIVATE vantage_scenes)
# libFuzzer saves what it finds in the first folder.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scene_corpus)
add_test(NAME fuzz-scene-readers
  COMMAND fuzz-scene-readers -seed=1 -runs=10000 -verbosity=0 scene_corpus ${CMAKE_CURRENT_SOURCE_DIR}/scene_seeds)
