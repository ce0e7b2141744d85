find_package(pugixml REQUIRED)

vantage_add_tests(scenes-tests)
target_link_libraries(scenes-tests PRIVATE vantage_job vantage_report pugixml::pugixml)

add_test(NAME vantage-run COMMAND vantage-run --objects 2000 --cameras 100)
add_test(NAME vantage-run.missing-scene COMMAND vantage-run --scene no-such-scene)
set_tests_properties(vantage-run.missing-scene PROPERTIES PASS_REGULAR_EXPRESSION "no-such-scene.bounds is missing")
