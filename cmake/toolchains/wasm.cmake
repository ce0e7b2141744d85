# WebAssembly SIMD with conda-forge's Emscripten; programs run under Node. Install with: scripts/toolchains.sh wasm
include("${CMAKE_CURRENT_LIST_DIR}/tools.cmake")
set(CMAKE_CROSSCOMPILING_EMULATOR "${vantage_tools}/wasm/bin/node")
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32) # Emscripten's default is "x86".
list(APPEND CMAKE_FIND_ROOT_PATH "${vantage_tools}/xsimd14") # Debian's xsimd 8.1 has no WebAssembly.
include("${vantage_tools}/wasm/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake")

# Emscripten's default is that no exception can be caught.
set(CMAKE_C_FLAGS_INIT "-msimd128")
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions")

# Behave like a native program: see the host's files and environment, flush at exit, and have a usual heap and stack.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB")
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT
       " -sEXPORTED_RUNTIME_METHODS=ENV --pre-js \"${CMAKE_CURRENT_LIST_DIR}/wasm-environment.js\"")
# From -O2 on, linking runs wasm-opt, and conda-forge pairs this Emscripten with one that is too old for it.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -O1")
