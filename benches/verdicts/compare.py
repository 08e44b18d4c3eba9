#!/usr/bin/env python3
"""Compares two results of `run.py`, on the programs that are in both.

Exits with 1 if a right program is newly blamed (exit 1) or a wrong one newly excused (exit 0).
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

Results = dict[str, dict[str, Any]]

STATUSES = {"0": "exit 0", "1": "exit 1", "2": "exit 2", "timed out": "timed out"}
MISTAKES = {("right", "1"): "newly blamed", ("wrong", "0"): "newly excused"}


def read_results(file: Path) -> Results:
    return {result["program"]: result for result in map(json.loads, file.read_text().splitlines())}


def print_table(runs: dict[str, Results], programs: list[str]) -> None:
    print(" " * 12, *(f"{title:>9}" for title in [*STATUSES.values(), "other", "seconds"]))
    for label in ["right", "wrong"]:
        for name, run in runs.items():
            results = [run[program] for program in programs if run[program]["label"] == label]
            counts = Counter(result["status"] for result in results)
            row = [counts[status] for status in STATUSES]
            row += [len(results) - sum(row), round(sum(result["seconds"] for result in results))]
            print(f"{label} {name:6}", *(f"{number:9}" for number in row))


def describe(result: dict[str, Any]) -> str:
    status = STATUSES.get(result["status"], f"exit {result['status']}")
    parts = [status, result["kind"], " ".join((result["error"] or "").split())[:300]]
    return ", ".join(part for part in parts if part)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["before", "after"]:
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    before, after = read_results(given.before), read_results(given.after)
    programs = sorted(before.keys() & after.keys())
    if not programs:
        parser.error("no program is in both files")
    print(f"{len(programs)} programs are in both, of {len(before)} before and {len(after)} after")
    print_table({"before": before, "after": after}, programs)
    changes: Counter[str] = Counter()
    for program in programs:
        old, new = before[program], after[program]
        if old["status"] != new["status"]:
            change = MISTAKES.get((new["label"], new["status"]), "otherwise changed")
            changes[change] += 1
            print(f"\n{program} ({new['label']}, {new['half']}): {change}")
            print(f"  before: {describe(old)}\n  after:  {describe(new)}")
    totals = [f"{changes[one]} {one}" for one in [*MISTAKES.values(), "otherwise changed"]]
    print("\n" + ", ".join(totals))
    return 1 if any(changes[mistake] for mistake in MISTAKES.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
