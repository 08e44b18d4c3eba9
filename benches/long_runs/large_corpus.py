#!/usr/bin/env python3
"""Times `replay` and `corpus list` on 10,000 and 100,000 cases. It needs GNU time.

usage: large_corpus.py BOARDFUZZ
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (10_000, 100_000)
TO_CELLS = str.maketrans("01", ".#")


def fill(corpus: Path, count: int) -> None:
    """Boards with a full row of walls, which nobody can pass."""
    corpus.mkdir()
    dice = random.Random(1)
    for number in range(count):
        rows = [f"{dice.getrandbits(8) & dice.getrandbits(8):08b}" for _ in range(6)]
        board = "\n".join(["1" * 8, *rows, "0" * 8, ""]).translate(TO_CELLS)
        record = {"format": 1, "puzzle": "maze", "input": board, "expected": "0"}
        (corpus / f"maze-{number:016x}.json").write_text(json.dumps(record, indent=2))


def measure(command: list[str]) -> tuple[float, float]:
    """The best seconds of three runs, and that run's peak megabytes."""
    timed = ["time", "--format=%e %M", *command]
    runs = [subprocess.run(timed, capture_output=True, text=True, check=True) for _ in range(3)]
    seconds, kibibytes = min(tuple(map(float, run.stderr.split()[-2:])) for run in runs)
    return seconds, kibibytes * 1024 / 1e6


def main(binary: str, scratch: Path) -> None:
    for size in SIZES:
        fill(scratch / str(size), size)
    print("| command | 10,000 cases | 100,000 cases | ratio | peak memory |\n|---|--:|--:|--:|--:|")
    for words in (["replay"], ["corpus", "list"]):
        (small, _), (large, memory) = (
            measure([binary, *words, "--corpus", str(scratch / str(size))]) for size in SIZES
        )
        figures = f"{small:.2f} s | {large:.2f} s | {large / small:.1f}x | {memory:.0f} MB"
        print(f"| `{' '.join(words)}` | {figures} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
