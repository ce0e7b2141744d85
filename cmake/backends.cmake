# Compiles the kernels once for each instruction set of the target CPU.

# Only the include path: xsimd's own package rejects newer versions, and Debian's names a library that is not there.
find_path(VANTAGE_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp DOC "The folder that holds xsimd/xsimd.hpp")
if(NOT VANTAGE_XSIMD_INCLUDE_DIR)
  message(FATAL_ERROR "Vantage needs xsimd 8.1 or later (libxsimd-dev). Install it, or set VANTAGE_XSIMD_INCLUDE_DIR.")
endif()

# What every source of the library is built with. The results must not depend on the host project's maths flags.
function(vantage_library_flags target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib/include ${PROJECT_SOURCE_DIR}/lib/src)
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-strict-aliasing -fno-lto)
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON
    INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
  vantage_warnings(${target})
endfunction()

# Left to the linker, one copy of an inline function would serve every instruction set, and it could be the AVX-512
# one. So these objects are always optimised, never take part in LTO, and have namespaces of their own.
function(vantage_add_backend library isa)
  if(NOT isa IN_LIST VANTAGE_BACKENDS)
    return()
  endif()
  string(TOUPPER ${isa} upper)
  add_library(vantage_${isa} OBJECT ${VANTAGE_SIMD_SOURCES})
  vantage_library_flags(vantage_${isa})
  target_include_directories(vantage_${isa} SYSTEM PRIVATE ${VANTAGE_XSIMD_INCLUDE_DIR})
  target_compile_definitions(vantage_${isa} PRIVATE VANTAGE_ISA=${isa} VANTAGE_ISA_${upper} xsimd=xsimd_${isa} NDEBUG)
  target_compile_options(vantage_${isa} PRIVATE -O2 ${ARGN})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC otherwise keeps structs of vectors in memory and copies them 16 bytes at a time, which is five times slower.
    target_compile_options(vantage_${isa} PRIVATE --param=sra-max-scalarization-size-Ospeed=4096)
    # A lambda cannot be marked as briefly as a function, and one left as a call spills every vector.
    target_compile_options(vantage_${isa} PRIVATE -finline-limit=100000 --param=early-inlining-insns=2000
      --param=large-function-growth=10000 --param=inline-unit-growth=10000 --param=large-stack-frame-growth=100000)
    if(isa MATCHES "^avx" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
      string(REPLACE avx2 avx256 bits ${isa})
      string(REPLACE avx "" bits ${bits})
      target_compile_options(vantage_${isa} PRIVATE -mmove-max=${bits} -mstore-max=${bits})
    endif()
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
    target_compile_options(vantage_${isa} PRIVATE "SHELL:-mllvm -inline-threshold=10000")
  endif()
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:vantage_${isa}>)
  target_compile_definitions(${library} PRIVATE VANTAGE_HAS_${upper})
  set_property(GLOBAL APPEND PROPERTY VANTAGE_ISAS ${isa})
endfunction()

function(vantage_add_backends library)
  string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
  if(EMSCRIPTEN)
    vantage_add_backend(${library} wasm -msimd128)
  elseif(processor MATCHES "^(x86_64|amd64)$")
    set(avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
    vantage_add_backend(${library} sse2)
    vantage_add_backend(${library} avx2 ${avx2})
    # GCC 12's own AVX-512 header sets off these warnings with its deliberately undefined vectors.
    vantage_add_backend(${library} avx512 ${avx2} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized$<SEMICOLON>-Wno-uninitialized>")
  elseif(processor MATCHES "^(aarch64|arm64)$")
    vantage_add_backend(${library} neon)
  endif()
endfunction()
