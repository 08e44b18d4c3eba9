"""Times `--watch` from a save to the verdict on the last counterexample, beside the compiler.

    watch.py BOARDFUZZ
"""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAVES = 5
# With -100 for the start, each is right.
PROGRAMS = {
    "sol.py": "print(max(START, int(input())))\n# EDIT",
    "sol.cpp": "#include <iostream>\n"
    "int main() { int x; std::cin >> x; std::cout << std::max(START, x); } // EDIT",
}


def compile_time(source: Path) -> float:
    command = ["g++", "-O2", "-static", str(source), "-o", str(source.with_suffix(".exe"))]
    start = time.monotonic()
    if source.suffix == ".cpp":
        subprocess.run(command, check=True)
    return time.monotonic() - start


def measure(boardfuzz: Path, folder: Path, name: str) -> None:
    (folder / "brute.py").write_text("print(input())")
    (folder / "format.txt").write_text("x\n---\n-9 <= x <= 9\n")

    def save(start: int) -> float:
        text = PROGRAMS[name].replace("START", str(start)).replace("EDIT", str(time.time()))
        (folder / name).write_text(text)
        return time.monotonic()

    save(0)
    command = [str(boardfuzz), "fuzz", name, "--watch", "--cases", "20"]
    environment = os.environ | {"BOARDFUZZ_CACHE": str(folder / ".cache")}
    pipe, both = subprocess.PIPE, subprocess.STDOUT
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=pipe, stderr=both, text=True
    ) as watcher:

        def wait_for(start: str) -> float:
            assert watcher.stdout is not None
            next(line for line in watcher.stdout if line.startswith(start))
            return time.monotonic()

        for verdict, start in [("fixed", -100), ("not fixed", 0)]:
            waits = []
            for _ in range(SAVES):
                wait_for("watching")
                saved = save(start)
                waits.append(wait_for(verdict) - saved)
            print(f"{name}, {verdict}: {statistics.median(waits):.2f} s")
        watcher.send_signal(signal.SIGINT)
    compiling = statistics.median(compile_time(folder / name) for _ in range(SAVES))
    print(f"{name}, compiling alone: {compiling:.2f} s")


if __name__ == "__main__":
    for program in PROGRAMS:
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(sys.argv[1]).resolve(), Path(scratch), program)
