# Apart from the rest, so that a ThreadSanitizer build can run these alone: ctest -L threads.
vantage_add_tests(thread_tests)
set_property(TEST thread_tests APPEND PROPERTY LABELS threads)
find_package(Threads REQUIRED)
target_link_libraries(thread_tests PRIVATE Threads::Threads)

if(NOT CMAKE_CROSSCOMPILING)
  find_package(TBB CONFIG QUIET)
endif()
# ThreadSanitizer cannot see how an uninstrumented oneTBB hands work between threads.
if(TBB_FOUND AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_link_libraries(thread_tests PRIVATE TBB::tbb)
  target_compile_definitions(thread_tests PRIVATE VANTAGE_TEST_TBB)
endif()
