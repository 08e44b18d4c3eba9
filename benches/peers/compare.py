#!/usr/bin/env python3
"""Compares the cases a second of boardfuzz and its rivals on the same correct programs."""

import argparse
import json
import math
import os
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from audit import audit_rival
from install import install_peers
from machine import (
    CORES,
    REPOSITORY,
    BenchmarkError,
    clean_environment,
    output_of,
    system_python,
)
from programs import Workload, build_floor, build_workloads
from rivals import RIVALS, measure_rival
from table import print_header, print_row


def boardfuzz_rate(binary: Path, subject: list[str | Path], seconds: float, folder: Path) -> float:
    """The report's clock starts after compilation, and any finding is a failing exit status."""
    options = ["--time", f"{seconds:g}s", "--json", "--python", system_python()]
    report = json.loads(output_of(binary, "fuzz", *subject, *options, folder=folder))
    return float((report["cases"] + report["known"]) / report["seconds"])


def one_round(
    binary: Path, peers: Path, workloads: dict[str, Workload], seconds: float, folder: Path
) -> dict[str, list[float]]:
    """For each language, the rivals' rates and then boardfuzz's, on exactly the same files."""
    rows: dict[str, list[float]] = {}
    for language, workload in workloads.items():
        rivals = [measure_rival(name, peers, workload, seconds).rate for name in RIVALS]
        subject: list[str | Path] = [
            *("--generator", workload.generator.source),
            *("--reference", workload.reference.source),
            workload.program.source,
        ]
        rows[language] = [*rivals, boardfuzz_rate(binary, subject, seconds, folder)]
    return rows


def spread(figures: list[float], form: str) -> str:
    return f"{median(figures):{form}} ({min(figures):{form}} to {max(figures):{form}})"


def compare(binary: Path, peers: Path, options: argparse.Namespace, folder: Path) -> None:
    install_peers(peers)
    clean_environment()
    os.environ["BOARDFUZZ_CACHE"] = str(folder / "cache")
    workloads = build_workloads(folder)
    for name in RIVALS:
        audit_rival(name, peers, workloads["C++"], folder)

    rows: dict[str, list[list[float]]] = defaultdict(list)
    floor, floors = build_floor(folder), []
    for _ in range(options.runs):
        floors.append(float(output_of(floor, f"{options.seconds:g}")))
        for label, rates in one_round(binary, peers, workloads, options.seconds, folder).items():
            rows[label].append(rates)
    print(f"Cases a second on {CORES} cores, {options.seconds:g} s each, without compilation:\n")
    print_header("Program", *RIVALS, "boardfuzz", "Times the fastest rival")
    for label, runs in rows.items():
        *rivals, own = (list(column) for column in zip(*runs, strict=True))
        ratios = [run[-1] / max(run[:-1]) for run in runs]
        medians = [f"{median(rates):,.0f}" for rates in rivals]
        print_row(label, *medians, spread(own, ",.0f"), spread(ratios, ".1f"))
    distances = [floor / run[-1] for floor, run in zip(floors, rows["C++"], strict=True)]
    print(f"\nThe floor: {spread(floors, ',.0f')}, or {spread(distances, '.2f')} times C++'s rate")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardfuzz", type=Path, help="a release build")
    parser.add_argument(
        "--peers",
        type=Path,
        default=REPOSITORY / "target/peers",
        metavar="DIR",
        help="where the peers are installed (default: target/peers)",
    )
    parser.add_argument(
        "--seconds", type=float, default=3, metavar="S", help="time for each figure (default: 3)"
    )
    parser.add_argument("--runs", type=int, default=5, help="of each figure (default: 5)")
    options = parser.parse_args()
    if not 0 < options.seconds < math.inf:
        parser.error("--seconds must be a positive number")
    try:
        binary, peers = options.boardfuzz.resolve(strict=True), options.peers.resolve()
        with tempfile.TemporaryDirectory() as folder:
            compare(binary, peers, options, Path(folder))
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
