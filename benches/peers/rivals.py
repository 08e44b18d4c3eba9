"""Runs each rival at its best settings."""

import json
import math
import shlex
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from install import OJ_VERSION
from machine import CORES, BenchmarkError, memory_folder, output_of
from programs import Program, Workload
from stopwatch import Disagreement, Measurement, Verdicts, time_copies

STRESSED_CASES_IN_FLIGHT = 16
BASH_LOOP = """
seed=$1 step=$2 generator=$3 reference=$4
shift 4
while "$generator" "$seed" > input && "$reference" < input > expected &&
    "$@" < input > actual && cmp -s expected actual
do
    echo passed
    ((seed += step))
done
echo failed
"""


@dataclass(frozen=True)
class Trial:
    peers: Path
    workload: Workload
    seconds: float
    folder: Path


def run_stressed(trial: Trial) -> Measurement:
    """It takes a count and no time, so the count grows until a run is long enough."""
    workload = trial.workload
    cases = STRESSED_CASES_IN_FLIGHT
    while True:
        started = time.monotonic()
        try:
            said = output_of(
                trial.peers / "bin/stressed",
                f"--sampler={workload.generator.executable}",
                f"--checker={workload.reference.executable}",
                f"--niter={cases}",
                "--no-progress",
                workload.program.executable,
                folder=trial.folder,
            )
        except BenchmarkError as error:
            if "Correct answer:" in str(error):
                raise Disagreement(str(error)) from error
            raise
        measurement = Measurement(cases, time.monotonic() - started)
        if "Tests passed!" not in said:
            raise BenchmarkError(f"stressed did not confirm its cases:\n{said}")
        if measurement.seconds >= 0.7 * trial.seconds:
            return measurement
        cases = min(10 * cases, math.ceil(measurement.rate * trial.seconds))


def run_quicktest(trial: Trial) -> Measurement:
    """It has no parallel mode, and its own settings compile without -O2 and lack Node."""
    workload = trial.workload
    roles = {"gen": workload.generator, "correct": workload.reference, "target": workload.program}
    # Each role becomes a language of its own, whose one command is the prebuilt program.
    languages = [quicktest_language(role, program) for role, program in roles.items()]
    write_json(trial.folder / ".quicktest/languages.config.json", {"languages": languages})
    command = [str(trial.peers / "bin/quicktest"), "cmp", "--break-bad", f"--test-cases={10**9}"]
    # It limits address space, of which the JVM and Node reserve far more than they use.
    command.append(f"--memory-limit={2**40}")
    for role in roles:
        placeholder = trial.folder / f"program.{role}"
        placeholder.touch()
        command.append(f"--{role}-file={placeholder}")
    verdicts = Verdicts(passed=r"\[OK\]", failed=r"\[(WA|TLE|RTE|MLE)\]")
    settings = {"HOME": str(trial.folder)}
    return time_copies([command] * CORES, verdicts, trial.folder, trial.seconds, settings)


def quicktest_language(extension: str, program: Program) -> dict[str, object]:
    if any(" " in word for word in program.command):
        raise BenchmarkError(f"quicktest cannot run a path with a space: {program.command}")
    command = " ".join(program.command)
    return {
        "id": f"Language::{extension}",
        "name": extension,
        "description": extension,
        "extensions": [extension],
        "env": {},
        "execute": {"unix": command, "windows": command},
        "check_installed": "true",
    }


def run_oj(trial: Trial) -> Measurement:
    # A fresh record of its update check keeps it off the network.
    checked = {"time": int(time.time()), "version": OJ_VERSION}
    record = dict.fromkeys(["online-judge-tools", "online-judge-api-client"], checked)
    write_json(trial.folder / "online-judge-tools/pypi.json", record)
    command = [
        str(trial.peers / "venv/bin/oj"),
        "generate-input",
        f"--jobs={CORES}",
        f"--hack-expected={shlex.join(trial.workload.reference.command)}",
        f"--hack-actual={shlex.join(trial.workload.program.command)}",
        shlex.join(trial.workload.generator.command),
    ]
    # With --jobs it holds back a case's lines until it has compared the answers.
    verdicts = Verdicts(passed=r"hack\.\.\.", failed="FAILURE")
    settings = {"XDG_CACHE_HOME": str(trial.folder)}
    return time_copies([command], verdicts, trial.folder, trial.seconds, settings)


def run_bash_loops(trial: Trial) -> Measurement:
    workload = trial.workload
    tools = [*workload.generator.command, *workload.reference.command, *workload.program.command]
    loops = [["bash", "-c", BASH_LOOP, "loop", str(i), str(CORES), *tools] for i in range(CORES)]
    return time_copies(loops, Verdicts("passed", "failed"), trial.folder, trial.seconds)


def write_json(path: Path, content: object) -> None:
    path.parent.mkdir()
    path.write_text(json.dumps(content))


RIVALS: dict[str, Callable[[Trial], Measurement]] = {
    "stressed": run_stressed,
    "quicktest": run_quicktest,
    "online-judge-tools": run_oj,
    "bash loops": run_bash_loops,
}


def measure_rival(name: str, peers: Path, workload: Workload, seconds: float) -> Measurement:
    with tempfile.TemporaryDirectory(dir=memory_folder()) as folder:
        return RIVALS[name](Trial(peers, workload, seconds, Path(folder)))
