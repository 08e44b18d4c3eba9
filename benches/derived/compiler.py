"""A g++ that spends as little as it can on the survey's 400 programs."""

import shlex
import shutil
import subprocess
from pathlib import Path

FLAGS = ["-O0", "-w", "-pthread", "-DONLINE_JUDGE", "-DBOJ", "-DBOARDFUZZ_STATIC"]

# The last -O and -std count. boardfuzz compiles a copy of the source, named *.src.
SCRIPT = """#!/bin/sh
if grep -qs BOARDFUZZ_INTERFACE ./*.src; then
    exec g++ "$@" -O0 -include {folder}/standard.h
elif grep -qs testlib.h ./*.src; then
    g++ -I{folder} "$@" -O0 -std=gnu++17 {folder}/testlib.o 2>/dev/null && exit
fi
exec g++ "$@" -O0
"""


def prepare(folder: Path, testlib: Path) -> Path:
    """Builds what all the programs share, and gives the compiler to use."""
    folder.mkdir(parents=True, exist_ok=True)
    compiler = folder / "g++"
    if compiler.exists():
        return compiler
    shutil.copy(Path(__file__).with_name("declarations.h"), folder / "testlib.h")
    (folder / "standard.h").write_text("#include <bits/stdc++.h>\n")
    for header in ["testlib.h", "standard.h"]:
        command = ["g++", *FLAGS, "-std=gnu++17", "-x", "c++-header", header]
        subprocess.run(command, cwd=folder, check=True)
    command = ["g++", "-O1", "-w", "-c", "-x", "c++", str(testlib), "-o", "testlib.o"]
    subprocess.run(command, cwd=folder, check=True)
    compiler.write_text(SCRIPT.format(folder=shlex.quote(str(folder))))
    compiler.chmod(0o755)
    return compiler
