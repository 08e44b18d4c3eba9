#!/usr/bin/env python3
"""Times boardfuzz from the command to its first counterexample, compilation included."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from machine import CORES, BenchmarkError, clean_environment, system_python
from mistakes import EDITS, write_mistaken_program
from table import print_header, print_row

DISAGREEMENT_STATUS = 1


@dataclass(frozen=True)
class Timing:
    counterexample: float
    exit: float


def time_run(binary: Path, language: str) -> Timing:
    # A new folder each time, so that neither a compiled program nor a saved case is reused.
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as errors:
        folder = Path(scratch)
        program = write_mistaken_program(language, folder)
        started = time.monotonic()
        with subprocess.Popen(
            [binary, "fuzz", "maze", program, "--python", system_python()],
            cwd=folder,
            env={**os.environ, "BOARDFUZZ_CACHE": str(folder / "cache")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process:
            lines = [(time.monotonic() - started, line) for line in process.stdout or ()]
        ended = time.monotonic() - started
        errors.seek(0)
        printed = "".join(line for _, line in lines)
        shown = [seconds for seconds, line in lines if line.startswith("expected:")]
        # A crash would be found too, but would mean that the edit broke the program.
        if process.returncode != DISAGREEMENT_STATUS or not shown or "wrong-answer" not in printed:
            raise BenchmarkError(f"no wrong answer in {language}:\n{printed}{errors.read()}")
        return Timing(shown[0], ended)


def print_timings(binary: Path, runs: int) -> None:
    print(f"Seconds on {CORES} cores with an empty compile cache, median of {runs}:\n")
    print_header("Language", "First counterexample", "Exit")
    for language in EDITS:
        timings = [time_run(binary, language) for _ in range(runs)]
        counterexample = median(timing.counterexample for timing in timings)
        ended = median(timing.exit for timing in timings)
        print_row(language, f"{counterexample:.2f}", f"{ended:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardfuzz", type=Path, help="a release build")
    parser.add_argument(
        "--runs", type=int, default=3, metavar="N", help="runs for each language (default: 3)"
    )
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    clean_environment()
    try:
        print_timings(options.boardfuzz.resolve(strict=True), options.runs)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
