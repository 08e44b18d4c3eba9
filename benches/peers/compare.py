#!/usr/bin/env python3
"""Compares the cases a second of boardfuzz and its rivals on the same correct programs."""

import argparse
import json
import math
import os
import sys
import tempfile
from pathlib import Path

from audit import audit_rival
from install import install_peers
from machine import CORES, REPOSITORY, BenchmarkError, clean_environment, output_of, system_python
from programs import build_workloads
from rivals import RIVALS, measure_rival
from table import print_header, print_row


def boardfuzz_rate(binary: Path, subject: list[str | Path], seconds: float, folder: Path) -> float:
    """The report's clock starts after compilation, and any finding is a failing exit status."""
    options = ["--time", f"{seconds:g}s", "--json", "--python", system_python()]
    report = json.loads(output_of(binary, "fuzz", *subject, *options, folder=folder))
    return float((report["cases"] + report["known"]) / report["seconds"])


def print_rates(label: str, rival_rates: list[float], own_rate: float) -> None:
    rates = [f"{rate:,.0f}" for rate in [*rival_rates, own_rate]]
    print_row(label, *rates, f"{own_rate / max(rival_rates):.1f}×")


def compare(binary: Path, peers: Path, seconds: float, is_static: bool, folder: Path) -> None:
    install_peers(peers)
    clean_environment()
    os.environ["BOARDFUZZ_CACHE"] = str(folder / "cache")
    workloads = build_workloads(folder, is_static)
    cpp = workloads["C++"]
    for name in RIVALS:
        audit_rival(name, peers, cpp, folder)

    print(f"Cases a second on {CORES} cores, {seconds:g} s each, without compilation:\n")
    print_header("Program", *RIVALS, "boardfuzz", "Ratio to the fastest rival")
    for language, workload in workloads.items():
        rival_rates = [measure_rival(name, peers, workload, seconds).rate for name in RIVALS]
        own_rate = boardfuzz_rate(binary, ["maze", workload.program.source], seconds, folder)
        print_rates(language, rival_rates, own_rate)
        if workload is cpp:
            # The rivals have just run exactly these three files.
            sources: list[str | Path] = ["--generator", cpp.generator.source]
            sources += ["--reference", cpp.reference.source, cpp.program.source]
            own_rate = boardfuzz_rate(binary, sources, seconds, folder)
            print_rates("C++, same generator and reference", rival_rates, own_rate)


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
    parser.add_argument(
        "--static",
        action="store_true",
        help="link the rivals' C++ statically, as boardfuzz does its own, so it starts sooner",
    )
    options = parser.parse_args()
    if not 0 < options.seconds < math.inf:
        parser.error("--seconds must be a positive number")
    try:
        binary, peers = options.boardfuzz.resolve(strict=True), options.peers.resolve()
        with tempfile.TemporaryDirectory() as folder:
            compare(binary, peers, options.seconds, options.static, Path(folder))
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
