#!/usr/bin/env python3
"""Measures whether boardfuzz catches mechanical one-token changes to a correct solver."""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cases
from mutation import mutants_of
from program import SUBJECTS, Batch, Program, compile_driver, write_batch
from report import Outcome, Result, print_report

SEEDS = range(1, 21)
GENERATED_PER_SEED = 200
INDEPENDENT_CASES = 100_000
PUZZLES: dict[str, tuple[str, frozenset[str]]] = {
    "maze": ("maze.c", frozenset()),
    "stacking": ("stacking.c", frozenset()),
    "stacking-bottom": ("stacking.c", frozenset({"BOTTOM_ONLY"})),
}


@dataclass(frozen=True)
class Batches:
    known: Batch
    generated: list[Batch]
    independent: Batch


def prepare_batches(binary: Path, puzzle: str, subject: Program, scratch: Path) -> Batches:
    known = write_batch(scratch / "known", *cases.known_cases(puzzle))
    if not known.cases:
        raise ValueError(f"no known cases in {cases.KNOWN / puzzle}")
    generated = [
        subject.answered_batch(
            scratch / f"seed-{seed}",
            [cases.generated_case(binary, puzzle, seed, i) for i in range(GENERATED_PER_SEED)],
        )
        for seed in SEEDS
    ]
    # The subject supplies the expected answers, so it has to agree with the reference.
    sample = generated[0].cases
    answers = [cases.reference_answer(binary, puzzle, case) for case in sample]
    for batch in known, write_batch(scratch / "reference", sample, answers):
        if failure := subject.first_failure(batch):
            shown = cases.decode(puzzle, batch.cases[failure.case_number])
            raise ValueError(f"the unchanged {puzzle} subject fails on\n{shown}")
    independent = cases.independent_cases(puzzle, INDEPENDENT_CASES)
    return Batches(known, generated, subject.answered_batch(scratch / "independent", independent))


def find_witness(puzzle: str, mutant: Program, batches: Batches) -> str | None:
    for batch in [*batches.generated, batches.independent]:
        if failure := mutant.first_failure(batch):
            return cases.decode(puzzle, batch.cases[failure.case_number])
    return None


def try_mutant(puzzle: str, name: str, mutant: Program, batches: Batches) -> Outcome:
    on_known = mutant.first_failure(batches.known)
    on_generated = [mutant.first_failure(batch) for batch in batches.generated]
    failures = [on_known or failure for failure in on_generated]
    return Outcome(
        name=name,
        failure_kinds=[failure.kind if failure else None for failure in failures],
        caught_by_known=on_known is not None,
        caught_by_generated=all(on_generated),
        witness=None if all(failures) else find_witness(puzzle, mutant, batches),
    )


def measure(binary: Path, puzzle: str, scratch: Path) -> Result:
    print(f"mutating {puzzle}", file=sys.stderr)
    file_name, macros = PUZZLES[puzzle]
    source = (SUBJECTS / file_name).read_text()
    driver = compile_driver(scratch)
    subject = Program(scratch / "subject", source, macros, driver)
    batches = prepare_batches(binary, puzzle, subject, scratch)
    outcomes = []
    for mutant in mutants_of(source, macros):
        program = Program(scratch / "mutant", mutant.source, macros, driver)
        outcomes.append(try_mutant(puzzle, mutant.name, program, batches))
    return Result(puzzle, len(batches.known.cases), outcomes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a boardfuzz binary")
    parser.add_argument("--puzzle", choices=PUZZLES, help="only this puzzle")
    arguments = parser.parse_args()
    puzzles = [arguments.puzzle] if arguments.puzzle else list(PUZZLES)
    os.nice(10)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            results = [measure(arguments.binary.resolve(), each, Path(scratch)) for each in puzzles]
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0 if print_report(results) else 1


if __name__ == "__main__":
    sys.exit(main())
