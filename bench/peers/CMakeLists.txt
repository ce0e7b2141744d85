# A module of peers for each compiler and instruction set, named COMPILER-ISA, which vantage-bench loads if it has been
# built. They are slow to compile, so only the target vantage-peers builds them.
add_custom_target(vantage-peers)
if(NOT VANTAGE_BENCH_PEERS OR CMAKE_CROSSCOMPILING OR NOT UNIX)
  return()
endif()

find_program(VANTAGE_PEER_GCC NAMES g++ DOC "The GCC that builds peers")
# Each version of Clang vectorises loops that another does not.
find_program(VANTAGE_PEER_CLANG NAMES clang++ DOC "The Clang that builds peers")
find_program(VANTAGE_PEER_CLANG22 NAMES clang++-22 DOC "A second Clang that builds peers")
find_program(VANTAGE_PEER_ISPC NAMES ispc DOC "The ISPC that builds peers")
find_path(VANTAGE_PEER_glm glm/glm.hpp)
find_path(VANTAGE_PEER_eigen Eigen/Geometry PATH_SUFFIXES eigen3)
find_path(VANTAGE_PEER_cglm cglm/cglm.h)

# A source is named after the library that it needs.
file(GLOB sources CONFIGURE_DEPENDS plain_*.cpp)
set(includes -I${PROJECT_SOURCE_DIR}/bench)
foreach(library glm eigen cglm)
  if(VANTAGE_PEER_${library})
    file(GLOB more CONFIGURE_DEPENDS ${library}_*.cpp)
    list(APPEND sources ${more})
    list(APPEND includes -idirafter${VANTAGE_PEER_${library}})
  endif()
endforeach()

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -march=native -dM -E -x c++ /dev/null OUTPUT_VARIABLE native ERROR_QUIET)
set(flags_sse2 -march=x86-64 -mtune=native)
set(flags_avx2 -march=native)
set(flags_avx512 -march=native -mprefer-vector-width=512)
set(flags_neon -mcpu=native)
set(ispc_sse2 sse2-i32x8)
set(ispc_avx2 avx2-i32x16)
set(ispc_avx512 avx512skx-i32x16)
set(ispc_neon neon-i32x8)
if(native MATCHES __AVX512VL__)
  set(isas sse2 avx2 avx512)
  list(APPEND flags_avx2 -mno-avx512f)
elseif(native MATCHES __AVX2__)
  set(isas sse2 avx2)
elseif(native MATCHES __SSE2__)
  set(isas sse2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(isas neon)
endif()

# CMake knows one C++ compiler in a build, hence the custom commands. Debian's own Clang knows C++23 only as c++2b.
function(vantage_add_peer_module name compiler)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;OBJECTS;FLAGS")
  foreach(source ${CMAKE_CURRENT_SOURCE_DIR}/module.cpp ${arg_SOURCES})
    cmake_path(GET source STEM stem)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}-${stem}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
      COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${compiler} -std=c++2b -O3 -DNDEBUG -fno-math-errno -fno-trapping-math
        -ffp-contract=fast -fPIC -fvisibility=hidden -Wall -Wextra ${arg_FLAGS} ${includes}
        -MD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND arg_OBJECTS ${object})
  endforeach()
  set(module ${CMAKE_CURRENT_BINARY_DIR}/${name}.so)
  add_custom_command(OUTPUT ${module} DEPENDS ${arg_OBJECTS} VERBATIM
    COMMAND ${compiler} -shared ${arg_OBJECTS} -o ${module})
  add_custom_target(vantage-peers-${name} DEPENDS ${module})
  add_dependencies(vantage-peers vantage-peers-${name})
  set_property(GLOBAL APPEND PROPERTY VANTAGE_PEER_MODULES ${module})
endfunction()

foreach(isa ${isas})
  if(NOT isa IN_LIST VANTAGE_BACKENDS)
    continue()
  endif()
  if(VANTAGE_PEER_GCC)
    vantage_add_peer_module(gcc-${isa} ${VANTAGE_PEER_GCC} SOURCES ${sources} FLAGS ${flags_${isa}})
    # On CPUs newer than itself, GCC's native tuning can halve the speed of a plain loop.
    if(isa STREQUAL avx512)
      vantage_add_peer_module(gcc-icelake-${isa} ${VANTAGE_PEER_GCC}
        SOURCES ${sources} FLAGS ${flags_${isa}} -mtune=icelake-server)
    endif()
  endif()
  foreach(clang clang clang22)
    string(TOUPPER VANTAGE_PEER_${clang} compiler)
    if(${compiler})
      # Clang's flatten reaches one call deep, and a loop with a call left in it is not vectorised.
      vantage_add_peer_module(${clang}-${isa} ${${compiler}}
        SOURCES ${sources} FLAGS ${flags_${isa}} -mllvm -inline-threshold=2000)
    endif()
  endforeach()
  if(VANTAGE_PEER_ISPC)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${isa}-ispc.o)
    add_custom_command(OUTPUT ${object} DEPENDS ispc_loops.ispc VERBATIM
      COMMAND ${VANTAGE_PEER_ISPC} -O3 --pic --target=${ispc_${isa}} --addressing=64 --opt=disable-assertions --wno-perf
        ${CMAKE_CURRENT_SOURCE_DIR}/ispc_loops.ispc -o ${object})
    vantage_add_peer_module(${isa} ${CMAKE_CXX_COMPILER}
      SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/ispc_loops.cpp OBJECTS ${object})
  endif()
endforeach()
