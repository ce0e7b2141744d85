"""Filters a compilation database for clang-tidy, from standard input to standard output.

The kernels are the same for every instruction set, so they are linted as AVX2 alone. The header of each other
instruction set is linted through one source, which for NEON and WebAssembly `./dev matrix` does.
"""
import json
import sys


def is_wanted(entry):
    command = entry["command"]
    return "-DVANTAGE_ISA=" not in command or "-DVANTAGE_ISA=avx2" in command or entry["file"].endswith("/camera.cpp")


json.dump([entry for entry in json.load(sys.stdin) if is_wanted(entry)], sys.stdout, indent=1)
