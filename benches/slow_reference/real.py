"""Counts the cases that two builds check against other people's brute forces, in turns.

A brute force is a file of testcase-ac that is named `rejected*_bf` or `rejected*_naive`, since its
author wrote it to test a solution with. The solver is its folder's first `correct*` file.
"""

import argparse
import json
import os
import random
import signal
import subprocess
import tempfile
from pathlib import Path
from statistics import median


def checked(binary: Path, checkout: Path, brute: Path, seconds: int) -> tuple[int, int]:
    """How many cases were checked, and the exit status. Compiling is not on the clock."""
    folder = brute.parent
    command: list[str | Path] = [
        *(binary, "fuzz", min(folder.glob("correct*")), "--reference", brute),
        *("--validator", folder / "validator.cpp", "--seed=1", "--json", f"--time={seconds}s"),
        *("--testlib", checkout / "third_party/testlib", "--shrink-budget=0"),
    ]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(
            command,
            cwd=scratch,
            env=os.environ | {"BOARDFUZZ_CACHE": f"{scratch}/cache"},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as run,
    ):
        try:
            printed, _ = run.communicate(timeout=seconds + 15)
        except subprocess.TimeoutExpired:
            run.send_signal(signal.SIGINT)
            printed, _ = run.communicate()
    report = json.loads(printed)
    # An earlier build does not tell repeated inputs apart, and is given them.
    answered = report.get("cases", 0) - report.get("unanswered", 0)
    return report.get("checked", answered), run.returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["before", "now", "checkout"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--count", type=int, default=8, help="brute forces, drawn with seed 1")
    parser.add_argument("--seconds", type=int, default=60, help="for each run")
    given = parser.parse_args()
    brutes = sorted(
        path
        for path in given.checkout.glob("testcase/*/*/rejected*.cpp")
        if path.stem.endswith(("_bf", "_naive"))
        and path.with_name("validator.cpp").exists()
        and not any(path.parent.glob("checker*"))
    )
    ratios = []
    for brute in random.Random(1).sample(brutes, given.count):
        before, now = (
            checked(binary, given.checkout, brute, given.seconds)
            for binary in (given.before, given.now)
        )
        print(f"{brute.parent.name}: checked and status {before}, then {now}", flush=True)
        # A disagreement ends a run early.
        if now[1] == 0:
            ratios.append(now[0] / max(1, before[0]))
    print(f"{len(ratios)} pass; {median(ratios):.1f}x ({min(ratios):.1f} to {max(ratios):.1f})")


if __name__ == "__main__":
    main()
