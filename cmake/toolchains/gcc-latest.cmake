# conda-forge's newest GCC, for this machine. Install with: scripts/toolchains.sh gcc-latest
include("${CMAKE_CURRENT_LIST_DIR}/tools.cmake")
set(CMAKE_C_COMPILER "${vantage_tools}/gcc-latest/bin/x86_64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${vantage_tools}/gcc-latest/bin/x86_64-conda-linux-gnu-g++")

# This compiler brings its own glibc headers, which /usr/include, the home of Debian's xsimd, would shadow.
list(APPEND CMAKE_PREFIX_PATH "${vantage_tools}/xsimd14")
# Debian's GLM and Eigen lie there too.
set(CMAKE_DISABLE_FIND_PACKAGE_glm ON)
set(CMAKE_DISABLE_FIND_PACKAGE_Eigen3 ON)

# A false alarm on a loop over a braced list of results.
set(CMAKE_CXX_FLAGS_INIT -Wno-dangling-reference)
