"""Runs boardfuzz with --fix, and applies what it finds."""

import json
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE
from typing import Any


@dataclass(frozen=True)
class Search:
    """Of a program that failed."""

    patches: list[Path]
    edits: int
    seconds_to_first_fix: float | None
    seconds_in_all: float


def fuzz(
    binary: Path, arguments: list[str | Path], folder: Path, seconds: float | None = None
) -> tuple[int, Any]:
    """It is interrupted after `seconds`, and then reports how far it came."""
    # A version manager's shim starts far more slowly than Python does.
    command: list[str | Path] = [binary, "fuzz", *arguments]
    command += ["--json", "--python", sys.executable]
    with subprocess.Popen(command, cwd=folder, stdout=PIPE, stderr=DEVNULL) as run:
        try:
            document, _ = run.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            run.send_signal(signal.SIGINT)
            document, _ = run.communicate()
    return run.returncode, json.loads(document)


def search(binary: Path, arguments: list[str | Path], folder: Path) -> Search | None:
    """None if boardfuzz has no finding to start from."""
    started = time.monotonic()
    status, report = fuzz(binary, [*arguments, "--fix", "--seed=1"], folder)
    if status != 1:
        return None
    finding = report["findings"][0]
    patches = [folder / fix["patch_file"] for fix in finding["fixes"]]
    about, seconds = finding["fix_search"], time.monotonic() - started
    return Search(patches, about["edits"], about["seconds_to_first_fix"], seconds)


def patched(program: Path, patch: Path, folder: Path) -> Path:
    folder.mkdir()
    copy = Path(shutil.copy(program, folder))
    subprocess.run(["patch", "--quiet", "--binary", copy, patch], check=True)
    return copy


def spread(seconds: list[float]) -> str:
    if not seconds:
        return "none"
    return f"{median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f})"
