# cmake -S examples/c -B build/c -DCMAKE_PREFIX_PATH=<where Vantage is installed>
cmake_minimum_required(VERSION 4.4)
project(cull LANGUAGES C)

find_package(vantage REQUIRED)

add_executable(cull cull.c)
target_link_libraries(cull PRIVATE vantage::vantage)
