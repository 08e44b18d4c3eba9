#!/usr/bin/env python3
"""How many Codeflaws programs get a fix from their given tests, and how many of those hold.

The fixed version is the reference. A fix holds if it passes every held-out test.
"""

import argparse
import random
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from runs import fuzz, patched, search, spread


def samples(subject: Path, prefix: str, folder: Path) -> Path:
    folder.mkdir()
    for given in subject.glob(f"{prefix}input-*"):
        answer = given.with_name(given.name.replace("input", "output"))
        if answer.exists():
            shutil.copy(given, folder / f"{given.name}.in")
            shutil.copy(answer, folder / f"{given.name}.out")
    return folder


def outcome(binary: Path, subject: Path, folder: Path) -> tuple[str, float | None]:
    contest, problem, _, wrong, fixed = subject.name.split("-")
    program, reference = (subject / f"{contest}-{problem}-{name}.c" for name in (wrong, fixed))
    given = samples(subject, "", folder / "given")
    found = search(binary, [program, "--reference", reference, "--samples", given], folder)
    if found is None:
        return "no finding", None
    if not found.patches:
        return "no fix", None
    held_out = samples(subject, "heldout-", folder / "held-out")
    mended = patched(program, found.patches[0], folder / "mended")
    status, _ = fuzz(binary, [mended, "--samples", held_out, "--corpus=other"], folder)
    return ("holds" if status == 0 else "fails a held-out test"), found.seconds_to_first_fix


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, about in [("boardfuzz", "a release build"), ("benchmark", "the folder of subjects")]:
        parser.add_argument(name, type=lambda path: Path(path).resolve(), help=about)
    parser.add_argument("--seed", type=int, default=1, help="of the draw (default: 1)")
    parser.add_argument("--count", type=int, default=200, help="programs (default: 200)")
    given = parser.parse_args()
    subjects = sorted(path for path in given.benchmark.iterdir() if path.is_dir())
    counts: Counter[str] = Counter()
    times: list[float] = []
    for subject in random.Random(given.seed).sample(subjects, given.count):
        with tempfile.TemporaryDirectory() as scratch:
            result, seconds = outcome(given.boardfuzz, subject, Path(scratch))
        counts[result] += 1
        times += [] if seconds is None else [seconds]
        print(f"{subject.name}: {result}", flush=True)
    print(dict(counts), "; to the first fix:", spread(times))


if __name__ == "__main__":
    main()
