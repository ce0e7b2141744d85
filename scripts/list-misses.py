#!/usr/bin/env python3
"""Condenses a sweep to the tables of misses in docs/performance.md.

    scripts/list-misses.py SUMMARY PROGRAM TRACES

SUMMARY is from `PROGRAM --sweep --markdown SUMMARY`, and TRACES from `PROGRAM --traces TRACES`, on this machine.
"""
import collections
import json
import re
import statistics
import sys

sys.dont_write_bytecode = True
from port_limits import Limits  # noqa: E402

# A sample's set-up is not work for each item.
SET_UP_SHARE = 0.05
Miss = collections.namedtuple("Miss", "call layout size backend over_peer ns allowed_ns limit_ns")


def limits_of(program, traces):
    limits = Limits(program)
    with open(traces, encoding="utf-8") as lines:
        for sample in map(json.loads, lines):
            busiest = max(limits.times(sample["name"].split("/")[-1], sample["trace"]).values())
            yield sample["name"], busiest / sample["items"] * (1 - SET_UP_SHARE)


def misses_in(summary, limits):
    with open(summary, encoding="utf-8") as lines:
        for line in lines:
            cells = [cell.strip() for cell in line.split("|")[1:-1]]
            if not cells or not cells[2].isdigit():
                continue
            call, layout, size, backend, ns, _, over_peer = cells[:7]
            limit = limits.get(f"{call}/{layout}/{backend}", 0)
            if limit > float(ns):
                sys.exit(f"{call}/{layout}/{size}/{backend} beat its limit, so the limits are wrong for this CPU")
            if verdict := re.match(r"MISSES ([\d.]+)x (\w+) \(([\d.]+)x\)", cells[-1]):
                score = float(verdict[3]) / float(verdict[1])
                allowed = float(ns) / score if verdict[2] == "floor" else float(ns) * score
                yield Miss(call, layout, int(size), backend, over_peer.rstrip("x"), float(ns), allowed, limit)


def is_out_of_reach(miss):
    return miss.limit_ns > miss.allowed_ns


def brief(size):
    for unit, name in ((1 << 20, "M"), (1 << 10, "K")):
        if size % unit == 0:
            return f"{size // unit}{name}"
    return str(size)


def grouped(misses, field):
    groups = collections.defaultdict(list)
    for miss in sorted(misses):
        groups[getattr(miss, field)].append(miss)
    return groups


def listed(misses):
    return "; ".join(
        f"{layout} " + ", ".join(f"{brief(m.size)} ({m.over_peer}){'†' * is_out_of_reach(m)}" for m in sizes)
        for layout, sizes in grouped(misses, "layout").items())


def main(summary, program, traces):
    misses = list(misses_in(summary, dict(limits_of(program, traces))))
    by_backend = dict(sorted(grouped(misses, "backend").items()))
    print("| Back end | Misses | Out of reach (†) | Would need 80% of the peak or more | The rest | Median share of the peak |")
    print("|---" + "|--:" * 5 + "|")
    for backend, some in by_backend.items():
        beyond = sum(map(is_out_of_reach, some))
        near = sum(miss.limit_ns >= 0.8 * miss.allowed_ns for miss in some) - beyond
        shares = [miss.limit_ns / miss.ns for miss in some if miss.limit_ns]
        share = f"{statistics.median(shares):.0%}" if shares else "-"
        print(f"| {backend} | {len(some)} | {beyond} | {near} | {len(some) - beyond - near} | {share} |")

    print("\n| Call | " + " | ".join(by_backend) + " |\n" + "|---" * (len(by_backend) + 1) + "|")
    for call, some in grouped(misses, "call").items():
        print(f"| `{call}` | " + " | ".join(listed(grouped(some, "backend")[name]) for name in by_backend) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 4 else sys.exit(__doc__)
