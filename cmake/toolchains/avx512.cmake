# This machine's compiler; programs run on an emulated CPU with AVX-512. Install with: scripts/toolchains.sh avx512
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

cmake_path(SET repository NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../")
set(CMAKE_CROSSCOMPILING_EMULATOR "${repository}scripts/run-avx512.sh" --data "${repository}tests" --timeout 1400)
