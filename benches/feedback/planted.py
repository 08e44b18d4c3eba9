#!/usr/bin/env python3
"""Counts the rare planted mistakes that boardfuzz catches with and without feedback.

The subjects are model-written. Those under subjects/unseen are not for tuning the search.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from runs import (
    MODES,
    Run,
    add_options,
    figures,
    fuzz,
    job_flags,
    modes_of,
    print_header,
    print_row,
)

SUBJECTS = Path(__file__).resolve().parent / "subjects"


def name_of(subject: Path) -> str:
    return f"{subject.parent.name}/{subject.name}"


def run_subject(
    options: argparse.Namespace, subject: Path, flags: list[str], sample: bytes | None = None
) -> Run:
    (solver,) = [*subject.glob("sol.*"), *subject.glob("Main.java")]
    (reference,) = subject.glob("brute.*")
    arguments = [solver.name, "--reference", reference.name, "--format", "format.txt"]
    for validator in subject.glob("validator.*"):
        arguments += ["--validator", validator.name]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "subject")
        shutil.copytree(subject, folder, ignore=shutil.ignore_patterns("witness.*"))
        if sample:
            (folder / "test").mkdir()
            (folder / "test/sample.in").write_bytes(sample)
            arguments += ["--samples", "test"]
        return fuzz(options.binary, folder, arguments + flags + job_flags(options), options.seconds)


def witness_of(subject: Path) -> bytes:
    if (subject / "witness.txt").exists():
        return (subject / "witness.txt").read_bytes()
    return subprocess.check_output([sys.executable, subject / "witness.py"], timeout=60)


def check_witnesses(options: argparse.Namespace, subjects: list[Path]) -> bool:
    """Whether each witness is legal, and shows its mistake."""
    is_sound = True
    for subject in subjects:
        run = run_subject(options, subject, ["--cases", "1", "--seed", "1"], witness_of(subject))
        verdict = run.verdict if run.cases == 0 else None
        print(f"{name_of(subject)}: {verdict or run.error or 'not shown'}", flush=True)
        is_sound &= verdict is not None
    return is_sound


def measure(options: argparse.Namespace, subjects: list[Path]) -> bool:
    """Whether no run broke."""
    modes = modes_of(options)
    totals: dict[str, list[Run]] = {mode: [] for mode in modes}
    notes = []

    def run(subject: Path, mode: str, seed: int) -> Run:
        flags = ["--time", f"{options.seconds}s", "--seed", str(seed), *MODES[mode]]
        return run_subject(options, subject, flags)

    print_header("Subject", modes)
    pool = ThreadPoolExecutor(options.parallel)
    try:
        seeds = range(1, options.seeds + 1)
        pending = {
            (subject, mode): [pool.submit(run, subject, mode, seed) for seed in seeds]
            for subject in subjects
            for mode in modes
        }
        for subject in subjects:
            cells = []
            for mode in modes:
                runs = [future.result() for future in pending[subject, mode]]
                totals[mode] += runs
                cells += figures(runs)
                errors = sorted({run.error for run in runs if run.error})
                notes += [f"- {name_of(subject)}, {mode}: {error}" for error in errors]
            print_row(name_of(subject), *cells)
    finally:
        pool.shutdown(cancel_futures=True)
    print_row("All", *(cell for runs in totals.values() for cell in figures(runs)))
    if notes:
        print("", *notes, sep="\n")
    return not notes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, seeds=10)
    parser.add_argument("--seconds", type=int, default=20, help="for each run (default: 20)")
    parser.add_argument("--witnesses", action="store_true", help="only check the witnesses")
    options = parser.parse_args()
    subjects = [
        subject
        for subject in sorted(path.parent for path in SUBJECTS.glob("*/*/format.txt"))
        if options.half in (subject.parent.name, "both") and options.only in name_of(subject)
    ]
    if not subjects:
        sys.exit("error: no subject matches")
    try:
        is_sound = (check_witnesses if options.witnesses else measure)(options, subjects)
    except OSError as error:
        sys.exit(f"error: {error}")
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
