include(${PROJECT_SOURCE_DIR}/cmake/backends.cmake)

file(GLOB sources CONFIGURE_DEPENDS src/backends/*.cpp src/backends/scalar/*.cpp src/index/*.cpp)
file(GLOB api_sources CONFIGURE_DEPENDS src/api/*.cpp)
file(GLOB c_api_sources CONFIGURE_DEPENDS src/c_api/*.cpp)
file(GLOB VANTAGE_SIMD_SOURCES CONFIGURE_DEPENDS src/backends/simd/*.cpp)

add_library(vantage ${sources})
add_library(vantage::vantage ALIAS vantage)
vantage_library_flags(vantage)
vantage_add_backends(vantage)
# The headers ask less than the sources, so that an engine need not change its own standard.
target_compile_features(vantage INTERFACE cxx_std_20)
target_include_directories(vantage PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Until 1.0, each minor version may change the ABI.
set_target_properties(vantage PROPERTIES DEFINE_SYMBOL VANTAGE_BUILDING_SHARED
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # Linked with a host's -ffast-math, the library would switch on flush-to-zero as it loads.
  target_link_options(vantage PRIVATE -fno-fast-math LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  # The C functions then call the C++ ones directly. Some toolchains would add a second, older table of hashes.
  target_link_options(vantage PRIVATE LINKER:-Bsymbolic-functions,--hash-style=gnu)
endif()

add_library(vantage_api OBJECT ${api_sources} ${c_api_sources})
vantage_library_flags(vantage_api)
target_sources(vantage PRIVATE $<TARGET_OBJECTS:vantage_api>)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(vantage_api PRIVATE VANTAGE_BUILDING_SHARED)
endif()
# Compiled one by one, these short sources would spend more than half of their time on headers. The index stays apart,
# so that a program without one links no allocation.
vantage_compile_as_two(vantage_api "index[^/]*$" ${api_sources})
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # They mostly pass arguments on, and -O3 only enlarges them. Pairing their stores in vectors stalls the loads.
  target_compile_options(vantage_api PRIVATE "$<$<CONFIG:Release>:-O2;-ftree-vectorize>" -fno-tree-slp-vectorize)
endif()
