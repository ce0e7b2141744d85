#!/usr/bin/env python3
"""Merges summaries from `vantage-bench --markdown`, keeping the median run of each case.

usage: scripts/merge-runs.py SUMMARY... > merged.md

Runs are ordered by how well they met their demand, or by speed where there is none. The row is kept whole, so that each
ratio is still from one race.
"""
import re
import sys


def rows_in(summary):
    with open(summary, encoding="utf-8") as lines:
        return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]


def score(row):
    verdict = re.search(r"([\d.]+)x (\w+) \(([\d.]+)x\)", row[-1])
    if not verdict:
        return -float(row[4])
    share = float(verdict[3]) / float(verdict[1])
    return 1 / share if verdict[2] == "floor" else share


def median(runs):
    return sorted(runs, key=score)[(len(runs) - 1) // 2]


def main(summaries):
    runs_of_case = {}
    for summary in summaries:
        titles, alignments, *rows = rows_in(summary)
        for row in rows:
            runs_of_case.setdefault(tuple(row[:4]), []).append(row)
    for row in [titles, alignments, *map(median, runs_of_case.values())]:
        print("| " + " | ".join(row) + " |")


if __name__ == "__main__":
    main(sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
