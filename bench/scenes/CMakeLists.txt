find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)
if(NOT TARGET vantage_text)
  add_subdirectory(../text text)
endif()

add_library(vantage_scenes STATIC
  checks.cpp
  city.cpp
  gltf/accessor.cpp
  gltf/hierarchy.cpp
  gltf/parse.cpp
  gltf/precheck.cpp
  gltf/read.cpp
  load.cpp
  records.cpp
  scene.cpp)
target_include_directories(vantage_scenes PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(vantage_scenes
  PUBLIC vantage::vantage vantage_text glm::glm PRIVATE nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF)
# Nothing here is timed, and a fresh clone waits for it to compile.
target_compile_options(vantage_scenes PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
vantage_warnings(vantage_scenes)
