vantage_add_tests(core_tests)

get_property(isas GLOBAL PROPERTY VANTAGE_ISAS)
string(JOIN "," built scalar ${isas})
set_property(SOURCE guest_test.cpp PROPERTY COMPILE_DEFINITIONS VANTAGE_BUILT_BACKENDS="${built}")

# The conversions are tested on the real libraries, where the target has them.
find_package(glm CONFIG QUIET)
if(TARGET glm::glm)
  target_link_libraries(core_tests PRIVATE glm::glm)
  target_compile_definitions(core_tests PRIVATE VANTAGE_TEST_GLM)
endif()
find_package(Eigen3 CONFIG QUIET)
if(TARGET Eigen3::Eigen)
  target_link_libraries(core_tests PRIVATE Eigen3::Eigen)
  target_compile_definitions(core_tests PRIVATE VANTAGE_TEST_EIGEN)
endif()

# The environment is read once, so each setting needs a process of its own.
foreach(wanted scalar unknown)
  add_test(NAME backend_${wanted} COMMAND core_tests --gtest_filter=Backends.TheFirst*)
  set_tests_properties(backend_${wanted} PROPERTIES ENVIRONMENT VANTAGE_BACKEND=${wanted})
endforeach()
add_test(NAME backend_missing COMMAND core_tests --gtest_filter=Backends.AllThatAreExpected*)
set_tests_properties(backend_missing PROPERTIES
  ENVIRONMENT VANTAGE_EXPECT_BACKENDS=scalar,unknown PASS_REGULAR_EXPRESSION "unknown is expected but does not run")
