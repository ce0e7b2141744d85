#!/usr/bin/env python3
"""Condenses the file of `vantage-bench --sweep --markdown FILE` to the table of misses in docs/performance.md."""
import collections
import sys

if len(sys.argv) != 2:
    sys.exit(f"usage: {sys.argv[0]} FILE")

misses = collections.defaultdict(lambda: collections.defaultdict(lambda: collections.defaultdict(list)))
with open(sys.argv[1], encoding="utf-8") as summary:
    for line in summary:
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if cells and cells[-1].startswith("MISSES"):
            call, layout, size, backend, _, _, against_peer = cells[:7]
            misses[call][backend][layout].append((int(size), against_peer.rstrip("x")))


def brief(size):
    for unit, name in ((1 << 20, "M"), (1 << 10, "K")):
        if size % unit == 0:
            return f"{size // unit}{name}"
    return str(size)


def listed(layouts):
    return "; ".join(
        f"{layout} " + ", ".join(f"{brief(size)} ({ratio})" for size, ratio in sorted(sizes))
        for layout, sizes in sorted(layouts.items()))


backends = sorted({backend for call in misses.values() for backend in call})
print("| Call | " + " | ".join(backends) + " |\n" + "|---" * (len(backends) + 1) + "|")
for call, by_backend in sorted(misses.items()):
    print(f"| `{call}` | " + " | ".join(listed(by_backend[backend]) for backend in backends) + " |")
