# The installed package: the component "library", and the component "tools" if it is asked for.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vantage)
get_target_property(library_type vantage TYPE)

# What a C compiler must add to link the static library.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
list(REMOVE_DUPLICATES runtime)
if(library_type STREQUAL "STATIC_LIBRARY")
  foreach(library IN LISTS runtime)
    target_link_libraries(vantage INTERFACE $<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${library}>>)
    string(APPEND pc_runtime " -l${library}")
  endforeach()
endif()

install(TARGETS vantage EXPORT vantage
  RUNTIME COMPONENT library LIBRARY COMPONENT library ARCHIVE COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY lib/include/vantage TYPE INCLUDE COMPONENT library)

# With no dependency to find, the exported targets are the whole configuration.
install(EXPORT vantage NAMESPACE vantage:: FILE vantageConfig.cmake DESTINATION ${package_dir} COMPONENT library)
write_basic_package_version_file(vantageConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/vantageConfigVersion.cmake DESTINATION ${package_dir} COMPONENT library)

# Paths start from the file's own folder, so that the tree can be moved.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/vantage.pc.in vantage.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vantage.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)

set(CPACK_COMPONENTS_ALL library)
if(VANTAGE_BUILD_BENCH)
  list(APPEND CPACK_COMPONENTS_ALL tools)
  file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  foreach(tool vantage-run vantage-bench vantage-gate)
    if(NOT TARGET ${tool})
      continue()
    endif()
    if(library_type STREQUAL "SHARED_LIBRARY")
      set_target_properties(${tool} PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_library}")
    endif()
    install(TARGETS ${tool} RUNTIME COMPONENT tools EXCLUDE_FROM_ALL)
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR TGZ)
  endif()
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
  set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/\\\\.cache/" "^${PROJECT_SOURCE_DIR}/build/")
  include(CPack)
endif()
