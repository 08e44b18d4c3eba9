"""Compiles a subject or a mutant with the driver, and runs it on batches of cases."""

import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SUBJECTS = HERE / "subjects"
# An index out of bounds traps, so that no verdict depends on what lies next to an array.
FLAGS = ["-O1", "-fwrapv", "-fsanitize=bounds-strict", "-fsanitize-undefined-trap-on-error"]


@dataclass(frozen=True)
class Failure:
    case_number: int
    kind: str


@dataclass(frozen=True)
class Batch:
    path: Path
    cases: list[bytes]


def write_batch(path: Path, cases: list[bytes], answers: list[int]) -> Batch:
    records = zip(cases, answers, strict=True)
    path.write_bytes(b"".join(struct.pack("=hH", want, len(case)) + case for case, want in records))
    return Batch(path, cases)


def compile_driver(scratch: Path) -> Path:
    driver = scratch / "driver.o"
    subprocess.run(["gcc", "-O2", "-c", HERE / "driver.c", "-o", driver], check=True)
    return driver


class Program:
    def __init__(self, path: Path, source: str, macros: frozenset[str], driver: Path) -> None:
        self.path = path
        options = [*FLAGS, "-w", "-pipe", f"-I{SUBJECTS}", *(f"-D{macro}" for macro in macros)]
        command = ["gcc", *options, str(driver), "-x", "c", "-", "-o", str(path)]
        subprocess.run(command, input=source, text=True, check=True)

    def answered_batch(self, path: Path, cases: list[bytes]) -> Batch:
        """A batch that expects this program's own answers."""
        unanswered = write_batch(path, cases, [0] * len(cases))
        return write_batch(path, cases, list(map(int, self._run("answer", unanswered))))

    def first_failure(self, batch: Batch) -> Failure | None:
        words = self._run("compare", batch)
        return Failure(int(words[0]), words[1]) if words else None

    def _run(self, mode: str, batch: Batch) -> list[str]:
        with batch.path.open("rb") as records:
            return subprocess.check_output([self.path, mode], stdin=records, text=True).split()
