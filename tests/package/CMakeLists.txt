# run.sh tests the packages, on Linux. Here the same host program meets the real <windows.h>.
if(WIN32)
  add_executable(host host/host.cpp)
  target_link_libraries(host PRIVATE vantage::vantage)
  vantage_warnings(host)
  add_test(NAME host COMMAND host)
endif()
