# 64-bit Arm Linux with conda-forge's GCC; programs run under qemu. Install with: scripts/toolchains.sh aarch64
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)

include("${CMAKE_CURRENT_LIST_DIR}/tools.cmake")
set(CMAKE_C_COMPILER "${vantage_tools}/aarch64/bin/aarch64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${vantage_tools}/aarch64/bin/aarch64-conda-linux-gnu-g++")

# Debian's xsimd, GLM and Eigen lie beside this machine's C headers, which must not shadow the compiler's own.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")

# The default CPU, "max", emulates pointer authentication slowly and would hide instructions newer than Armv8.0.
set(CMAKE_CROSSCOMPILING_EMULATOR
    qemu-aarch64 -cpu cortex-a72 -L "${vantage_tools}/aarch64/aarch64-conda-linux-gnu/sysroot")
