#!/usr/bin/env python3
"""Times two builds in turns, from the command to the end of a folder's first cases.

Each folder runs once with an empty compile cache, and is followed by the next in that cache.
The program under test is the folder's own reference.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

FIRST_CASES = {"known cases": ["--cases=0"], "one generated case": ["--cases=1", "--no-known"]}


def seconds_for_each(binary: Path, folders: list[Path], flags: list[str]) -> list[float]:
    times = []
    with tempfile.TemporaryDirectory() as scratch:
        settings = os.environ | {"BOARDFUZZ_CACHE": f"{scratch}/cache"}
        for folder in folders:
            command = [str(binary), "fuzz", str(folder), "--seed=1", *flags]
            started = time.monotonic()
            subprocess.run(command, cwd=scratch, env=settings, capture_output=True, check=True)
            times.append(time.monotonic() - started)
    return times


def spread(times: list[float]) -> str:
    return f"{median(times):.1f} ({min(times):.1f} to {max(times):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["before", "now"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve(), help="a release build")
    parser.add_argument("folders", nargs="+", type=lambda path: Path(path).resolve())
    given = parser.parse_args()
    pairs = [(given.folders * 2)[start : start + 2] for start in range(len(given.folders))]
    print("| Until the end of | Folder | Before, s | Now, s | Ratio |\n|---|---|--:|--:|--:|")
    for cases, flags in FIRST_CASES.items():
        before, now = [], []
        for pair in pairs:
            before.append(seconds_for_each(given.before, pair, flags))
            now.append(seconds_for_each(given.now, pair, flags))
        for place, label in enumerate(["with an empty cache", "the next"]):
            was, is_now = ([run[place] for run in runs] for runs in (before, now))
            ratio = median(was) / median(is_now)
            print(f"| {cases} | {label} | {spread(was)} | {spread(is_now)} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
