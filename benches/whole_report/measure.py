#!/usr/bin/env python3
"""Times two builds in turns, from the command to the end of the report on a wrong program.

Each run has an empty corpus and an empty compile cache. Exits with 1 if the later build gives
another verdict or diagnosis, or a larger shrunk case.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from subjects import TIMEOUTS, WRONG_ANSWERS, Subject


@dataclass(frozen=True)
class Run:
    seconds: float
    kind: str
    diagnosis: str | None
    size: tuple[int, ...]
    limit: float | None


def size_of(puzzle: str, text: str) -> tuple[int, ...]:
    """Walls; or the side, the pieces and the coloured cells."""
    if puzzle == "maze":
        return (text.count("#"),)
    side, pieces, *rest = map(int, text.split())
    return side, pieces, sum(colour > 0 for colour in rest[: side * side])


def run(binary: Path, subject: Subject, seed: int) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        program = subject.write(Path(scratch))
        command = [str(binary), "fuzz", subject.puzzle, program.name, "--json", f"--seed={seed}"]
        # A version manager's shim starts far more slowly than Python does.
        command += ["--python", sys.executable]
        settings = os.environ | {"BOARDFUZZ_CACHE": f"{scratch}/cache"}
        started = time.monotonic()
        done = subprocess.run(command, cwd=scratch, env=settings, capture_output=True, text=True)
        seconds = time.monotonic() - started
    if done.returncode != 1:
        sys.exit(f"{subject.source.name}, {subject.about}: no finding\n{done.stderr}")
    report = json.loads(done.stdout)
    finding, limits = report["findings"][0], [s["limit_ms"] for s in report.get("solvers", [])]
    size = size_of(subject.puzzle, finding["input"])
    limit = limits[0] / 1000 if limits else None
    return Run(seconds, finding["kind"], finding["diagnosis"], size, limit)


def spread(runs: list[Run]) -> str:
    times = [run.seconds for run in runs]
    return f"{median(times):.1f} ({min(times):.1f} to {max(times):.1f})"


def compare(builds: list[Path], subjects: list[Subject], runs: int) -> bool:
    """Says whether every result is as good as before."""
    print("\n| Program | Before, s | Now, s | Ratio | In time limits | Result |")
    print("|---|--:|--:|--:|--:|---|")
    medians, is_as_good = [], True
    for subject in subjects:
        pairs = [[run(build, subject, seed) for build in builds] for seed in range(1, runs + 1)]
        before, now = ([pair[side] for pair in pairs] for side in (0, 1))
        was, is_now = (median(run.seconds for run in side) for side in (before, now))
        medians.append((was, is_now))
        holds = all(
            (old.kind, old.diagnosis) == (new.kind, new.diagnosis) and new.size <= old.size
            for old, new in pairs
        )
        is_as_good &= holds
        limits = f"{is_now / now[0].limit:.1f}" if now[0].kind == "timeout" and now[0].limit else ""
        result = f"{now[0].diagnosis or now[0].kind}{'' if holds else f', WORSE: {pairs}'}"
        print(
            f"| {subject.source.name}: {subject.about} | {spread(before)} | {spread(now)} "
            f"| {was / is_now:.1f} | {limits} | {result} |",
            flush=True,
        )
    earlier, later = zip(*medians, strict=True)
    for label, of in (("Median", median), ("Worst", max)):
        print(f"| {label} | {of(earlier):.1f} | {of(later):.1f} | {of(earlier) / of(later):.1f} |")
    return is_as_good


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["before", "now"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve(), help="a release build")
    parser.add_argument("--runs", type=int, default=3, help="each with its own seed (default: 3)")
    given = parser.parse_args()
    builds = [given.before, given.now]
    results = [compare(builds, subjects, given.runs) for subjects in (WRONG_ANSWERS, TIMEOUTS)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
