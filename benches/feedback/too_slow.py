#!/usr/bin/env python3
"""Counts the juries' too-slow submissions that get a legal input past the limit.

Each timeout is checked by a plain run, outside boardfuzz. No secret test is used.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from kattis import CPP, Package, Unusable, copy_out, lay_out, packages
from runs import output_of, print_row

# In seconds, for a package that leaves its limit to the judge.
USUAL_LIMIT = 2.0


def limit_of(package: Package) -> float:
    return float(package.read(".timelimit")) if ".timelimit" in package.blobs else USUAL_LIMIT


def plain_command(source: Path) -> list[str]:
    if source.suffix == ".py":
        return [sys.executable, str(source)]
    if source.suffix == ".java":
        return ["java", "-Xss256m", str(source)]
    program = str(source.with_suffix(""))
    compiler = {".c": ["gcc", "-O2", "-lm"], ".rs": ["rustc", "-O"]}
    command = ["g++", "-O2", "-std=c++20"] if source.suffix in CPP else compiler[source.suffix]
    subprocess.run([*command, str(source), "-o", program], capture_output=True, check=True)
    return [program]


def is_confirmed(source: Path, text: str, limit: float) -> bool:
    command = plain_command(source)
    with tempfile.TemporaryFile("w+") as file:
        file.write(text)
        file.seek(0)
        try:
            subprocess.run(command, stdin=file, capture_output=True, timeout=limit)
        except subprocess.TimeoutExpired:
            return True
    return False


def judge(options: argparse.Namespace, folder: Path, arguments: list[str], limit: float) -> str:
    """Prints the rest of a row, and gives its outcome."""
    shutil.rmtree(folder / "corpus", ignore_errors=True)
    command = [str(options.binary), "fuzz", *arguments, "--json", "--seed", "1"]
    command += ["--time-limit", f"{limit * 1000:.0f}ms", "--time", f"{options.time}s"]
    started = time.monotonic()
    output, errors = output_of(command, folder, options.time + 180)
    seconds, report = time.monotonic() - started, json.loads(output or "{}")
    finding: dict[str, Any] = next(iter(report.get("findings", [])), {})
    outcome = finding.get("kind") or ("no verdict" if report.get("error", True) else "passed")
    if finding.get("legality") == "guessed":
        outcome += ", guessed"
    if outcome == "timeout" and not is_confirmed(folder / arguments[0], finding["input"], limit):
        outcome += ", unconfirmed"
    growth = finding.get("growth")
    note = f"{growth['size']}^{growth['exponent']:.1f}" if growth else ""
    if not finding:
        worst = max((solver["worst_ms"] or 0 for solver in report.get("solvers", [])), default=0)
        note = (report.get("error") or f"worst {worst:.0f} ms") if report else errors
    print_row(folder.name, arguments[0], outcome, " ".join(note.split())[:100], f"{seconds:.1f}")
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda path: Path(path).resolve(), metavar="BIN")
    parser.add_argument("repositories", type=Path, nargs="+", help="of packages; may be bare")
    parser.add_argument("--half", choices=["tuning", "unseen", "both"], default="both")
    parser.add_argument("--only", default="", metavar="SUBSTRING", help="of a problem's name")
    parser.add_argument("--time", type=int, default=20, metavar="T", help="seconds for each run")
    parser.add_argument("--accepted", action="store_true", help="one accepted one a problem")
    options = parser.parse_args()
    scratch = Path(tempfile.gettempdir(), "boardfuzz-juries")
    outcomes: Counter[str] = Counter()
    print("| Problem | Submission | Outcome | Note | Seconds |\n|---|---|---|---|--:|")
    for package in (each for path in options.repositories for each in packages(path)):
        if options.half not in (package.half, "both") or options.only not in package.name:
            continue
        files = package.submissions("time_limit_exceeded")
        folder, builds = scratch / "problems" / package.name, scratch / "builds" / package.name
        try:
            flags = lay_out(package, options.binary, folder, builds) if files else []
            for file in [package.reference()] if options.accepted and files else files:
                arguments = [copy_out(package, file, folder), *flags]
                outcomes[judge(options, folder, arguments, limit_of(package))] += 1
        except (Unusable, subprocess.SubprocessError) as reason:
            print_row(package.name, f"all {len(files)}", "not run", str(reason), "")
            outcomes["not run"] += 1 if options.accepted else len(files)
    print(f"\nOf {outcomes.total()}: {dict(outcomes)}")


if __name__ == "__main__":
    main()
