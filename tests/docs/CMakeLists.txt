# Compiles and runs every ```cpp block of the manual. extract.cmake says how blocks are read.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

add_executable(docs_tests ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)
target_link_libraries(docs_tests PRIVATE vantage::vantage)
target_compile_options(docs_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
add_test(NAME docs_tests COMMAND docs_tests)

set(available "")
if(NOT CMAKE_CROSSCOMPILING)
  set(packages glm Eigen3 TBB Threads)
  set(targets glm::glm Eigen3::Eigen TBB::tbb Threads::Threads)
  foreach(package target IN ZIP_LISTS packages targets)
    find_package(${package} QUIET)
    if(TARGET ${target})
      list(APPEND available ${package})
      target_link_libraries(docs_tests PRIVATE ${target})
    endif()
  endforeach()
endif()

add_custom_command(OUTPUT examples.cpp
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" "-DAVAILABLE=${available}" -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
  DEPENDS ${pages} extract.cmake
  VERBATIM)
