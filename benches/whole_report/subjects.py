"""Wrong programs for the built-in puzzles: a correct, model-written one, and the edits to it."""

from dataclasses import dataclass
from pathlib import Path

OWN = Path(__file__).resolve().parent / "programs"
EXAMPLES = OWN.parents[2] / "examples/programs"

Edit = tuple[str, str]


@dataclass(frozen=True)
class Subject:
    about: str
    source: Path
    edits: list[Edit]

    @property
    def puzzle(self) -> str:
        return self.source.stem.lower()

    def write(self, folder: Path) -> Path:
        text = self.source.read_text()
        for old, new in self.edits:
            if text.count(old) != 1:
                raise ValueError(f"{self.source.name} must contain {old!r} exactly once")
            text = text.replace(old, new)
        program = folder / self.source.name
        program.write_text(text)
        return program


def skip_move_if(condition: str) -> Edit:
    return "if (r < 0 ||", f"if (({condition}) || r < 0 ||"


NO_VISITED_SET = (" and (ny, nx) not in visited", "")
TOO_SOON = ("range(8):\n    visited", "range(6):\n    visited")
NEVER_DOWN = ("(1, 0), (-1, 0), (1, 1), (1, -1), ", "(-1, 0), ")
ALL_FOR_MAZE = ("#include <iostream>", "#include <bits/stdc++.h>")
ALL_FOR_STACKING = ("#include <algorithm>", "#include <bits/stdc++.h>")
RUST_MOVES = ("|c| (r, c)));", "|c| (r, c))).filter(move |&to| to != (r, c));")

WRONG_ANSWERS = [
    Subject("cannot stand still", EXAMPLES / "maze.c", [skip_move_if("move == 4")]),
    Subject("never moves down", EXAMPLES / "maze.cpp", [skip_move_if("r > row"), ALL_FOR_MAZE]),
    Subject("cannot stand still", EXAMPLES / "Maze.java", [skip_move_if("8 * r + c == cell")]),
    Subject("never moves down", EXAMPLES / "maze.js", [skip_move_if("r > cell >> 3")]),
    Subject("cannot stand still", EXAMPLES / "maze.rs", [RUST_MOVES]),
    Subject("stops too soon", OWN / "maze.py", [TOO_SOON]),
    Subject("stops too soon, no visited set", OWN / "maze.py", [TOO_SOON, NO_VISITED_SET]),
    Subject("never moves down, no visited set", OWN / "maze.py", [NEVER_DOWN, NO_VISITED_SET]),
    Subject("exactly four", EXAMPLES / "stacking.cpp", [(">= 4", "== 4"), ALL_FOR_STACKING]),
    Subject("999 turns", EXAMPLES / "stacking.cpp", [("<= 1000", "< 1000"), ALL_FOR_STACKING]),
    Subject("red does not reverse", OWN / "stacking.py", [("load.reverse()", "pass")]),
    Subject("1,001 turns", OWN / "stacking.py", [("< 1000", "<= 1000")]),
    Subject("two mistakes", OWN / "stacking.py", [("load.reverse()", "pass"), (">= 4", "> 4")]),
    Subject("exactly four", OWN / "Stacking.java", [(">= 4", "== 4")]),
    Subject("needs five", OWN / "stacking.js", [(">= 4", "> 4")]),
]

TIMEOUTS = [
    Subject("no turn limit", EXAMPLES / "stacking.cpp", [("turn <= 1000", "")]),
    Subject("no turn limit", OWN / "stacking.py", [("turn < 1000", "True")]),
    Subject("no turn limit", OWN / "Stacking.java", [("turn <= 1000", "n > 0")]),
]
