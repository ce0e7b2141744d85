#!/usr/bin/env bash
# Checks the format of every C and C++ file, and runs clang-tidy on every source.
#
#   ./dev lint [--fix] [PATH...]    --fix rewrites the format; paths limit both tools to the files under them
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

format=(--dry-run --Werror)
if [[ ${1:-} == --fix ]]; then
  format=(-i)
  shift
fi
files=$(git ls-files --cached --others --exclude-standard -- "$@" | grep -E '\.(c|h|cpp|hpp)$') ||
  { echo "No C or C++ file is under: $*" >&2 && exit 2; }
xargs -d '\n' clang-format-22 "${format[@]}" <<<"$files"

# Configured only for its compile commands. The kernels are the same for every instruction set, so one is enough.
cmake --preset release -B build/lint --log-level=WARNING -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
  -DCMAKE_UNITY_BUILD=OFF -DVANTAGE_BACKENDS=avx2 -DVANTAGE_BUILD_FUZZERS=ON >/dev/null
# Without carets, Clang does not count aloud the warnings that it hides in system headers.
tidy=(clang-tidy-22 --quiet --extra-arg=-fno-caret-diagnostics)
# Left alone, clang-tidy takes the standard library of the GCC in /usr, which may be an older one.
standard_library=--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")
each=(xargs -r -d '\n' -P "${VANTAGE_JOBS:-$(nproc)}" -I{} "${tidy[@]}" "--extra-arg=$standard_library" {})
# The peers and the gate's rates are built outside that configuration.
apart='^bench/(peers|gate/rates)/'
tools='^(bench|tests)/'
{ grep -E '\.(c|cpp)$' <<<"$files" | grep -Ev "^cmake/|$tools" || true; } | "${each[@]}" -p build/lint
# Reading these afresh would take a third of the time. No flag that differs between the tools changes their meaning.
printf '#include <%s>\n' algorithm chrono cmath filesystem format fstream functional map numeric random ranges sstream \
  gtest/gtest.h | clang++-22 "$standard_library" -std=c++23 -O1 -DNDEBUG -fpch-instantiate-templates -xc++-header - \
  -o build/lint/usual.pch
{ grep -E "$tools.*\.cpp$" <<<"$files" | grep -Ev "$apart" || true; } |
  "${each[@]}" -p build/lint --extra-arg={-include-pch,"$PWD/build/lint/usual.pch",-Xclang,-fno-validate-pch}
{ grep -E "$apart.*\.cpp$" <<<"$files" || true; } |
  "${each[@]}" -- -std=c++23 -I"$PWD/bench" -isystem /usr/include/eigen3 -DTRANSFORM_PASSES=10

# lint_isa NAME FLAG... checks the header of another instruction set. `./dev matrix wasm` checks WebAssembly's.
lint_isa() {
  "${tidy[@]}" lib/src/simd/batch.hpp -- -xc++-header -std=c++23 -I"$PWD/lib/src" "-DVANTAGE_ISA=$1" \
    "-DVANTAGE_ISA_${1^^}" "${@:2}"
}
if grep -qx lib/src/simd/batch.hpp <<<"$files"; then
  lint_isa sse2
  lint_isa avx512 -march=x86-64-v4
  lint_isa neon --target=aarch64-linux-gnu
fi
echo "The format and clang-tidy found nothing."
