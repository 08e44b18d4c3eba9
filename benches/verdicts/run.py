#!/usr/bin/env python3
"""Fuzzes right and wrong programs of testcase-ac, each against its own folder.

A right program is a `correct*` file other than the reference. A wrong one is a `rejected*` file,
which fails on at least one of its folder's cases, perhaps only by being slow. Look only at the seen
half while you change the rules of blame, so that the unseen half can test them.

RESULTS gets a line of JSON for each program, and a run that is stopped goes on where it was.
`compare.py` reads two such files. Each half has its own folder below BOARDFUZZ_CACHE, if that is
set, since the builds of both are more than one cache keeps.
"""

import argparse
import hashlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

from compare import read_results
from draw import HALVES, Subject, draw

COUNTS = ["cases", "known", "checked", "unchecked", "unanswered", "skipped"]
SECONDS_TO_STOP = 20


def fuzz(binary: Path, subject: Subject, flags: list[str], seconds: float) -> tuple[str, bytes]:
    """Gives the exit status, or says that it timed out, and what was printed."""
    command: list[str | Path] = [binary, "fuzz", subject.program.parent, subject.program, *flags]
    # A version manager's shim starts far more slowly than Python does.
    command += ["--json", "--python", sys.executable]
    settings = dict(os.environ)
    if cache := settings.get("BOARDFUZZ_CACHE"):
        settings["BOARDFUZZ_CACHE"] = str(Path(cache, subject.half).resolve())
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(command, cwd=scratch, env=settings, stdout=PIPE, stderr=DEVNULL) as run,
    ):
        try:
            document, _ = run.communicate(timeout=seconds)
            return str(run.returncode), document
        except subprocess.TimeoutExpired:
            run.send_signal(signal.SIGINT)
        try:
            return "timed out", run.communicate(timeout=SECONDS_TO_STOP)[0]
        except subprocess.TimeoutExpired:
            run.kill()
            return "timed out", b""


def measure(binary: Path, subject: Subject, flags: list[str], seconds: float) -> dict[str, Any]:
    started = time.monotonic()
    status, document = fuzz(binary, subject, flags, seconds)
    try:
        report = json.loads(document)
    except ValueError:
        report = {"error": "it printed no JSON"}
    counts = {name: report[name] for name in COUNTS if name in report}
    return {
        "status": status,
        "kind": next((finding["kind"] for finding in report.get("findings", [])), None),
        "error": report.get("error"),
        "counts": counts | {"derived": (report.get("derived") or {}).get("cases", 0)},
        "seconds": round(time.monotonic() - started, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["boardfuzz", "checkout", "results"]:
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    parser.add_argument("--half", choices=[*HALVES, "both"], default="seen")
    parser.add_argument("--seed", type=int, default=1, help="of the draw (default: 1)")
    parser.add_argument("--count", type=int, default=104, help="of each label (default: 104)")
    parser.add_argument("--timeout", type=float, default=240, help="seconds for one program")
    parser.add_argument("--shrink-budget", type=int, help="0 is quicker, but may change a verdict")
    given = parser.parse_args()
    flags = ["--seed=1", "--cases=64"]
    if given.shrink_budget is not None:
        flags.append(f"--shrink-budget={given.shrink_budget}")
    build = hashlib.sha256(given.boardfuzz.read_bytes()).hexdigest()[:12]
    setup = {"binary": build, "seed": given.seed, "count": given.count, "flags": flags}
    done = read_results(given.results) if given.results.exists() else {}
    if any(result["setup"] != setup for result in done.values()):
        sys.exit(f"{given.results} is of another binary, draw or budget: name a new file")
    for subject in draw(given.checkout, given.seed, given.count):
        name = subject.program.relative_to(given.checkout / "testcase").as_posix()
        if name in done or given.half not in (subject.half, "both"):
            continue
        result = {"program": name, "label": subject.label, "half": subject.half}
        measured = measure(given.boardfuzz, subject, flags, given.timeout)
        with given.results.open("a") as results:
            results.write(json.dumps(result | measured | {"setup": setup}) + "\n")
        print(name, *measured.values(), flush=True)


if __name__ == "__main__":
    main()
