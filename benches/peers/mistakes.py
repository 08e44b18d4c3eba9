"""Edits the correct example programs into ones whose player cannot stand still."""

from pathlib import Path

from machine import EXAMPLES, BenchmarkError

BOUNDS_CHECK = "if (r < 0 ||"
# Most contest C++ includes the whole library, which is most of its compile time.
WHOLE_LIBRARY = ("#include <iostream>", "#include <bits/stdc++.h>")


def skip_move_if(condition: str) -> tuple[str, str]:
    return BOUNDS_CHECK, f"if (({condition}) || r < 0 ||"


EDITS: dict[str, tuple[str, list[tuple[str, str]]]] = {
    "C": ("maze.c", [skip_move_if("move == 4")]),
    "C++": ("maze.cpp", [skip_move_if("r == row && c == column"), WHOLE_LIBRARY]),
    "Python": ("maze.py", [("right in (-1, 0, 1)]", "right in (-1, 0, 1) if down or right]")]),
    "Java": ("Maze.java", [skip_move_if("8 * r + c == cell")]),
    "Node": ("maze.js", [skip_move_if("8 * r + c === cell")]),
    "Rust": ("maze.rs", [("|c| (r, c)));", "|c| (r, c))).filter(move |&to| to != (r, c));")]),
}


def write_mistaken_program(language: str, folder: Path) -> Path:
    name, edits = EDITS[language]
    text = (EXAMPLES / name).read_text()
    for old, new in edits:
        if text.count(old) != 1:
            raise BenchmarkError(f"{name} must contain `{old}` exactly once")
        text = text.replace(old, new)
    path = folder / name
    path.write_text(text)
    return path
