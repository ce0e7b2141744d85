#!/usr/bin/env bash
# Links outside programs to the library in every supported way, and runs them. Use `./dev matrix package`.
#
#   tests/package/run.sh BACK_ENDS      those that this CPU should run, as in scalar,sse2,avx2
#
# It takes the static library from build/release, and compiles the library twice more, under a host's flags.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
readonly root=$PWD work=$PWD/build/package native=$1
readonly strict_flags="-ffast-math -fno-exceptions -fno-rtti"

fail() {
  echo "tests/package: $*" >&2
  exit 1
}

# outside SOURCE NAME [CMAKE ARGUMENT...] builds a project of its own in $work/NAME.
outside() {
  echo "--- $2"
  cmake -S "$1" -B "$work/$2" -G Ninja --log-level=WARNING "${@:3}" >/dev/null
  cmake --build "$work/$2"
}

# run_host NAME BACK_ENDS [EMULATOR...]
run_host() {
  "${@:3}" "$work/$1/host" "$2"
  "${@:3}" "$work/$1/determinism-tests"
}

run_host_everywhere() {
  run_host "$1" "$native"
  for cpu in qemu64 Nehalem Haswell,-xsave; do run_host "$1" scalar,sse2 qemu-x86_64 -cpu "$cpu,check=off"; done
}

# use_package NAME tries an installed tree from C++ and from C, through CMake and through pkg-config.
use_package() {
  local prefix=$work/$1 flags
  ! grep -rIl -e xsimd -e "$root" "$prefix" || fail "those installed files name xsimd or the source folder"
  outside tests/package/host "$1-host" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_FLAGS="$strict_flags"
  run_host "$1-host" "$native"
  flags=$(ninja -C "$work/$1-host" -t commands host)
  [[ $flags == *host.cpp* && ! $flags =~ \ -(m|ffp-|fno-fast|DVANTAGE) ]] || fail "flags reach users: $flags"
  outside examples/c "$1-c" -DCMAKE_PREFIX_PATH="$prefix"
  "$work/$1-c/cull"

  read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs vantage)"
  cc -std=c99 examples/c/cull.c "${flags[@]}" -o "$work/$1-c/cull-pc"
  c++ -std=c++20 tests/package/host/host.cpp "${flags[@]}" -o "$work/$1-host/host-pc"
  LD_LIBRARY_PATH=$prefix/lib "$work/$1-c/cull-pc"
  LD_LIBRARY_PATH=$prefix/lib "$work/$1-host/host-pc" "$native"
}

# The archive is unpacked somewhere other than the prefix that it was built for.
test_static_archive() {
  cpack --config build/release/CPackConfig.cmake -B "$work/archives" >/dev/null
  mkdir "$work/static" "$work/tools"
  tar -xf "$work"/archives/*-library.tar.gz --strip-components=1 -C "$work/static"
  [[ ! -e $work/static/bin ]] || fail "the library's archive holds tools"
  if grep -qx VANTAGE_BUILD_BENCH:BOOL=ON build/release/CMakeCache.txt; then
    tar -xf "$work"/archives/*-tools.tar.gz --strip-components=1 -C "$work/tools"
    for tool in vantage-run vantage-bench vantage-gate; do "$work/tools/bin/$tool" --help >/dev/null; done
  fi
  use_package static
}

test_subdirectory() {
  outside tests/package/host subdirectory -DHOST_SUBDIRECTORY="$root" -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
  run_host_everywhere subdirectory
}

# From a repository of the work tree as it is now, so that uncommitted changes are tested too.
test_fetched_shared_library() {
  local git=(git --git-dir="$work/repository" --work-tree="$root" -c user.name=test -c user.email=test@localhost)
  "${git[@]}" init --quiet --initial-branch=main
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --message "The work tree"
  outside tests/package/host fetched -DHOST_GIT_URL="file://$work/repository" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_FLAGS="$strict_flags" -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON -DBUILD_SHARED_LIBS=ON -DVANTAGE_INSTALL=ON
  run_host_everywhere fetched

  cmake --install "$work/fetched" --strip --prefix "$work/before-the-move" >/dev/null
  mv "$work/before-the-move" "$work/shared"
  use_package shared
  check_shared_library "$work/shared/lib/libvantage.so"
}

check_shared_library() {
  local bytes exported declared
  bytes=$(stat --dereference --format %s "$1")
  echo "The stripped shared library has $bytes bytes."
  ((bytes < 2000000)) || fail "the limit is 2 MB"
  [[ $(readelf --dynamic "$1") =~ soname:\ \[libvantage\.so\.[0-9] ]] || fail "the soname has no version"
  exported=$(nm --dynamic --defined-only --demangle --format=just-symbols "$1")
  ! grep -Ev '^vantage(_|::)' <<<"$exported" || fail "those symbols are not the library's own"
  ! grep -E '^vantage::(scalar|sse2|avx|reference|c_api)' <<<"$exported" || fail "those symbols are internal"
  declared=$(cat lib/include/vantage/c/*.h | tr '\n' ' ' | grep -oP 'VANTAGE_API [^(]*\Kvantage_\w+(?=\()')
  diff <(sort <<<"$declared") <(grep '^vantage_' <<<"$exported" | sort) || fail "the C headers and the exports differ"
}

rm -rf "$work"
mkdir -p "$work"
test_static_archive
test_subdirectory
test_fetched_shared_library
