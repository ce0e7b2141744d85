# Compiles the kernels once for each instruction set of the target CPU.

# Only the include path: xsimd's own package rejects newer versions, and Debian's names a library that is not there.
find_path(VANTAGE_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp DOC "The folder that holds xsimd/xsimd.hpp")
if(NOT VANTAGE_XSIMD_INCLUDE_DIR)
  message(FATAL_ERROR "Vantage needs xsimd 8.1 or later (libxsimd-dev). Install it, or set VANTAGE_XSIMD_INCLUDE_DIR.")
endif()

# The results must not depend on the host project's maths flags, and no source may take part in its LTO.
if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  # From Visual Studio 2022 on, /fp:precise fuses no multiply and add.
  set(exact_flags /fp:precise /GL- /permissive- /bigobj)
  set(optimised_flags /O2 /Ob2)
  set(avx2_flags /arch:AVX2)
  set(avx512_flags /arch:AVX512)
else()
  set(exact_flags -fno-fast-math -ffp-contract=off -fno-math-errno -fno-strict-aliasing -fno-lto)
  set(optimised_flags -O2)
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
  set(avx512_flags -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills wide vectors with aligned moves, though it aligns a Windows stack to 16 bytes only. Binutils 2.38.
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
  endif()
  list(PREPEND avx512_flags ${avx2_flags})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    # GCC otherwise clears a few words with rep stos, which takes as long as culling 50 spheres.
    list(APPEND exact_flags -mstringop-strategy=libcall)
  elseif(MSVC)
    list(TRANSFORM exact_flags PREPEND /clang:)
  endif()
endif()
if(VANTAGE_BUILD_FUZZERS)
  # Tracing comparisons finds magic numbers, which the library's input does not have, and slows every loop.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()
if(MSVC)
  # Run-time checks cannot be combined with /O2. This changes them for the library's folder alone.
  string(REGEX REPLACE "[/-]RTC[1csu]+" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
  set(CMAKE_MSVC_RUNTIME_CHECKS "")
endif()

# What every source of the library is built with.
function(vantage_library_flags target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib/include ${PROJECT_SOURCE_DIR}/lib/src)
  target_compile_options(${target} PRIVATE ${exact_flags})
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON
    INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Padding, and saving registers only on the paths that use them, add size and no speed. On x86, GCC aligns the loops
    # that fit a cache line all the same.
    target_compile_options(${target} PRIVATE
      -fno-align-loops -fno-align-functions -fno-align-jumps -fno-align-labels -fno-shrink-wrap-separate)
  endif()
  vantage_warnings(${target})
endfunction()

# vantage_compile_as_two(TARGET REGEX SOURCE...) compiles the sources that match as one, and the others as another.
function(vantage_compile_as_two target regex)
  if(DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP first)
  list(FILTER ARGN INCLUDE REGEX "${regex}")
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP second)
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
  target_compile_options(vantage_${isa} PRIVATE ${optimised_flags} ${ARGN})
  # Reading xsimd would take a quarter of each source's time.
  vantage_compile_as_two(vantage_${isa} "/(cull|index)\\.cpp$" ${VANTAGE_SIMD_SOURCES})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC otherwise keeps structs of vectors in memory and copies them 16 bytes at a time, which is five times slower.
    target_compile_options(vantage_${isa} PRIVATE --param=sra-max-scalarization-size-Ospeed=4096)
    # A lambda cannot be marked as briefly as a function, and one left as a call spills every vector.
    target_compile_options(vantage_${isa} PRIVATE -finline-limit=100000 --param=early-inlining-insns=2000
      --param=large-function-growth=10000 --param=inline-unit-growth=10000 --param=large-stack-frame-growth=100000)
    if(isa MATCHES "^avx")
      string(REPLACE avx2 avx256 bits ${isa})
      string(REPLACE avx "" bits ${bits})
      target_compile_options(vantage_${isa} PRIVATE -mmove-max=${bits}
        $<$<VERSION_LESS:$<CXX_COMPILER_VERSION>,16>:-mstore-max=${bits}>)
    endif()
  elseif(VANTAGE_BUILD_FUZZERS)
    # Sanitized kernels compile three times as fast so. AddressSanitizer catches the reads that those two checks would.
    target_compile_options(vantage_${isa} PRIVATE
      -O1 -fsanitize-address-outline-instrumentation -fno-sanitize=null,object-size)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
    target_compile_options(vantage_${isa} PRIVATE "SHELL:-mllvm -inline-threshold=10000")
    # What is not on vectors already is short. Vectorised, the loop that writes bits halves the speed of a cull.
    target_compile_options(vantage_${isa} PRIVATE -fno-vectorize -fno-slp-vectorize)
    if(isa MATCHES "^avx")
      # Clang otherwise spills vectors across cache lines.
      target_compile_options(vantage_${isa} PRIVATE -mstackrealign)
    endif()
  endif()
  if(isa MATCHES "^avx" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT APPLE)
    # Skylake and its kin decode a branch anew each time if it meets a multiple of 32 bytes. That can slow a loop by a
    # third, and which loops it hits changes with every edit.
    target_compile_options(vantage_${isa} PRIVATE
      -Wa,-malign-branch-boundary=32,-malign-branch=fused+jcc,-malign-branch-prefix-size=5)
  endif()
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:vantage_${isa}>)
  target_compile_definitions(${library} PRIVATE VANTAGE_HAS_${upper})
  set_property(GLOBAL APPEND PROPERTY VANTAGE_ISAS ${isa})
endfunction()

function(vantage_add_backends library)
  # Microsoft's and Apple's compilers can target another CPU without CMake calling it a cross build.
  if(MSVC)
    string(TOLOWER "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}" processor)
  elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(processor "${CMAKE_OSX_ARCHITECTURES}")
  else()
    string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
  endif()

  if(processor MATCHES ";")
    message(FATAL_ERROR "Vantage builds for one architecture at a time. Build each of ${processor}, and use lipo.")
  elseif(EMSCRIPTEN)
    vantage_add_backend(${library} wasm -msimd128)
  elseif(processor MATCHES "^(x86_64|amd64|x64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    vantage_add_backend(${library} sse2)
    vantage_add_backend(${library} avx2 ${avx2_flags})
    vantage_add_backend(${library} avx512 ${avx512_flags})
  elseif(processor MATCHES "^(aarch64|arm64e?)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    vantage_add_backend(${library} neon)
  else()
    message(WARNING "Vantage has no SIMD back end for this ${processor} target, so it builds the scalar one alone.")
  endif()
endfunction()
