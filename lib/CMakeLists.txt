include(${PROJECT_SOURCE_DIR}/cmake/backends.cmake)

file(GLOB sources CONFIGURE_DEPENDS src/api/*.cpp src/backends/*.cpp src/backends/scalar/*.cpp)
file(GLOB VANTAGE_SIMD_SOURCES CONFIGURE_DEPENDS src/backends/simd/*.cpp)

add_library(vantage ${sources})
add_library(vantage::vantage ALIAS vantage)
vantage_library_flags(vantage)
vantage_add_backends(vantage)
target_compile_features(vantage PUBLIC cxx_std_20)
target_include_directories(vantage PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(vantage PROPERTIES DEFINE_SYMBOL VANTAGE_BUILDING_SHARED)
