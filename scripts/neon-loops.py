#!/usr/bin/env python3
"""Estimates the cycles of each innermost vector loop of AArch64 objects with llvm-mca (Debian's llvm-22).

    scripts/neon-loops.py PATTERN OBJECT...      PATTERN, a regular expression, picks functions by name

llvm-mca assumes that all data is in the first-level cache and that no branch is taken.
"""
import re
import sys

sys.dont_write_bytecode = True
from commands import run  # noqa: E402

CPUS = ["cortex-a55", "cortex-a72", "neoverse-v2"]
ITERATIONS = 100


def functions(objects):
    listing = run("llvm-objdump-22", "--disassemble", "--demangle", "--no-show-raw-insn", *objects)
    for name, body in re.findall(r"^[0-9a-f]+ <(.*)>:\n((?:.+\n)+)", listing, re.M):
        yield name, [(int(address, 16), text) for address, text in re.findall(r"^ *([0-9a-f]+):\s+(.*)", body, re.M)]


def innermost_loops(code):
    spans = []
    for address, text in code:
        branch = re.match(r"(?:b\.\w+|cbn?z|tbn?z)\s.*?0x([0-9a-f]+) <", text)
        if branch and int(branch[1], 16) <= address:
            spans.append((int(branch[1], 16), address))
    for start, end in spans:
        if not any(start <= low and high < end for low, high in spans):
            yield [re.sub(r"0x[0-9a-f]+ <.*", ".", text) for address, text in code if start <= address <= end]


def cycles(loop, cpu):
    report = run("llvm-mca-22", "-mtriple=aarch64", f"-mcpu={cpu}", f"-iterations={ITERATIONS}", text="\n".join(loop))
    return int(re.search(r"Total Cycles: +(\d+)", report)[1]) / ITERATIONS


def main(pattern, *objects):
    print("instructions", "fused", "ld3/ld4", "stack", "calls", *CPUS, "function", sep="\t")
    for name, code in functions(objects):
        for loop in innermost_loops(code) if re.search(pattern, name) else []:
            counts = [sum(bool(re.search(kind, text)) for text in loop) for kind in ("^fml", "^ld[34]", r"\[sp", r"^bl")]
            if counts[0] != 0:
                print(len(loop), *counts, *(f"{cycles(loop, cpu):.0f}" for cpu in CPUS), name, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
