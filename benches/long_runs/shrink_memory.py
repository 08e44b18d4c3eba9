#!/usr/bin/env python3
"""Measures the peak memory of a run that shrinks a large input. It needs cc and Linux.

usage: shrink_memory.py BOARDFUZZ [MEBIBYTES...]
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MEBIBYTES = (1, 10, 60)
TINY = 100
SHAPES = {"One long line": " ", "Short lines": "\\n"}

# A count, then that many digits.
GENERATOR = r"""
int main(int argc, char **argv) {
    unsigned state = atoi(argv[1]);
    printf("%d\n", COUNT);
    for (int i = 1; i <= COUNT; i++) {
        state = state * 1664525 + 1013904223;
        putchar_unlocked('1' + (state >> 20) % 9);
        putchar_unlocked(i < COUNT ? GAP : '\n');
    }
}
"""
VALIDATOR = r"""
int main(void) {
    int count;
    if (scanf("%d", &count) != 1 || count < 1 || getchar_unlocked() != '\n') return 1;
    while (count--) {
        int digit = getchar_unlocked();
        if (digit < '0' || digit > '9' || getchar_unlocked() != (count ? GAP : '\n')) return 1;
    }
    return getchar_unlocked() != EOF;
}
"""
CORRECT = 'int main(void) { puts("1"); }'
# It fails only on nearly the whole input, so every candidate stays large.
REJECTED = 'int main(void) { int n; scanf("%d", &n); puts(n > COUNT * 0.9 ? "0" : "1"); }'


def write_problem(folder: Path, size: int, gap: str) -> None:
    header = "#include <stdio.h>\n#include <stdlib.h>\n"
    header += f"#define COUNT {size // 2}\n#define GAP '{gap}'\n"
    names = ("generator", "validator", "correct", "rejected")
    for name, source in zip(names, (GENERATOR, VALIDATOR, CORRECT, REJECTED), strict=True):
        (folder / f"{name}.c").write_text(header + source)


def peak_bytes(binary: Path, size: int, gap: str) -> int:
    """Of boardfuzz alone: GNU time would count the compiler too."""
    with tempfile.TemporaryDirectory() as folder:
        write_problem(Path(folder), size, gap)
        command = [str(binary), "fuzz", ".", "rejected.c", "--seed=1", "--jobs=2"]
        quiet = subprocess.DEVNULL
        peak = 0
        with subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as run:
            while run.poll() is None:
                status = Path(f"/proc/{run.pid}/status").read_text()
                if found := re.search(r"VmHWM:\s+(\d+)", status):
                    peak = int(found[1]) * 1024
                time.sleep(0.005)
        if run.returncode != 1:
            sys.exit(f"expected a finding, but the exit status is {run.returncode}")
        return peak


def main(binary: Path, sizes: list[int]) -> None:
    print("| Shape | Input | Peak memory | Over a tiny input's | Times the input |")
    print("|---|--:|--:|--:|--:|")
    for shape, gap in SHAPES.items():
        floor = peak_bytes(binary, TINY, gap)
        for mebibytes in sizes:
            size = mebibytes << 20
            peak = peak_bytes(binary, size, gap)
            extra = peak - floor
            figures = f"{peak / 1e6:.0f} MB | {extra / 1e6:.0f} MB | {extra / size:.1f}"
            print(f"| {shape} | {mebibytes} MiB | {figures} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), [int(word) for word in sys.argv[2:]] or list(MEBIBYTES))
