add_subdirectory(scenes)
add_subdirectory(report)
add_subdirectory(gate)
