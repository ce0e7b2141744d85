# Cross builds have no packaged GoogleTest, so they compile its source.
set(VANTAGE_GOOGLETEST_SOURCE "" CACHE PATH "GoogleTest's source, to build in place of an installed package")
if(VANTAGE_GOOGLETEST_SOURCE)
  set(INSTALL_GTEST OFF)
  set(BUILD_GMOCK OFF)
  add_subdirectory(${VANTAGE_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
else()
  find_package(GTest CONFIG REQUIRED)
endif()

# One executable and one CTest test for the current folder: starting a process is slow under emulation.
function(vantage_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/lib/src)
  target_compile_definitions(${name} PRIVATE VANTAGE_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
  # The tests compile in half the time, and the library is optimised all the same.
  target_compile_options(${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off$<SEMICOLON>-Og>)
  target_link_libraries(${name} PRIVATE vantage::vantage GTest::gtest_main)
  vantage_warnings(${name})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_subdirectory(docs)
add_subdirectory(kernels)
add_subdirectory(index)
add_subdirectory(platform)
add_subdirectory(soak)

if(VANTAGE_BUILD_BENCH)
  add_subdirectory(gate)
endif()
