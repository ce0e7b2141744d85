find_package(glm REQUIRED)

add_library(vantage_scenes STATIC checks.cpp city.cpp load.cpp records.cpp scene.cpp)
target_include_directories(vantage_scenes PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(vantage_scenes PUBLIC vantage::vantage glm::glm)
vantage_warnings(vantage_scenes)
