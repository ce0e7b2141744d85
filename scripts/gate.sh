#!/usr/bin/env bash
# Gates the work tree's core benchmarks against those of another revision. `./dev gate` builds the work tree first.
# usage: scripts/gate.sh [REVISION] [OPTIONS OF vantage-gate]
set -euo pipefail
trap 'exit 2' ERR # Status 1 is kept for a regression.
cd "$(dirname "$0")/.."

revision=HEAD
if [[ $# -gt 0 && $1 != -* ]]; then
  revision=$1
  shift
fi
if ! commit=$(git rev-parse --verify --quiet "$revision^{commit}"); then
  echo "gate: '$revision' is not a revision of this repository" >&2
  exit 2
fi

# Every back end that this CPU runs, at sizes that fit in the caches, where a slower kernel shows most.
calls='cull_spheres/(soa|packed)/16384|cull_boxes/packed/16384|(look_at|basis_from_euler|slerp)/packed/4096'
core_set="^($calls)/(scalar|sse2|avx2|avx512|neon)(/|\$)"

# A clone that is kept: a checkout touches only the files that differ, so the next build is incremental.
base=$PWD/build/gate-base
if [[ ! -d $base/.git ]]; then
  git clone --quiet --shared --no-checkout . "$base"
fi
git -C "$base" checkout --quiet --force --detach "$commit"

# With the work tree's compiler, or the comparison would be of two compilers.
compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' build/release/CMakeCache.txt)
echo "Building $revision (${commit:0:12}) in build/gate-base" >&2
cmake -S "$base" --preset release -DCMAKE_CXX_COMPILER="$compiler" -DVANTAGE_BUILD_TESTS=OFF -DVANTAGE_BENCH_PEERS=OFF >/dev/null
cmake --build "$base/build/release" --target vantage-bench >&2

exec build/release/bin/vantage-gate "$base/build/release/bin/vantage-bench" build/release/bin/vantage-bench \
  --filter "$core_set" --time-limit 180 "$@"
