#!/usr/bin/env python3
"""Counts the testcase-ac folders that get derived cases, and one of their largest size.

usage: survey.py BOARDFUZZ CHECKOUT SCRATCH [--seed 12] [--folders 200] [--skip 0] [--jobs 2]

Each validator is copied alone to a scratch folder, with a reference that prints nothing. So
boardfuzz has no generator or sample to learn from. It counts a case only once the real validator
has accepted it. A folder has *a case of its largest size* if, within 128 cases:

- a size is at its upper bound. A size is a number with a constant upper bound that counts reads
  or sets a word's length, or the length of a word that its pattern bounds. A count of tests is one
  only if there is no other. `sizes.py` finds them in the validator's text; or
- the input has a fixed number of values, and one of those that have bounds is at its upper one.

Any other folder is a miss, such as one whose only loop is ended by a sentinel. Results are kept in
SCRATCH, so a survey that is stopped goes on where it was.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path

import compiler
from sizes import bare, read_sizes

# The first largest case is among the first 48. The longer run is only for those that need it.
RUNS = [48, 128]
REFERENCE = '#include <stdio.h>\nint main(void) { puts("0"); }\n'


@dataclass
class Result:
    folder: str
    sizes: list[str]
    is_fixed: bool
    asked: int = 0
    cases: int = 0
    at_most: list[str] = field(default_factory=list)
    has_bounds: bool = True
    source: str = ""
    error: str = ""

    def has_reached(self, size: str) -> bool:
        return bare(size) in map(bare, self.at_most)

    def has_largest(self) -> bool:
        if self.is_fixed:
            return self.cases > 0 and (bool(self.at_most) or not self.has_bounds)
        return any(map(self.has_reached, self.sizes))

    def has_every_size(self) -> bool:
        return self.has_largest() and all(map(self.has_reached, self.sizes))


@dataclass
class Survey:
    boardfuzz: Path
    checkout: Path
    scratch: Path
    compiler: Path

    def measure(self, validator: Path) -> Result:
        name = str(validator.parent.relative_to(self.checkout / "testcase"))
        folder = self.scratch / "folders" / name.replace("/", "-")
        saved = folder.with_name(f"{folder.name}.json")
        if saved.exists():
            return Result(**json.loads(saved.read_text()))
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(validator, folder)
        (folder / "correct.c").write_text(REFERENCE)
        sizes = read_sizes(validator.read_text(errors="replace"))
        result = Result(name, sizes.names, sizes.is_fixed)
        for cases in RUNS:
            self.fuzz(folder, cases, result)
            if result.has_largest() or result.error or not (result.sizes or result.is_fixed):
                break
        saved.write_text(json.dumps(asdict(result)))
        return result

    def fuzz(self, folder: Path, cases: int, result: Result) -> None:
        options = f"--profile derived --cases {cases} --seed 1 --jobs 1 --no-known --json"
        settings = {
            "BOARDFUZZ_CXX": str(self.compiler),
            "BOARDFUZZ_CACHE": str(self.scratch / "cache"),
            "BOARDFUZZ_TESTLIB": str(self.checkout / "third_party/testlib"),
        }
        command = [str(self.boardfuzz), "fuzz", ".", "correct.c", *options.split()]
        run = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True)
        report = json.loads(run.stdout)
        coverage = report.get("coverage", {})
        result.asked = cases
        result.cases = (report.get("derived") or {}).get("cases", 0)
        result.source = (report.get("derived") or {}).get("source", "")
        result.has_bounds = bool(coverage or report.get("not_exercised"))
        result.error = str(report.get("error") or "")
        reached = [bound for bound, count in coverage.items() if count > 0]
        suffix = " at its most"
        result.at_most = [bound.removesuffix(suffix) for bound in reached if bound.endswith(suffix)]


def draw(checkout: Path, seed: int, count: int) -> list[Path]:
    validators = checkout.glob("testcase/*/**/validator.cpp")
    with_reference = [path for path in validators if any(path.parent.glob("correct*"))]
    print(f"{count} of {len(with_reference)} folders, drawn with seed {seed}", flush=True)
    return random.Random(seed).sample(sorted(with_reference, key=str), count)


def summarize(results: list[Result]) -> None:
    for result in results:
        if not result.has_largest():
            print(f"{result.folder}: {result.cases} cases, sizes {result.sizes} {result.error}")
    counts = {
        "get derived cases": sum(result.cases > 0 for result in results),
        "  of which only from examples": sum(r.source == "the examples" for r in results),
        "get every case that is asked for": sum(r.cases == r.asked for r in results),
        "get one of their largest size": sum(result.has_largest() for result in results),
        "  of which have a fixed size": sum(r.has_largest() and r.is_fixed for r in results),
        "  of which had every size at its most": sum(r.has_every_size() for r in results),
        "have no size to measure": sum(not (r.sizes or r.is_fixed) for r in results),
    }
    for what, count in counts.items():
        print(f"{count:4} {count / len(results):6.1%} {what}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ["boardfuzz", "checkout", "scratch"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--seed", type=int, default=12)
    parser.add_argument("--folders", type=int, default=200)
    parser.add_argument("--skip", type=int, default=0, help="leave out the first that are drawn")
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    testlib = given.checkout / "third_party/testlib/testlib.h"
    quick = compiler.prepare(given.scratch / "compiler", testlib)
    survey = Survey(given.boardfuzz, given.checkout, given.scratch, quick)
    validators = draw(given.checkout, given.seed, given.folders)[given.skip :]
    with ThreadPoolExecutor(given.jobs) as pool:
        summarize(list(pool.map(survey.measure, validators)))


if __name__ == "__main__":
    main()
