#!/usr/bin/env python3
"""Looks for fixes for real wrong programs, and tries to refute each with more cases.

`real.tsv` says where each is published. PROGRAMS has a folder for each row, with `wrong.EXT` in it.
"""

import argparse
import csv
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from runs import Search, fuzz, patched, search, spread


@dataclass(frozen=True)
class Subject:
    problem: str | Path
    program: Path
    label: str


def read_subjects(programs: Path, testcase_ac: Path) -> list[Subject]:
    with Path(__file__).with_name("real.tsv").open() as table:
        return [
            Subject(
                testcase_ac / row["problem"] if "/" in row["problem"] else row["problem"],
                programs / row["id"] / f"wrong.{row['ext']}",
                row["label"],
            )
            for row in csv.DictReader(table, delimiter="\t")
        ]


def try_to_refute(binary: Path, subject: Subject, patch: Path, cases: int, seconds: int) -> str:
    """The usual mix has many large cases. If it takes too long, derived ones make up the number."""
    done: list[int] = []
    with tempfile.TemporaryDirectory() as scratch:
        mended = patched(subject.program, patch, Path(scratch) / "mended")
        for seed, profile, patience in [(2, "mixed", seconds), (3, "derived", 10 * seconds)]:
            if sum(done) < cases:
                flags = [f"--cases={cases - sum(done)}", f"--seed={seed}", f"--profile={profile}"]
                line = [subject.problem, mended, *flags, "--shrink-budget=0"]
                status, report = fuzz(binary, line, Path(scratch), patience)
                if status == 1:
                    return f"REFUTED: {report['findings']}"[:400]
                if status == 2:
                    return f"holds on {sum(done)} cases, and then: {report['error']}"
                done.append(report["cases"])
    return f"holds on {sum(done)} cases, {done[0]} of them of the usual mix"


def report_searches(subjects: list[Subject], searches: list[Search | None]) -> None:
    by_label: dict[str, list[bool]] = defaultdict(list)
    by_kind: dict[str, list[Search]] = defaultdict(list)
    for subject, found in zip(subjects, searches, strict=True):
        by_label[subject.label].append(bool(found and found.patches))
        if found and found.patches:
            is_compiled = subject.program.suffix not in (".py", ".js")
            by_kind["compiled" if is_compiled else "Python and Node"].append(found)
    for label, mended in by_label.items():
        print(f"{label}: {sum(mended)} of {len(mended)} get a fix")
    for kind, ones in by_kind.items():
        first = spread([one.seconds_to_first_fix or 0 for one in ones])
        whole = spread([one.seconds_in_all for one in ones])
        print(f"{kind}, {len(ones)}: to the first fix {first}; the whole run {whole}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["boardfuzz", "programs", "testcase_ac"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--cases", type=int, default=10_000, help="to refute a fix with")
    parser.add_argument("--seconds", type=int, default=60, help="for the usual mix of those")
    given = parser.parse_args()
    subjects = read_subjects(given.programs, given.testcase_ac)
    with tempfile.TemporaryDirectory() as scratch:
        searches = []
        for subject in subjects:
            folder = Path(tempfile.mkdtemp(dir=scratch))
            arguments = [subject.problem, subject.program, "--cases=150"]
            searches.append(search(given.boardfuzz, arguments, folder))
            print(subject.program.parent.name, subject.label, searches[-1], flush=True)
        report_searches(subjects, searches)
        for subject, found in zip(subjects, searches, strict=True):
            for patch in found.patches if found else []:
                verdict = try_to_refute(given.boardfuzz, subject, patch, given.cases, given.seconds)
                print(subject.program.parent.name, patch.name, verdict, flush=True)


if __name__ == "__main__":
    main()
