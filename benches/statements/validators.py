"""Builds and runs a problem's own validator."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from sources import Problem


@dataclass
class Validator:
    commands: list[list[str]]
    accepting_status: int

    def complaint(self, text: str) -> str | None:
        for command in self.commands:
            run = subprocess.run(command, input=text.encode(), capture_output=True, timeout=120)
            if run.returncode not in (0, self.accepting_status):
                return (run.stderr + run.stdout).decode(errors="replace").strip()[-200:]
        return None


def precompile(testlib: str, builds: Path) -> None:
    header = builds / "include" / "testlib.h"
    if not header.with_suffix(".h.gch").exists():
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text(testlib)
        subprocess.run(["g++", "-std=c++20", "-w", "-x", "c++-header", header], check=True)


def build(problem: Problem, builds: Path) -> Validator | None:
    """`None` if there is no validator that runs here and accepts the problem's samples."""
    folder = builds / f"{problem.site}-{problem.id}"
    folder.mkdir(parents=True, exist_ok=True)
    commands = []
    for name, text in problem.validator.items():
        (folder / name).write_text(text)
    for source in (folder / name for name in problem.validator):
        program = source.with_suffix("")
        if source.suffix == ".cpp":
            compile = ["g++", "-std=c++20", "-w", f"-I{builds}/include", f"{source}", "-o"]
            if program.exists() or subprocess.run([*compile, program]).returncode == 0:
                commands.append([str(program)])
        elif source.suffix == ".py":
            commands.append([sys.executable, str(source)])
        elif source.suffix == ".ctd" and shutil.which("pyctd"):
            commands.append(["pyctd", str(source)])
    validator = Validator(commands, 42)
    samples = (sample.replace("\r", "").rstrip() + "\n" for sample in problem.samples)
    return validator if commands and not any(map(validator.complaint, samples)) else None
