find_package(glm CONFIG QUIET)
if(NOT glm_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_executable(vantage-frame main.cpp)
target_link_libraries(vantage-frame PRIVATE vantage::vantage glm::glm)
vantage_warnings(vantage-frame)
add_test(NAME frame_example COMMAND vantage-frame)
