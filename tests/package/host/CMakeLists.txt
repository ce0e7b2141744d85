# A project that uses Vantage: as a subfolder, from a git URL, or else as an installed package.
cmake_minimum_required(VERSION 4.4)
project(host LANGUAGES CXX)

if(HOST_SUBDIRECTORY)
  add_subdirectory(${HOST_SUBDIRECTORY} vantage)
elseif(HOST_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(vantage GIT_REPOSITORY ${HOST_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(vantage)
else()
  find_package(vantage 0.1 REQUIRED)
endif()

if(TARGET core_tests OR TARGET vantage-run)
  message(FATAL_ERROR "Vantage builds its tests or tools inside another project")
endif()

add_executable(host host.cpp)
target_link_libraries(host PRIVATE vantage::vantage)

add_subdirectory(../../determinism determinism)
set_target_properties(determinism-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
