#!/usr/bin/env python3
"""Watches a long campaign for leaks and slowing down, on Linux.

usage: soak.py BOARDFUZZ MINUTES FUZZ-ARGUMENTS...
"""

import contextlib
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

CONTROL_CASES = 10_000


def family(pid: int) -> Iterator[Path]:
    process = Path(f"/proc/{pid}")
    yield process
    for thread in process.glob("task/*/children"):
        with contextlib.suppress(OSError):
            for child in thread.read_text().split():
                yield from family(int(child))


def footprint(pid: int, scratch: Path) -> tuple[float, int, int]:
    """Megabytes and open files of all the processes, and bytes of scratch and campaign files."""
    pages = files = size = 0
    for process in family(pid):
        with contextlib.suppress(OSError):
            pages += int((process / "statm").read_text().split()[1])
            files += len(os.listdir(process / "fd"))
    for path in scratch.rglob("*"):
        with contextlib.suppress(OSError):
            size += path.lstat().st_size
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6, files, size


def control_rate(binary: str) -> float:
    """Cases a processor-second of a brief fresh run, which shows how the machine itself drifts."""
    options = ["--cases", str(CONTROL_CASES), "--seed", "1", "--jobs", "1", "--no-known"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([binary, "fuzz", "maze", *options], capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return CONTROL_CASES / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def soak(binary: str, minutes: int, arguments: list[str], scratch: Path) -> None:
    folders = ["--campaign", f"{scratch}/campaign", "--corpus", f"{scratch}/corpus"]
    command = [binary, "fuzz", *arguments, "--forever", *folders]
    environment = {**os.environ, "TMPDIR": str(scratch)}
    print("| minute | cases a second | control | memory, MB | open files | scratch, bytes |")
    print("|--:|--:|--:|--:|--:|--:|")
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as run:
        try:
            cases, seconds = 0, 0.0
            for minute in range(1, minutes + 1):
                samples, controls = [], []
                for _ in range(15):
                    time.sleep(4)
                    samples.append(footprint(run.pid, scratch))
                    controls.append(control_rate(binary))
                # The median leaves out the ordinary process of a passing spot check.
                memory, files, size = (sorted(column)[7] for column in zip(*samples, strict=True))
                now = json.loads((scratch / "campaign/checkpoint.json").read_text())
                rate = (now["cases"] - cases) / (now["seconds"] - seconds)
                cases, seconds = now["cases"], now["seconds"]
                rates = f"{rate:.0f} | {mean(controls):.0f}"
                print(f"| {minute} | {rates} | {memory:.1f} | {files} | {size} |", flush=True)
        finally:
            run.terminate()


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        soak(sys.argv[1], int(sys.argv[2]), sys.argv[3:], Path(folder))
