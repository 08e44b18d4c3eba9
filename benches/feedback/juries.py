#!/usr/bin/env python3
"""Counts the juries' wrong submissions that boardfuzz catches only with feedback.

A screening of 300 cases, which is too short for the search to start, drops the easy ones.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from kattis import Unusable, copy_out, lay_out, packages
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

SCREENING = ["--cases", "300", "--seed", "1"]


@dataclass(frozen=True)
class Submission:
    name: str
    folder: Path
    arguments: list[str]


def submissions(options: argparse.Namespace) -> Iterator[Submission]:
    verdicts = "accepted" if options.accepted else "wrong_answer|run_time_error"
    for package in (each for path in options.repositories for each in packages(path)):
        if options.half not in (package.half, "both"):
            continue
        folder = options.scratch / "problems" / package.name
        builds = options.scratch / "builds" / package.name
        try:
            files = {
                name: file
                for file in package.submissions(verdicts)
                if options.only in (name := package.name + file.removeprefix("submissions"))
                and file != package.reference()
            }
            flags = lay_out(package, options.binary, folder, builds) if files else []
            for name, file in list(files.items())[: options.each]:
                yield Submission(name, folder, [copy_out(package, file, folder), *flags])
        except (Unusable, subprocess.SubprocessError) as reason:
            print(f"skipped {package.name}: {reason}", file=sys.stderr, flush=True)


def run(options: argparse.Namespace, submission: Submission, flags: list[str]) -> Run:
    arguments = submission.arguments + flags + job_flags(options)
    return fuzz(options.binary, submission.folder, arguments, options.time)


def screen(
    options: argparse.Namespace, pool: ThreadPoolExecutor, chosen: list[Submission]
) -> list[Submission]:
    """Those that are not caught, though inputs were made for them."""
    log = options.scratch / "screening.jsonl"
    records = map(json.loads, log.read_text().splitlines() if log.exists() else [])
    known = {record["name"]: Run(**record["run"]) for record in records}
    pending = {
        each.name: pool.submit(run, options, each, SCREENING)
        for each in chosen
        if each.name not in known
    }
    print_row("Submission", "Screening", "Seconds", "Cases")
    print("|---|---|---:|---:|")
    caught, left = 0, []
    for each in chosen:
        result = known.get(each.name) or pending[each.name].result()
        # A run that could not start is tried again next time.
        if each.name not in known and (result.verdict or result.cases):
            with log.open("a") as file:
                print(json.dumps({"name": each.name, "run": asdict(result)}), file=file)
        outcome = result.verdict or result.error or ("missed" if result.cases else "no inputs")
        outcome += " (guessed)" * result.is_guessed
        print_row(each.name, outcome, f"{result.seconds:.1f}", str(result.cases))
        if result.verdict:
            caught += 1
        elif result.cases:
            left.append(each)
    rest = len(chosen) - caught - len(left)
    print(f"\nOf {len(chosen)}: {caught} caught, {len(left)} not, {rest} with no inputs\n")
    return left


def search(options: argparse.Namespace, pool: ThreadPoolExecutor, chosen: list[Submission]) -> None:
    modes = ["with"] if options.accepted else modes_of(options)
    budget = ["--time", f"{options.time}s"]
    pending = {
        (each.name, mode): [
            pool.submit(run, options, each, [*budget, "--seed", str(seed), *MODES[mode]])
            for seed in range(1, options.seeds + 1)
        ]
        for each in chosen
        for mode in modes
    }
    totals: dict[str, list[Run]] = {mode: [] for mode in modes}
    caught: dict[str, set[str]] = {mode: set() for mode in modes}
    notes = []
    print_header("Submission", modes, "blamed" if options.accepted else "caught")
    for each in chosen:
        cells = []
        for mode in modes:
            runs = [future.result() for future in pending[each.name, mode]]
            totals[mode] += runs
            cells += figures(runs)
            if any(run.verdict for run in runs):
                caught[mode].add(each.name)
            outcomes = {run.verdict or run.error or "" for run in runs} - {""}
            notes += [f"- {each.name}, {mode}: {outcome}" for outcome in sorted(outcomes)]
        print_row(each.name, *cells)
    print_row("All", *(cell for runs in totals.values() for cell in figures(runs)))
    print("", *notes, "", sep="\n")
    if options.accepted:
        print(f"Blamed on some seed: {len(caught['with'])} of {len(chosen)}")
    elif len(modes) == 2:
        print(f"Missed on every seed without feedback: {len(chosen) - len(caught['without'])}")
        print(f"Of those, caught on some seed with it: {len(caught['with'] - caught['without'])}")
        print(f"Caught only without it: {len(caught['without'] - caught['with'])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, seeds=3)
    parser.add_argument("repositories", type=Path, nargs="+", help="of packages; may be bare")
    parser.add_argument("--time", type=int, default=10, metavar="T", help="seconds for each run")
    parser.add_argument(
        "--scratch",
        type=lambda path: Path(path).resolve(),
        default=Path(tempfile.gettempdir(), "boardfuzz-juries"),
        help="keeps the problems and screening.jsonl, which later runs reuse",
    )
    parser.add_argument("--each", type=int, metavar="N", help="at most N submissions a problem")
    step = parser.add_mutually_exclusive_group()
    step.add_argument("--screen", action="store_true", help="stop after the screening")
    step.add_argument("--accepted", action="store_true", help="count false blame instead")
    options = parser.parse_args()
    pool = ThreadPoolExecutor(options.parallel)
    try:
        if not (chosen := list(submissions(options))):
            sys.exit("error: no submission matches")
        if not options.accepted:
            chosen = screen(options, pool, chosen)
        if not options.screen:
            search(options, pool, chosen)
    except (OSError, subprocess.SubprocessError) as error:
        sys.exit(f"error: {error}")
    finally:
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
