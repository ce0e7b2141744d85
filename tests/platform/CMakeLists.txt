get_property(isas GLOBAL PROPERTY VANTAGE_ISAS)

# vantage_test_symbols(NAME OBJECTS OWN)
function(vantage_test_symbols name objects own)
  add_test(NAME symbols.${name} COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${objects}" "-DOWN=${own}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)
endfunction()

# Sanitizers add initialisers, and stop the inlining that the objects rely on.
if(MSVC OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
vantage_test_symbols(api "$<TARGET_OBJECTS:vantage>;$<TARGET_OBJECTS:vantage_api>" ".")
foreach(isa IN LISTS isas)
  # An nm that is older than the compiler leaves some names mangled.
  vantage_test_symbols(${isa} "$<TARGET_OBJECTS:vantage_${isa}>"
    "vantage::${isa}::|xsimd_${isa}::|_ZN7vantage[0-9]${isa}")
endforeach()

find_program(VANTAGE_QEMU qemu-x86_64)
if(VANTAGE_QEMU AND sse2 IN_LIST isas AND NOT CMAKE_CROSSCOMPILING)
  # No SSE4, no AVX, and AVX2 that the operating system has switched off.
  # VANTAGE_EXPECT_BACKENDS describes the real CPU, so its test is left out.
  foreach(cpu qemu64 Nehalem Haswell,-xsave)
    add_test(NAME old-cpu.${cpu} COMMAND ${VANTAGE_QEMU} -cpu ${cpu} $<TARGET_FILE:core_tests>
      --gtest_filter=Backends.*:-*AllThatAreExpected*)
    set_tests_properties(old-cpu.${cpu} PROPERTIES ENVIRONMENT VANTAGE_EXPECT_CHOICE=sse2)
  endforeach()
endif()
