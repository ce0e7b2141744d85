# 64-bit Windows with conda-forge's MinGW-w64; programs run under Wine. Install with: scripts/toolchains.sh mingw
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

include("${CMAKE_CURRENT_LIST_DIR}/tools.cmake")
set(CMAKE_C_COMPILER "${vantage_tools}/mingw/bin/x86_64-w64-mingw32-gcc")
set(CMAKE_CXX_COMPILER "${vantage_tools}/mingw/bin/x86_64-w64-mingw32-g++")
set(CMAKE_RC_COMPILER "${vantage_tools}/mingw/bin/x86_64-w64-mingw32-windres")

# A static runtime, so that programs need none of MinGW's DLLs beside them.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

# Debian's xsimd lies in /usr/include, where glibc's headers would shadow MinGW's; conda-forge's stands alone.
list(APPEND CMAKE_FIND_ROOT_PATH "${vantage_tools}/xsimd14")
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# Wine gets a prefix of its own, which leaves ~/.wine alone, and is kept from offering to download Mono and Gecko.
set(CMAKE_CROSSCOMPILING_EMULATOR
    env "WINEPREFIX=${vantage_tools}/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= wine)
