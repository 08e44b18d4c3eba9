"""Builds the generator, the reference and the correct programs ahead of the clock."""

import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from machine import EXAMPLES, find_tool, output_of, system_python

# As boardfuzz links its own, so that a process starts sooner.
STATIC = ("-static", "-Wl,--gc-sections")

# The rivals start a JVM for every case, so they get the flags that start it soonest.
QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")


@dataclass(frozen=True)
class Program:
    source: Path
    command: tuple[str, ...]
    executable: Path
    """The same as one file, for a rival that takes no arguments."""


@dataclass(frozen=True)
class Workload:
    generator: Program
    reference: Program
    program: Program


def build_workloads(folder: Path) -> dict[str, Workload]:
    # The C example is valid C++, and starts sooner than one that uses iostream.
    reference_source = folder / "reference.cpp"
    shutil.copy(EXAMPLES / "maze.c", reference_source)
    reference = build_cpp(reference_source, folder)
    generator = build_cpp(Path(__file__).resolve().with_name("generator.cpp"), folder)
    programs = {
        "C++": build_cpp(EXAMPLES / "maze.cpp", folder),
        "Python": build_script(EXAMPLES / "maze.py", folder, system_python()),
        "Java": build_java(EXAMPLES / "Maze.java", folder),
        "Node": build_script(EXAMPLES / "maze.js", folder, find_tool("node")),
    }
    return {name: Workload(generator, reference, program) for name, program in programs.items()}


def build_floor(folder: Path) -> Path:
    source = Path(__file__).resolve().with_name("floor.c")
    output_of("gcc", "-O2", *STATIC, source, "-o", folder / "floor")
    return folder / "floor"


def build_cpp(source: Path, folder: Path) -> Program:
    executable = folder / source.stem
    output_of("g++", "-std=gnu++17", "-O2", *STATIC, source, "-o", executable)
    return Program(source, (str(executable),), executable)


def build_script(source: Path, folder: Path, interpreter: str) -> Program:
    executable = write_executable(folder / source.name, interpreter, source.read_text())
    return Program(source, (interpreter, str(executable)), executable)


def build_java(source: Path, folder: Path) -> Program:
    output_of("javac", "-d", folder, source)
    command = (find_tool("java"), *QUICK_JVM, "-cp", str(folder), source.stem)
    launcher = write_executable(folder / "launch-java", "/bin/sh", f"exec {shlex.join(command)}\n")
    return Program(source, command, launcher)


def write_executable(path: Path, interpreter: str, text: str) -> Path:
    path.write_text(f"#!{interpreter}\n{text}")
    path.chmod(0o755)
    return path
