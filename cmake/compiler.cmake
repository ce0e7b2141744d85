# Refuses a compiler older than those that are tested. Cross compilers are packaged a release behind.
set(least_GNU 16)
set(least_Clang 22)
if(CMAKE_CROSSCOMPILING)
  set(least_GNU 15)
  set(least_Clang 21)
endif()

set(least ${least_${CMAKE_CXX_COMPILER_ID}})
if(least AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS least)
  message(FATAL_ERROR "Vantage needs ${CMAKE_CXX_COMPILER_ID} ${least} or later, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler, and configure a new build folder.")
endif()
