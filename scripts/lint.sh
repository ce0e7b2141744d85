#!/usr/bin/env bash
# Checks the format of every C and C++ file, and runs clang-tidy on every source of the release build.
#
#   scripts/lint.sh [--fix] [PATTERN]   --fix rewrites the format; PATTERN, a regular expression, picks clang-tidy's files
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

format=(--dry-run --Werror)
if [[ ${1:-} == --fix ]]; then
  format=(-i)
  shift
fi
git ls-files -z '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format-19 "${format[@]}"

cmake --preset release --log-level=WARNING >/dev/null
mkdir -p build/lint
python3 scripts/lint_commands.py <build/release/compile_commands.json >build/lint/compile_commands.json
run-clang-tidy-19 -p build/lint -quiet -j "${VANTAGE_JOBS:-$(nproc)}" -extra-arg=-Wno-unknown-warning-option \
  -extra-arg=-Wno-error "${1:-.}" 2>&1 | { grep -Ev '^([0-9]+ warnings? generated\.|)$' || true; }
