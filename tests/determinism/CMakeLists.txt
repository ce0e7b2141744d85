# No GoogleTest here, since tests/package builds this folder into its host projects too.
add_executable(determinism-tests culls.cpp main.cpp)
target_include_directories(determinism-tests PRIVATE .. ../../lib/src)
target_link_libraries(determinism-tests PRIVATE vantage::vantage)
# The inputs must have the same bits under any host's flags.
target_compile_options(determinism-tests PRIVATE
  "$<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-fast-math;-ffp-contract=off;-Og>")

if(VANTAGE_BUILD_TESTS)
  vantage_warnings(determinism-tests)
  add_test(NAME determinism-tests COMMAND determinism-tests)
  set_tests_properties(determinism-tests PROPERTIES LABELS library)
  add_custom_target(update-hashes COMMAND determinism-tests --update ${CMAKE_CURRENT_SOURCE_DIR}/expected.hpp VERBATIM)
endif()
