"""Makes every one-token change to a C source that the rules below allow."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

MARKER = "/* MUTATE BELOW */"
TOKEN = re.compile(r"/\*.*?\*/|\w+|->|\+\+|--|&&|\|\||[<>=!]=|\S")
TABLE_ROW = re.compile(r"\s*\{.*\},")
SWAPS = {
    "<": ["<=", ">", "!="],
    "<=": ["<", ">=", "=="],
    ">": [">=", "<", "=="],
    ">=": [">", "<=", "=="],
    "==": ["!=", "<=", ">="],
    "!=": ["==", "<", ">"],
    "+": ["-"],
    "-": ["+"],
    "++": ["--"],
    "&&": ["||"],
    "||": ["&&"],
    "continue": ["break"],
}
ENUMERATIONS = [["WHITE", "RED", "BLUE"], ["RIGHT", "LEFT", "UP", "DOWN"]]


@dataclass(frozen=True)
class Mutant:
    # The function and the changed line: unlike a line number, it outlives edits elsewhere.
    name: str
    source: str


def replacements(token: str) -> list[str]:
    if token.isdigit():
        return [str(int(token) + 1), str(int(token) - 1) if int(token) else "(-1)"]
    for names in ENUMERATIONS:
        if token in names:
            return [name for name in names if name != token]
    return SWAPS.get(token, [])


def closing_parenthesis(line: str, opening: int) -> int:
    depth = 0
    for position in range(opening, len(line)):
        depth += {"(": 1, ")": -1}.get(line[position], 0)
        if depth == 0:
            return position
    raise ValueError(f"a condition must fit on one line: {line}")


def changed_lines(line: str) -> Iterator[str]:
    if TABLE_ROW.match(line):
        yield f"// {line.strip()}"
    for token in TOKEN.finditer(line):
        for replacement in replacements(token[0]):
            yield line[: token.start()] + replacement + line[token.end() :]
        if token[0] == "if":
            opening = line.index("(", token.end())
            closing = closing_parenthesis(line, opening)
            for constant in "01":
                yield line[: opening + 1] + constant + line[closing:]


def mutants_of(source: str, macros: frozenset[str]) -> Iterator[Mutant]:
    """Changes the lines below the marker, except those that `#ifdef` leaves out."""
    lines = source.splitlines()
    active, scope = True, ""
    seen: Counter[str] = Counter()
    for number in range(lines.index(MARKER), len(lines)):
        line = lines[number]
        if line.startswith("#"):
            active = not line.startswith("#ifdef") or line.split()[1] in macros
            continue
        if definition := re.match(r"\S.*?(\w+)[(\[].*\{$", line):
            scope = definition[1]
        for changed in changed_lines(line) if active else ():
            name = f"{scope}: {' '.join(changed.split())}"
            seen[name] += 1
            if seen[name] > 1:
                name += f" #{seen[name]}"
            yield Mutant(name, "\n".join([*lines[:number], changed, *lines[number + 1 :], ""]))
