#!/usr/bin/env bash
# Counts the gate's exit codes over COUNT comparisons of equal builds and COUNT with one case 10% slower.
# With "busy", a loop that fills memory keeps one core occupied meanwhile.
set -euo pipefail

if [[ $# -lt 2 || ! $2 =~ ^[1-9][0-9]*$ || ${3:-busy} != busy ]]; then
  echo "usage: $0 PATH_TO_VANTAGE_GATE COUNT [busy]" >&2
  exit 2
fi
gate=$1
count=$2
here=$(cd "$(dirname "$0")" && pwd)
build=$here/../../../build/gate-rates

cmake -S "$here" -B "$build" -DCMAKE_BUILD_TYPE=Release >/dev/null
cmake --build "$build" >/dev/null

if [[ $# -ge 3 ]]; then
  dd if=/dev/zero of=/dev/null bs=64M &
  neighbour=$!
  trap 'kill "$neighbour"' EXIT
fi

log=$build/log.txt
: >"$log"
for ((i = 1; i <= count; i++)); do
  for candidate in equal slowed; do
    status=0
    start=$(date +%s.%N)
    "$gate" "$build/base" "$build/$candidate" --quiet >"$build/$candidate-$i.txt" || status=$?
    echo "$candidate $status $start $(date +%s.%N) $(cut -d' ' -f1 /proc/loadavg)" >>"$log"
  done
done

for candidate in equal slowed; do
  awk -v candidate="$candidate" '
    $1 == candidate {
      runs++; codes[$2]++; seconds = $4 - $3; total += seconds; load += $5
      if (seconds > longest) longest = seconds
    }
    END {
      printf "%-6s  pass %d, regression %d, error %d, unsure %d; mean %.1f s, longest %.1f s; mean load %.1f\n",
        candidate, codes[0], codes[1], codes[2], codes[3], total / runs, longest, load / runs
    }' "$log"
done
