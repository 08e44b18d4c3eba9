"""Times two builds in turns where users wait for a brute force, and shrinking on one core and two.

    measure.py BEFORE NOW [--runs N] [--only WORD]

Every run begins with an empty corpus and cache. One that is cut off counts as `PATIENCE` seconds.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

FIXTURES = Path(__file__).resolve().parents[2] / "tests/fixtures/contest"
PATIENCE = 150
SLOW = ("slow-brute", "sol.py", "a[i] < x")
BY_VALUE = ("value-sized-brute", "Main.java", "Math.max(end")
READ = "n = int(input())\na = list(map(int, input().split()))\n"


def fuzz(binary: Path, *words: str) -> tuple[float, Any]:
    """The seconds that a run in the current folder takes, and its report."""
    started = time.monotonic()
    command = [str(binary), "fuzz", *words, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        try:
            printed, _ = run.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            run.send_signal(signal.SIGINT)
            printed, _ = run.communicate()
    return min(PATIENCE, time.monotonic() - started), json.loads(printed)


def checked_in_a_minute(binary: Path, seed: str) -> float:
    shutil.copytree(FIXTURES / "slow-brute", ".", dirs_exist_ok=True)
    Path("sol.py").write_text(Path("sol.py").read_text().replace("a[i] <= x", "a[i] < x"))
    _, report = fuzz(binary, "sol.py", seed, "--time=60s")
    # An earlier build does not tell repeated inputs apart, and is given them.
    return float(report.get("checked", report["cases"] + report["known"] - report["unanswered"]))


def seconds_to_the_finding(binary: Path, seed: str) -> float:
    shutil.copytree(FIXTURES / BY_VALUE[0], ".", dirs_exist_ok=True)
    seconds, report = fuzz(binary, BY_VALUE[1], seed)
    return seconds if report["findings"] else PATIENCE


def seconds_to_the_fix(subject: tuple[str, str, str], binary: Path, seed: str) -> float:
    folder, solver, mended = subject
    shutil.copytree(FIXTURES / folder, ".", dirs_exist_ok=True)
    seconds, report = fuzz(binary, solver, seed, "--fix")
    fixes = [finding["fixes"] for finding in report["findings"]]
    return seconds if mended in json.dumps(fixes) else PATIENCE


def seconds_after_an_edit(binary: Path, seed: str) -> float:
    """The reference tries every order of 8 or 9 numbers."""
    generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(8, 9)\n"
    Path("gen.py").write_text(generator + "print(n)\nprint(*random.sample(range(99), n))")
    best = "max(sum(i * x for i, x in enumerate(p)) for p in itertools.permutations(a))"
    Path("brute.py").write_text(f"import itertools\n{READ}print({best})")
    Path("sol.py").write_text(f"{READ}print(sum(i * x for i, x in enumerate(sorted(a))))")
    fuzz(binary, "sol.py", seed, "--cases=100")
    Path("sol.py").write_text(Path("sol.py").read_text() + "\n# edited")
    seconds, report = fuzz(binary, "sol.py", seed, "--cases=100")
    assert report["unanswered"] == 0 and not report["findings"], report
    return seconds


def seconds_to_shrink(baseline_budget: int, jobs: int, binary: Path, seed: str) -> float:
    """The solver fails on any list with over 20,000 different values, as a sample has.

    The time of a run with the baseline's budget is taken off.
    """
    Path("format.txt").write_text("n\na[n]\n---\n1 <= n <= 10^5\n1 <= a <= 10^6\n")
    Path("test").mkdir()
    numbers = " ".join(str(1 + i * 7919 % 999983) for i in range(60000))
    Path("test/sample-1.in").write_text(f"60000\n{numbers}\n")
    Path("brute.py").write_text(f"{READ}print(len(set(a)))")
    Path("sol.py").write_text(f"{READ}print(min(20000, len(set(a))))")
    words = ["sol.py", seed, "--cases=0", f"--jobs={jobs}"]
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:jobs])
    # Neither timed run is the one that fills the cache.
    fuzz(binary, *words, "--shrink-budget=0", "--corpus=first")
    without, _ = fuzz(binary, *words, f"--shrink-budget={baseline_budget}", "--corpus=baseline")
    seconds, report = fuzz(binary, *words)
    os.sched_setaffinity(0, allowed)
    assert len(report["findings"][0]["input"]) < len(numbers) / 2, report["error"]
    return seconds - without


Measure = Callable[[Path, str], float]


def in_a_new_folder(measure: Measure, binary: Path, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        os.chdir(folder)
        os.environ["BOARDFUZZ_CACHE"] = cache
        return measure(binary, f"--seed={seed}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["before", "now"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve(), help="a release build")
    parser.add_argument("--runs", type=int, default=3, help="with seeds from 1")
    parser.add_argument("--only", default="", help="the rows that have this word")
    given = parser.parse_args()
    measures: dict[str, Measure] = {
        "checked cases in a minute": checked_in_a_minute,
        "seconds to the finding": seconds_to_the_finding,
        f"seconds to the fix of {SLOW[0]}": partial(seconds_to_the_fix, SLOW),
        f"seconds to the fix of {BY_VALUE[0]}": partial(seconds_to_the_fix, BY_VALUE),
        "seconds after an edit": seconds_after_an_edit,
    }
    rows = {label: [(it, given.before), (it, given.now)] for label, it in measures.items()}
    # A budget of one halves the list once, and that result is confirmed as the last one is.
    for label, budget in [("and confirm the result", 0), ("without confirming", 1)]:
        rows[f"seconds to shrink {label}, on one core and two"] = [
            (partial(seconds_to_shrink, budget, jobs), given.now) for jobs in (1, 2)
        ]
    for label in (label for label in rows if given.only in label):
        seeds = range(1, given.runs + 1)
        runs = [[in_a_new_folder(*side, seed) for side in rows[label]] for seed in seeds]
        sides = list(zip(*runs, strict=True))
        shown = [f"{median(it):,.1f} ({min(it):,.1f} to {max(it):,.1f})" for it in sides]
        ratio = median(sides[1]) / median(sides[0])
        print(f"{label}: {shown[0]}, then {shown[1]}; {max(ratio, 1 / ratio):.1f}x", flush=True)


if __name__ == "__main__":
    main()
