#!/usr/bin/env python3
"""Watches a long campaign for leaks and slowing down, on Linux.

usage: soak.py BOARDFUZZ MINUTES FUZZ-ARGUMENTS...
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path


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


def soak(binary: str, minutes: int, arguments: list[str], scratch: Path) -> None:
    folders = ["--campaign", f"{scratch}/campaign", "--corpus", f"{scratch}/corpus"]
    command = [binary, "fuzz", *arguments, "--forever", *folders]
    environment = {**os.environ, "TMPDIR": str(scratch)}
    print("| minute | cases a second | memory, MB | open files | scratch, bytes |")
    print("|--:|--:|--:|--:|--:|")
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as run:
        try:
            cases, seconds = 0, 0.0
            for minute in range(1, minutes + 1):
                samples = []
                for _ in range(15):
                    time.sleep(4)
                    samples.append(footprint(run.pid, scratch))
                # The median leaves out the ordinary process of a passing spot check.
                memory, files, size = (sorted(column)[7] for column in zip(*samples, strict=True))
                now = json.loads((scratch / "campaign/checkpoint.json").read_text())
                rate = (now["cases"] - cases) / (now["seconds"] - seconds)
                cases, seconds = now["cases"], now["seconds"]
                print(f"| {minute} | {rate:.0f} | {memory:.1f} | {files} | {size} |", flush=True)
        finally:
            run.terminate()


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        soak(sys.argv[1], int(sys.argv[2]), sys.argv[3:], Path(folder))
