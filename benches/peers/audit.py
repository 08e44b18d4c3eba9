"""Checks that a rival, as it is driven here, runs and compares the cases counted for it."""

import shlex
from dataclasses import replace
from pathlib import Path

from machine import BenchmarkError
from programs import Program, Workload, write_executable
from rivals import measure_rival
from stopwatch import Disagreement

SECONDS = 0.2


def audit_rival(name: str, peers: Path, workload: Workload, folder: Path) -> None:
    check_runs_every_case(name, peers, workload, folder)
    check_notices_wrong_answer(name, peers, workload, folder)


def check_runs_every_case(name: str, peers: Path, workload: Workload, folder: Path) -> None:
    """A run of its own, because keeping the tally would slow the timed one."""
    tally = folder / "tally"
    tally.write_text("")
    script = f"echo >> {shlex.quote(str(tally))}\nexec {shlex.join(workload.program.command)}\n"
    tallied = replace(workload, program=shell_program(folder / "tallied", script))
    counted = measure_rival(name, peers, tallied, SECONDS).cases
    runs = tally.read_text().count("\n")
    if runs < counted:
        raise BenchmarkError(f"{name} counted {counted} cases but ran the program {runs} times")


def check_notices_wrong_answer(name: str, peers: Path, workload: Workload, folder: Path) -> None:
    script = f"{shlex.join(workload.program.command)} | tr 01 10\n"
    inverted = replace(workload, program=shell_program(folder / "inverted", script))
    try:
        measure_rival(name, peers, inverted, SECONDS)
    except Disagreement:
        return
    raise BenchmarkError(f"{name} passed a program that is always wrong")


def shell_program(path: Path, script: str) -> Program:
    return Program(path, (str(path),), write_executable(path, "/bin/sh", script))
