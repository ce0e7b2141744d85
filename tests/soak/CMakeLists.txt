# The programs that measure the figures in the docs.
foreach(tool soak room stack accuracy)
  add_executable(vantage-${tool} ${tool}.cpp)
  target_include_directories(vantage-${tool} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/lib/src)
  target_compile_options(vantage-${tool} PRIVATE
    $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off$<SEMICOLON>-fno-math-errno>)
  target_link_libraries(vantage-${tool} PRIVATE vantage::vantage)
  vantage_warnings(vantage-${tool})
endforeach()

add_test(NAME soak COMMAND vantage-soak 1e6)
# Sanitizers pad every frame, and WebAssembly's whole stack is smaller than what the program paints.
if(NOT EMSCRIPTEN AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME stack COMMAND vantage-stack)
endif()
