"""Times a rival that runs until it is stopped, by the verdicts in its log."""

import os
import re
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from machine import BenchmarkError

FIRST_CASE_TIMEOUT = 30.0


class Disagreement(BenchmarkError):
    """A rival reported that the program failed a case."""


@dataclass(frozen=True)
class Measurement:
    cases: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.cases / self.seconds


@dataclass(frozen=True)
class Verdicts:
    """Patterns for what a rival prints once it has compared a case."""

    passed: str
    failed: str


@dataclass(frozen=True)
class Copy:
    process: subprocess.Popen[bytes]
    log: Path
    verdicts: Verdicts

    def passes(self, log_size: int | None = None) -> int:
        """Counts the passes in the log's first bytes, provided that nothing has gone wrong."""
        has_ended = self.process.poll() is not None
        logged = self.log.read_bytes()
        text = logged.decode(errors="replace")
        if re.search(self.verdicts.failed, text):
            raise Disagreement(f"a rival reported a failure:\n{text[-2000:]}")
        if has_ended:
            raise BenchmarkError(f"a rival ended early:\n{text[-2000:]}")
        return len(re.findall(self.verdicts.passed.encode(), logged[:log_size]))


def time_copies(
    commands: Sequence[Sequence[str | Path]],
    verdicts: Verdicts,
    folder: Path,
    seconds: float,
    settings: Mapping[str, str] | None = None,
) -> Measurement:
    """Starts the clock once every copy has passed a case, which leaves start-up out."""
    name, cores = commands[0][0], sorted(os.sched_getaffinity(0))
    if len(commands) == len(cores):
        # Each stays on its core, as boardfuzz's workers do.
        pairs = zip(cores, commands, strict=True)
        commands = [["taskset", "--cpu-list", str(core), *command] for core, command in pairs]
    with ExitStack() as stack:
        copies = [
            stack.enter_context(running(command, verdicts, folder / f"copy-{i}", settings or {}))
            for i, command in enumerate(commands)
        ]
        deadline = time.monotonic() + FIRST_CASE_TIMEOUT
        while not all(copy.passes() for copy in copies):
            if time.monotonic() > deadline:
                raise BenchmarkError(f"{name} passed no case in {FIRST_CASE_TIMEOUT} s")
            time.sleep(0.01)
        # Only sizes are noted while the clock runs: reading the logs would take from the cores.
        started, before = time.monotonic(), [copy.log.stat().st_size for copy in copies]
        time.sleep(seconds)
        after, ended = [copy.log.stat().st_size for copy in copies], time.monotonic()
        spans = zip(copies, before, after, strict=True)
        cases = sum(copy.passes(end) - copy.passes(start) for copy, start, end in spans)
    if cases == 0:
        raise BenchmarkError(f"{name} finished no case in {seconds} s; allow more time")
    return Measurement(cases, ended - started)


@contextmanager
def running(
    command: Sequence[str | Path], verdicts: Verdicts, folder: Path, settings: Mapping[str, str]
) -> Iterator[Copy]:
    folder.mkdir()
    log = folder / "log"
    with log.open("wb") as sink:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, "NO_COLOR": "1", **settings},
            stdin=subprocess.DEVNULL,
            stdout=sink,
            stderr=sink,
            start_new_session=True,
        )
    try:
        yield Copy(process, log, verdicts)
    finally:
        # The whole group, so that no child runs on into the next contestant's time.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
