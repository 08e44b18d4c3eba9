#!/usr/bin/env python3
"""Counts the slow programs whose timeout is found, and whose growth and line are right."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

TOLERANCE = 0.3


def fuzz(binary: Path, description: str, name: str, source: str, seed: int) -> Any:
    """The first finding, or None."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "format.txt").write_text(description)
        Path(folder, name).write_text(source)
        command = [str(binary), "fuzz", name, "--time-limit", "1s", "--json", "--seed", str(seed)]
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=600)
    if done.returncode == 2:
        sys.exit(f"{name}: {done.stderr.decode()}")
    return next(iter(json.loads(done.stdout)["findings"]), None)


def has_the_exponents(growth: Any, expected: dict[str, float | str]) -> bool:
    """Every factor must be there and no other. An exponential is judged by its base."""
    factors = {factor["size"]: factor for factor in growth["factors"]} if growth else {}

    def is_near(size: str, exponent: float | str) -> bool:
        if isinstance(exponent, str):
            return bool(abs((factors[size]["base"] or 0) - float(exponent[0])) <= TOLERANCE)
        return bool(abs(factors[size]["exponent"] - exponent) <= TOLERANCE)

    return factors.keys() == expected.keys() and all(is_near(*each) for each in expected.items())


def measure(options: argparse.Namespace) -> None:
    totals: Counter[str] = Counter()
    seconds = []
    print("| Program | Seed | Verdict | Growth | Line | Seconds |\n|---|--:|---|---|---|--:|")
    for subject, entry in tomllib.loads(options.subjects.read_text()).items():
        description = entry["files"].pop("format.txt")
        for name, source in entry["files"].items():
            for seed in range(1, options.seeds + 1) if options.only in f"{subject}/{name}" else []:
                started = time.monotonic()
                finding = fuzz(options.binary, description, name, source, seed) or {}
                seconds.append(time.monotonic() - started)
                growth = finding.get("growth")
                line = next((hot["text"] for hot in finding.get("hot_lines", [])), "")
                checks = {"timeout": finding.get("kind") == "timeout"}
                if "exponents" in entry:
                    checks["growth"] = has_the_exponents(growth, entry["exponents"])
                    checks["line"] = line.endswith("hot")
                    checks["both"] = checks["growth"] and checks["line"]
                totals.update(check for check, holds in checks.items() if holds)
                law = " ".join(
                    f"{each['base']:.2f}^{each['size']}"
                    if each["base"]
                    else f"{each['size']}^{each['exponent']:.2f}"
                    for each in (growth["factors"] if growth else [])
                )
                law += "" if checks.get("growth", True) else " (wrong)"
                line = line[:40] + ("" if checks.get("line", True) else " (wrong)")
                cells = [f"{subject}/{name}", seed, finding.get("kind", "passed"), law, line]
                print("|", " | ".join(map(str, cells)), f"| {seconds[-1]:.1f} |", flush=True)
    print(f"\nOf {len(seconds)} runs: {dict(totals)}; the median took {median(seconds):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda path: Path(path).resolve(), metavar="BIN")
    parser.add_argument("subjects", type=Path, help="one of the TOML files beside this script")
    parser.add_argument("--seeds", type=int, default=1, metavar="N", help="seeds 1 to N")
    parser.add_argument("--only", default="", metavar="SUBSTRING", help="of a row's name")
    parser.add_argument("--busy", type=int, default=0, metavar="N", help="busy loops beside it")
    options = parser.parse_args()
    spin = [sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(spin) for _ in range(options.busy)]
    try:
        measure(options)
    finally:
        for loop in loops:
            loop.kill()


if __name__ == "__main__":
    main()
