#!/usr/bin/env python3
"""Counts the planted mistakes that boardfuzz catches in problems of testcase-ac."""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from mistakes import MISTAKES, Mistake

PROGRAMS = Path(__file__).resolve().parent / "programs"
CASES = 300


class BenchmarkError(Exception):
    pass


@dataclass(frozen=True)
class Run:
    problem: int
    seed: int
    verdict: str | None = None
    # None for a known case, which runs before the numbered ones.
    case: int | None = None
    error: str | None = None


def folder_of(checkout: Path, mistake: Mistake) -> Path:
    return checkout / "testcase/boj" / str(mistake.problem)


def write_program(mistake: Mistake, is_control: bool, folder: Path) -> Path:
    (source,) = PROGRAMS.glob(f"{mistake.problem}.*")
    text = source.read_text()
    if text.count(mistake.right) != 1:
        raise BenchmarkError(f"{source.name} must contain {mistake.right!r} exactly once")
    program = folder / source.name
    program.write_text(text if is_control else text.replace(mistake.right, mistake.wrong))
    return program


def fuzz(binary: Path, checkout: Path, mistake: Mistake, seed: int, is_control: bool) -> Run:
    # A shared corpus would hand each run the findings of those before it.
    with tempfile.TemporaryDirectory() as scratch:
        program = write_program(mistake, is_control, Path(scratch))
        command: list[str | Path] = [binary, "fuzz", folder_of(checkout, mistake), program]
        command += ["--cases", str(CASES), "--seed", str(seed), "--json", "--shrink-budget", "0"]
        command += ["--corpus", Path(scratch, "corpus")]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    try:
        report = json.loads(done.stdout)
    except json.JSONDecodeError as error:
        raise BenchmarkError(f"{binary} printed no report: {done.stderr.strip()}") from error
    if report.get("interrupted"):
        raise BenchmarkError(f"{binary} was interrupted")
    if done.returncode == 0:
        return Run(mistake.problem, seed)
    if done.returncode == 1:
        finding = report["findings"][0]
        return Run(mistake.problem, seed, finding["kind"], finding["index"])
    return Run(mistake.problem, seed, error=report.get("error") or f"exit {done.returncode}")


def figures(runs: list[Run]) -> list[str]:
    caught = [run for run in runs if run.verdict]
    numbers = [run.case for run in caught if run.case is not None]
    return [
        f"{len(caught)}/{len(runs)}",
        str(len(caught) - len(numbers)),
        f"{median(numbers):g}" if numbers else "-",
    ]


def surprise(run: Run, is_control: bool) -> str | None:
    if run.error:
        return f"error: {run.error}"
    if is_control:
        return f"{run.verdict} in a correct program" if run.verdict else None
    return None if run.verdict else "missed"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def measure(
    binaries: dict[str, Path], checkout: Path, kinds: list[str], seeds: list[int], is_control: bool
) -> bool:
    """Whether the figures can be trusted: no run broke, and no correct program was blamed."""
    outcome = "blamed" if is_control else "caught"
    columns = [
        title
        for label in binaries
        for title in (f"{label}: {outcome}", "By a known case", "Median case of the rest")
    ]
    print_row("Mistake", *columns)
    print("|---|" + "---:|" * len(columns), flush=True)

    totals: dict[str, list[Run]] = {label: [] for label in binaries}
    notes = []
    for kind in kinds:
        cells = []
        for label, binary in binaries.items():
            runs = [
                fuzz(binary, checkout, mistake, seed, is_control)
                for mistake in MISTAKES[kind]
                for seed in seeds
            ]
            totals[label] += runs
            cells += figures(runs)
            for run in runs:
                if note := surprise(run, is_control):
                    notes.append(f"- {label}: `{kind}` in {run.problem}, seed {run.seed}: {note}")
        print_row(f"`{kind}`", *cells)
    print_row("All", *(cell for runs in totals.values() for cell in figures(runs)))
    if notes:
        print("", *notes, sep="\n")
    return not any(
        run.error or (is_control and run.verdict) for runs in totals.values() for run in runs
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of testcase-ac")
    parser.add_argument(
        "--boardfuzz", type=Path, required=True, metavar="PATH", help="a release build"
    )
    parser.add_argument("--before", type=Path, metavar="PATH", help="an older build to compare")
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=[1, 2, 3], metavar="S", help="(default: 1 2 3)"
    )
    parser.add_argument(
        "--only", choices=MISTAKES, metavar="KIND", help=f"one of {', '.join(MISTAKES)}"
    )
    parser.add_argument(
        "--controls", action="store_true", help="run the correct programs, which must all pass"
    )
    options = parser.parse_args()
    kinds = [options.only] if options.only else list(MISTAKES)
    given = {"Before": options.before, "Now": options.boardfuzz}
    try:
        binaries = {label: path.resolve(strict=True) for label, path in given.items() if path}
        for kind in kinds:
            for mistake in MISTAKES[kind]:
                if not (folder := folder_of(options.checkout, mistake)).is_dir():
                    raise BenchmarkError(f"{folder} is not a folder")
        is_sound = measure(binaries, options.checkout, kinds, options.seeds, options.controls)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
