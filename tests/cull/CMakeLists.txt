vantage_add_tests(cull_tests)

# Under WebAssembly, threads need a build of their own.
if(NOT EMSCRIPTEN)
  add_subdirectory(threads)
endif()
