#!/usr/bin/env python3
"""Fuzzes every `correct*` file of those folders of the survey that have several, on derived cases.

usage: several_correct.py BOARDFUZZ CHECKOUT [--seed 12] [--folders 200] [--cases 64]

The first largest case is among the first 48. Exits with 1 if any program is blamed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from survey import draw


def blamed_in(boardfuzz: Path, folder: Path, programs: list[Path], cases: int) -> int:
    options = f"--profile derived --cases {cases} --seed 1 --jobs 1 --no-known --json"
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(boardfuzz), "fuzz", str(folder), *map(str, programs), *options.split()]
        run = subprocess.run(command, cwd=scratch, capture_output=True)
    report = json.loads(run.stdout)
    derived = report.get("derived") or {"cases": 0, "skipped": 0}
    findings = [f"{found['kind']} of {found['solver']}" for found in report.get("findings", [])]
    print(
        f"{folder.name:>6}: {len(programs)} programs, {derived['cases']} cases, "
        f"{derived['skipped']} skipped, blamed: {', '.join(findings) or 'none'}",
        report["error"] or "",
        flush=True,
    )
    return len(findings)


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ["boardfuzz", "checkout"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--seed", type=int, default=12)
    parser.add_argument("--folders", type=int, default=200)
    parser.add_argument("--cases", type=int, default=64)
    given = parser.parse_args()
    blamed = 0
    for validator in draw(given.checkout, given.seed, given.folders):
        programs = sorted(validator.parent.glob("correct*"))
        if len(programs) > 1:
            blamed += blamed_in(given.boardfuzz, validator.parent, programs, given.cases)
    print(f"{blamed} blamed")
    return 1 if blamed else 0


if __name__ == "__main__":
    sys.exit(main())
