vantage_add_tests(c-api-tests)

add_executable(example-c ${PROJECT_SOURCE_DIR}/examples/c/cull.c)
# The oldest C that the header serves.
set_target_properties(example-c PROPERTIES C_STANDARD 99)
target_link_libraries(example-c PRIVATE vantage::vantage)
vantage_warnings(example-c)
add_test(NAME example-c COMMAND example-c)
