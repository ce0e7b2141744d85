#!/usr/bin/env bash
# Builds and tests the library on each platform, with warnings as errors. docs/platforms.md says what each run shows.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD

usage() {
  cat <<'TEXT'
usage: ./dev matrix [PLATFORM...]     with none, all of these:
  gcc          GCC and the system's xsimd; the whole project, as ./dev test
  old-cpu      that build's library tests on an emulated CPU with nothing past SSE3
  clang        Clang 22
  xsimd14      GCC and xsimd 14
  neon         AArch64, under qemu
  avx512       AVX-512, under Bochs
  windows      MinGW-w64 as a DLL, under Wine
  wasm         WebAssembly SIMD, under Node
  asan         AddressSanitizer and UndefinedBehaviorSanitizer, and a short run of each fuzz target
  tsan         ThreadSanitizer
  package      outside programs in C and C++, linked in every supported way
  csharp       the C# example, on the shared library that `package` installs
VANTAGE_JOBS sets how many compilers run at once.
TEXT
}

all_platforms=(gcc old-cpu clang xsimd14 neon avx512 windows wasm asan tsan package csharp)
export CMAKE_BUILD_PARALLEL_LEVEL=${VANTAGE_JOBS:-$(nproc)}

# shellcheck source=scripts/toolchains.sh
toolchain() { source scripts/toolchains.sh "$@"; }
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

# What this machine should run, by the kernel's account rather than the library's.
native=scalar,sse2
grep -qw avx2 /proc/cpuinfo && native+=,avx2
grep -qw avx512vl /proc/cpuinfo && native+=,avx512

# build FOLDER PRESET [CMAKE ARGUMENT...] builds everything, or $target if that is set.
build() {
  cmake --preset "$2" -B "build/$1" --log-level=WARNING --no-warn-unused-cli -DVANTAGE_WERROR=ON \
    -DVANTAGE_BUILD_BENCH=OFF "${@:3}" >/dev/null
  cmake --build "build/$1" --target "${target:-all}"
}

# run_tests FOLDER EXPECTED_BACK_ENDS [CTEST ARGUMENT...]
run_tests() {
  VANTAGE_EXPECT_BACKENDS=$2 ctest --test-dir "build/$1" --output-on-failure --no-tests=error \
    --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" "${@:3}"
}

# cross_build FOLDER TOOLCHAIN_FILE [CMAKE ARGUMENT...]
cross_build() {
  build "$1" release --toolchain "$root/cmake/toolchains/$2.cmake" -DVANTAGE_GOOGLETEST_SOURCE=/usr/src/googletest \
    -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON "${@:3}"
}

# Sanitized kernels are slow to compile, so those that cannot run here are left out.
sanitized_build() {
  toolchain clang
  build "$1" "$1" -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 "-DVANTAGE_BACKENDS=${2//,/;}"
}

release_build() {
  cmake --preset release --log-level=WARNING >/dev/null
  cmake --build build/release
}

platform_gcc() {
  require_packages "${test_packages[@]}"
  cmake --preset release --log-level=WARNING -DVANTAGE_WERROR=ON >/dev/null
  VANTAGE_EXPECT_BACKENDS=$native ./dev test
}

platform_old-cpu() {
  require_packages "${test_packages[@]}"
  release_build
  local tests test
  tests=$(ctest --test-dir build/release --show-only --label-regex library | sed -n 's/^ *Test *#[0-9]*: //p')
  [[ $tests ]]
  for test in $tests; do
    VANTAGE_EXPECT_BACKENDS=scalar,sse2 qemu-x86_64 -cpu qemu64 "build/release/bin/$test" --gtest_brief=1
  done
}

platform_clang() {
  toolchain clang
  build clang release -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
  run_tests clang "$native"
}

platform_xsimd14() {
  toolchain xsimd14
  build xsimd14 release -DVANTAGE_XSIMD_INCLUDE_DIR="$VANTAGE_TOOLS/xsimd14/include"
  run_tests xsimd14 "$native"
}

platform_neon() {
  toolchain aarch64
  cross_build neon aarch64-linux
  run_tests neon scalar,neon
}

platform_avx512() {
  toolchain avx512
  build avx512 release --toolchain "$root/cmake/toolchains/avx512.cmake" -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON \
    -DVANTAGE_BACKENDS=avx512
  # The scalar back end's cases have run natively, and would take most of the time.
  GTEST_FILTER='-*/scalar' run_tests avx512 scalar,avx512
}

platform_windows() {
  toolchain mingw
  cross_build windows mingw-w64 -DBUILD_SHARED_LIBS=ON
  # Wine makes its prefix on first use, and fails if two programs start that at once.
  run_tests windows "$native" --tests-regex '^host$'
  run_tests windows "$native"
}

platform_wasm() {
  toolchain wasm
  cross_build wasm wasm
  run_tests wasm scalar,wasm
  require_packages clang-tidy-22
  # That check takes constant templates for dynamic ones wherever there are no threads.
  clang-tidy-22 --quiet --checks=-bugprone-dynamic-static-initializers lib/src/simd/batch.hpp -- \
    -xc++-header -std=c++23 -I"$root/lib/src" -DVANTAGE_ISA=wasm -msimd128 \
    --target=wasm32-unknown-emscripten --sysroot="$VANTAGE_TOOLS/wasm/lib/emscripten-4.0.9/cache/sysroot" \
    -iwithsysroot/include/compat -isystem "$VANTAGE_TOOLS/xsimd14/include"
}

platform_asan() {
  sanitized_build fuzz "$native"
  run_tests fuzz "$native"
}

# Threads meet above the kernels, so one back end is enough.
platform_tsan() {
  target=thread_tests sanitized_build tsan sse2
  run_tests tsan scalar,sse2 --label-regex threads
}

platform_package() {
  require_packages "${test_packages[@]}" "${package_test_packages[@]}"
  release_build
  tests/package/run.sh "$native"
}

platform_csharp() {
  toolchain dotnet
  [[ -d build/package/shared ]] || platform_package
  dotnet build examples/csharp --artifacts-path build/csharp --disable-build-servers --verbosity quiet -warnaserror
  LD_LIBRARY_PATH=$root/build/package/shared/lib dotnet build/csharp/bin/Cull/debug/Cull.dll
}

[[ ${1:-} != --help ]] || { usage && exit; }
(($#)) || set -- "${all_platforms[@]}"
for platform in "$@"; do
  [[ $(type -t "platform_$platform") ]] || { echo "No platform '$platform'." && usage && exit 2; } >&2
done

require_packages "${build_packages[@]}"
summary=() failures=0
for platform in "$@"; do
  echo "=== $platform"
  SECONDS=0
  # Not the condition of an `if`, where Bash would ignore the failure of every command but the last.
  set +e
  (set -e; "platform_$platform")
  status=$?
  set -e
  verdict=passed
  ((status == 0)) || { verdict=FAILED && failures=$((failures + 1)); }
  summary+=("$(printf '%-12s %s in %d s' "$platform" $verdict $SECONDS)")
done
printf '%s\n' "${summary[@]}"
((failures == 0))
