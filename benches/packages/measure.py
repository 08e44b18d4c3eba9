"""Measures `boardfuzz verify` on juries' packages.

    measure.py BOARDFUZZ load|tests|hidden FOLDER... [--half tuning|unseen] [--sample N]

`load` only builds each package's own programs. `tests` runs the submissions on the jury's tests.
`hidden` takes the secret tests away, and fuzzes the accepted and the wrong-answer submissions.
"""

import argparse
import hashlib
import json
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

MARKERS = ("problem.yaml", "problem.xml", "info.toml")
LONGEST_RUN = 900
Report = dict[str, Any]


def packages(folders: list[Path], half: str | None) -> list[Path]:
    """The hash of its name puts a package in a half, and decides which are in a sample."""

    def lot(package: Path) -> bytes:
        return hashlib.sha256(package.name.encode()).digest()

    found = {file.parent for folder in folders for name in MARKERS for file in folder.rglob(name)}
    wanted = {"tuning": [0], "unseen": [1], None: [0, 1]}[half]
    return sorted((it for it in found if lot(it)[0] % 2 in wanted), key=lot)


def without_secrets(package: Path, scratch: Path) -> Path:
    """A copy with the samples, the groups' flags, and the accepted and the wrong submissions."""

    def left_out(folder: str, names: list[str]) -> list[str]:
        parts = Path(folder).relative_to(package).parts
        if parts == ("submissions",):
            return [name for name in names if name not in ("accepted", "wrong_answer")]
        if parts[:2] == ("data", "secret"):
            return [name for name in names if name.endswith((".in", ".ans", ".interaction"))]
        return []

    copy = scratch / package.name
    shutil.copytree(package, copy, ignore=left_out, ignore_dangling_symlinks=True)
    return copy


def run(arguments: argparse.Namespace, package: Path) -> Report:
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.mode == "load":
            words = ["fuzz", str(package), "--cases", "1", "--no-known", "--no-derived"]
            words += ["--time-limit", "10s"]
        elif arguments.mode == "tests":
            words = ["verify", str(package), "--cases", "0"]
        else:
            words = ["verify", str(without_secrets(package, Path(scratch)))]
            words += ["--time", arguments.time, "--seed", "1", "--time-limit", arguments.time_limit]
        command = [str(arguments.boardfuzz.resolve()), *words, "--json"]
        start = time.monotonic()
        try:
            done = subprocess.run(command, cwd=scratch, capture_output=True, timeout=LONGEST_RUN)
            report: Report = json.loads(done.stdout)
        except (subprocess.TimeoutExpired, json.JSONDecodeError) as error:
            report = {"error": type(error).__name__}
    return report | {"package": str(package), "seconds": round(time.monotonic() - start)}


def outcomes(mode: str, report: Report) -> list[tuple[str, str]]:
    """What is counted, each with what should be printed about it."""
    if "puzzle" not in report:
        return [("package refused", report["error"])]
    counted = [("package loaded", "")]
    for row in report.get("submissions", []):
        about = f"{row['path']}: {row['on_tests']} {row['test'] or ''} {row['error'] or ''}"
        if row["on_tests"] is None:
            counted.append(("submission not judged", about))
        elif mode == "tests":
            kept = row["as_expected"]
            counted.append(("verdict right", "") if kept else ("verdict differs", about))
        elif row["expected"] == "passed":
            found = f"{row['path']}: {row['on_fuzzing']} on {(row['input'] or '')[:100]!r}"
            counted.append(("accepted blamed", found) if row["input"] else ("accepted clear", ""))
        elif row["on_tests"] != "passed":
            counted.append(("wrong, caught by a sample", ""))
        elif row["input"]:
            counted.append(("wrong, caught by fuzzing", ""))
        else:
            counted.append(("wrong, missed", f"{row['path']} in {report['cases']} cases"))
    if mode != "load" and report["error"]:
        counted.append(("run ended in an error", report["error"]))
    return counted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardfuzz", type=Path)
    parser.add_argument("mode", choices=["load", "tests", "hidden"])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--half", choices=["tuning", "unseen"])
    parser.add_argument("--sample", type=int, help="only so many packages")
    parser.add_argument("--time", default="30s", help="of fuzzing, for all of a package together")
    parser.add_argument("--time-limit", default="4s", help="the samples would give too little")
    parser.add_argument("--parallel", type=int, default=1, help="packages at a time")
    arguments = parser.parse_args()
    chosen = packages([it.resolve() for it in arguments.folders], arguments.half)
    if arguments.mode == "hidden":
        chosen = [it for it in chosen if any(it.glob("submissions/wrong_answer/[!.]*"))]
    totals: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.parallel) as pool:
        for report in pool.map(lambda it: run(arguments, it), chosen[: arguments.sample]):
            counted = outcomes(arguments.mode, report)
            totals.update(what for what, _ in counted)
            print(f"{report['package']}: {report['seconds']} s", flush=True)
            for what, about in counted:
                if about:
                    print(f"    {what}: {' '.join(about.split())[:400]}", flush=True)
            print(f"    so far: {dict(totals)}", flush=True)


if __name__ == "__main__":
    main()
