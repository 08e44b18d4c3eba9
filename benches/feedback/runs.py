"""Runs boardfuzz once, and prints tables."""

import argparse
import json
import os
import shutil
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

MODES = {"without": ["--no-feedback"], "with": []}
# Seconds beyond a run's budget, for building and for confirming a finding.
GRACE = 180


@dataclass(frozen=True)
class Run:
    verdict: str | None = None
    seconds: float = 0
    # Generated cases, up to the finding if there is one.
    cases: int = 0
    # Whether the finding's input is legal only by a guess.
    is_guessed: bool = False
    error: str | None = None


def output_of(command: list[str], folder: Path, timeout: float) -> tuple[str, str]:
    with subprocess.Popen(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as process:
        try:
            return process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            # An interrupted boardfuzz ends its programs, which a killed one cannot.
            process.send_signal(signal.SIGINT)
            try:
                return process.communicate(timeout=20)
            finally:
                process.kill()


def fuzz(binary: Path, folder: Path, arguments: list[str], budget: float) -> Run:
    """Runs in a copy of the folder, so that the corpus is fresh."""
    command = [str(binary), "fuzz", *arguments, "--json", "--shrink-budget", "0"]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "problem")
        shutil.copytree(folder, copy)
        try:
            output, errors = output_of(command, copy, budget + GRACE)
        except subprocess.TimeoutExpired:
            return Run(error="the run hung")
    try:
        report = json.loads(output)
    except json.JSONDecodeError:
        return Run(error=errors.strip().partition("\n")[0] or "no report")
    seconds, cases = report.get("seconds", 0), report.get("cases", 0)
    for finding in report.get("findings", []):
        cases = 0 if finding["index"] is None else finding["index"] + 1
        return Run(finding["kind"], seconds, cases, finding["legality"] == "guessed")
    error = "the run was cut short" if report.get("interrupted") else report.get("error")
    return Run(None, seconds, cases, error=error and " ".join(error.split())[:300])


def add_options(parser: argparse.ArgumentParser, seeds: int) -> None:
    parser.add_argument("binary", type=lambda path: Path(os.path.abspath(path)), metavar="BIN")
    parser.add_argument("--seeds", type=int, default=seeds, metavar="N", help="seeds 1 to N")
    parser.add_argument("--half", choices=["tuning", "unseen", "both"], default="both")
    parser.add_argument("--mode", choices=[*MODES, "both"], default="both")
    parser.add_argument("--only", default="", metavar="SUBSTRING", help="of a row's name")
    parser.add_argument("--jobs", type=int, metavar="N", help="threads of each run")
    parser.add_argument("--parallel", type=int, default=1, metavar="N", help="runs at once")


def modes_of(options: argparse.Namespace) -> list[str]:
    return [mode for mode in MODES if options.mode in (mode, "both")]


def job_flags(options: argparse.Namespace) -> list[str]:
    return ["-j", str(options.jobs)] if options.jobs else []


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(title: str, modes: list[str], outcome: str = "caught") -> None:
    columns = [name for mode in modes for name in (f"{mode}: {outcome}", "Seconds", "Cases")]
    print_row(title, *columns)
    print("|---|" + "---:|" * len(columns), flush=True)


def figures(runs: list[Run]) -> list[str]:
    """How many runs had a finding, and their median seconds and cases."""
    caught = [run for run in runs if run.verdict]
    count = f"{len(caught)}/{len(runs)}"
    if guessed := sum(run.is_guessed for run in caught):
        count += f" ({guessed} guessed)"
    if errors := sum(run.error is not None for run in runs):
        count += f" ({errors} broke)"
    if not caught:
        return [count, "-", "-"]
    seconds, cases = median(run.seconds for run in caught), median(run.cases for run in caught)
    return [count, f"{seconds:.1f}", f"{cases:.0f}"]
