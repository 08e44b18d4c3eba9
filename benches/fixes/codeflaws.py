#!/usr/bin/env python3
"""How many Codeflaws programs get a fix from their given tests, and how many of those hold.

The fixed version is the reference. Only tests that it passes count, and a fix holds if it passes
all such held-out ones.
"""

import argparse
import json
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
        # Codeforces cuts long tests short, and ends them with dots.
        is_whole = answer.exists() and not any(
            file.read_bytes().rstrip().endswith(b"...") for file in (given, answer)
        )
        if is_whole:
            shutil.copy(given, folder / f"{given.name}.in")
            shutil.copy(answer, folder / f"{given.name}.out")
    return folder


def keep_those_passed(binary: Path, fixed: Path, tests: Path) -> bool:
    """Says whether any is left. Some need a checker, or the judge's own compiler."""
    while any(tests.iterdir()):
        corpus = tempfile.mkdtemp(dir=tests.parent)
        flags = ["--cases=0", "--shrink-budget=0", "--corpus", corpus]
        status, report = fuzz(binary, [fixed, "--samples", tests, *flags], tests.parent)
        if status != 1:
            return status == 0
        name = json.loads(Path(report["findings"][0]["file"]).read_text())["name"]
        for file in tests.glob(name.removeprefix("known case ").removesuffix("in") + "*"):
            file.unlink()
    return False


def outcome(binary: Path, subject: Path, folder: Path) -> tuple[str, float | None]:
    contest, problem, _, wrong, fixed = subject.name.split("-")
    program, reference = (subject / f"{contest}-{problem}-{name}.c" for name in (wrong, fixed))
    given = samples(subject, "", folder / "given")
    held_out = samples(subject, "heldout-", folder / "held-out")
    if not all(keep_those_passed(binary, reference, tests) for tests in (given, held_out)):
        return "the fixed version passes no test", None
    found = search(binary, [program, "--reference", reference, "--samples", given], folder)
    if found is None:
        return "no finding", None
    if not found.patches:
        return "no fix", None
    mended = patched(program, found.patches[0], folder / "mended")
    status, _ = fuzz(binary, [mended, "--samples", held_out, "--cases=0", "--corpus=other"], folder)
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
