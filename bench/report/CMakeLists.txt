find_package(pugixml REQUIRED)

add_library(vantage_report STATIC
  accuracy_chart.cpp
  cases.cpp
  map.cpp
  markup.cpp
  page.cpp
  size_chart.cpp
  speedup_chart.cpp)
target_link_libraries(vantage_report PUBLIC vantage_scenes PRIVATE pugixml::pugixml)
# Nothing here is timed, so it is built for a short compile.
target_compile_options(vantage_report PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
# Each chart has its own width, height and so on.
set_target_properties(vantage_report PROPERTIES UNITY_BUILD OFF)
vantage_warnings(vantage_report)
