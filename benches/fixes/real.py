#!/usr/bin/env python3
"""Looks for fixes for real wrong programs, and tries to refute each with more cases.

`real.tsv` says where each is published. PROGRAMS has a folder for each row, with `wrong.EXT` in it.
"""

import argparse
import csv
import tempfile
from collections import defaultdict
from pathlib import Path

from runs import Search, fuzz, patched, search, spread


def refuted(binary: Path, problem: str | Path, program: Path, patch: Path, cases: int) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        mended = patched(program, patch, Path(scratch) / "mended")
        budget = [f"--cases={cases}", "--seed=2", "--shrink-budget=0"]
        status, _ = fuzz(binary, [problem, mended, *budget], Path(scratch))
    return status != 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["boardfuzz", "programs", "testcase_ac"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--cases", type=int, default=10_000, help="to refute a fix with")
    given = parser.parse_args()
    with Path(__file__).with_name("real.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    by_label: dict[str, list[bool]] = defaultdict(list)
    by_kind: dict[str, list[Search]] = defaultdict(list)
    for row in rows:
        program = given.programs / row["id"] / f"wrong.{row['ext']}"
        problem = given.testcase_ac / row["problem"] if "/" in row["problem"] else row["problem"]
        with tempfile.TemporaryDirectory() as scratch:
            found = search(given.boardfuzz, [problem, program, "--cases=150"], Path(scratch))
            patches = found.patches if found else []
            wrong = [refuted(given.boardfuzz, problem, program, one, given.cases) for one in patches]
        by_label[row["label"]].append(bool(patches))
        if found and patches:
            by_kind["interpreted" if row["ext"] in ("py", "js") else "compiled"].append(found)
        print(row["id"], row["label"], f"{len(patches)} fixes, refuted: {wrong}", found, flush=True)
    for label, mended in by_label.items():
        print(f"{label}: {sum(mended)} of {len(mended)} get a fix")
    for kind, searches in by_kind.items():
        first = spread([one.seconds_to_first_fix or 0 for one in searches])
        print(f"{kind}: first fix {first}; whole run {spread([one.seconds_in_all for one in searches])}")


if __name__ == "__main__":
    main()
