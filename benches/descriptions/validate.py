"""Holds each description in examples/formats against its problem's own validator and samples."""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEED = "1"

# The first of the largest cases, which has every size at its most, is one of these.
AROUND_THE_FIRST_LARGEST = range(32, 48)


@dataclass(frozen=True)
class Largest:
    size: int
    seconds: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def largest_case(boardfuzz: Path, description: Path) -> Largest:
    """The longest of those cases. Its time includes the start of the process and the check."""
    cases = []
    for index in AROUND_THE_FIRST_LARGEST:
        command = ["gen", "--format", str(description), "--seed", SEED, "--index", str(index)]
        start = processor_seconds()
        made = subprocess.run([boardfuzz, *command], capture_output=True, check=True)
        cases.append(Largest(len(made.stdout), processor_seconds() - start))
    return max(cases, key=lambda case: case.size)


def validate(boardfuzz: Path, description: Path, checkout: Path, cases: int) -> tuple[bool, str]:
    """Whether every case passes the validator and every sample the description, and the counts."""
    problem = checkout / "testcase" / "boj" / description.stem
    samples = sorted(problem.glob("*.in"))
    with tempfile.TemporaryDirectory() as folder:
        for path in [problem / "validator.cpp", *samples]:
            shutil.copy(path, folder)
        shutil.copy(description, Path(folder, "format.txt"))
        Path(folder, "correct.c").write_text('#include <stdio.h>\nint main(void) { puts("0"); }\n')
        command = [
            *("fuzz", folder, "--profile", "derived", "--cases", str(cases), "--seed", SEED),
            *("--testlib", str(checkout / "third_party" / "testlib"), "--json"),
        ]
        run = subprocess.run([boardfuzz, *command], capture_output=True, text=True, cwd=folder)
    if run.returncode != 0:
        return False, (run.stdout + run.stderr).strip()
    derived = json.loads(run.stdout)["derived"]
    counts = f"{len(samples)} samples, {derived['cases']} cases, {derived['skipped']} skipped"
    return derived["skipped"] == 0, counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of testcase-ac")
    parser.add_argument("problems", nargs="*", help="their numbers [default: all]")
    parser.add_argument("--boardfuzz", type=Path, default=ROOT / "target/release/boardfuzz")
    parser.add_argument("--cases", type=int, default=1000)
    arguments = parser.parse_args()
    boardfuzz, checkout = arguments.boardfuzz.resolve(), arguments.checkout.resolve()
    folder = ROOT / "examples" / "formats"
    named = [folder / f"{number}.txt" for number in arguments.problems]
    failures = 0
    for description in named or sorted(folder.glob("*.txt")):
        has_passed, details = validate(boardfuzz, description, checkout, arguments.cases)
        largest = largest_case(boardfuzz, description)
        failures += not has_passed
        print(
            f"{description.stem:>6} {'passed' if has_passed else 'FAILED'}: {details}; "
            f"{largest.size:,} bytes in {largest.seconds:.2f} s",
            flush=True,
        )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
