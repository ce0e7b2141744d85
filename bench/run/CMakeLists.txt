find_package(CLI11 REQUIRED)

add_library(vantage_job STATIC flight.cpp job.cpp table.cpp verdicts.cpp)
target_include_directories(vantage_job PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(vantage_job PUBLIC vantage_scenes)
vantage_warnings(vantage_job)

add_executable(vantage-run main.cpp)
target_link_libraries(vantage-run PRIVATE vantage_job CLI11::CLI11)
# Optimising CLI11 would take longer than the whole job.
target_compile_options(vantage-run PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
vantage_warnings(vantage-run)
