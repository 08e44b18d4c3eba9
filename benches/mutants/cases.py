"""The judge inputs that mutants are tried on: known, generated and independent."""

import json
import random
import subprocess
from pathlib import Path

KNOWN = Path(__file__).resolve().parents[2] / "corpus" / "known"


def encode(puzzle: str, text: str) -> bytes:
    """One byte for each cell or number, so that no subject spends its time parsing."""
    if puzzle == "maze":
        return bytes(cell == "#" for cell in "".join(text.split()))
    return bytes(map(int, text.split()))


def decode(puzzle: str, case: bytes) -> str:
    if puzzle == "maze":
        rows = [case[start : start + 8] for start in range(0, 64, 8)]
        return "\n".join("".join(".#"[cell] for cell in row) for row in rows)
    size, pieces_start = case[0], 2 + case[0] ** 2
    rows = [case[:2]]
    rows += [case[start : start + size] for start in range(2, pieces_start, size)]
    rows += [case[start : start + 3] for start in range(pieces_start, len(case), 3)]
    return "\n".join(" ".join(map(str, row)) for row in rows)


def known_cases(puzzle: str) -> tuple[list[bytes], list[int]]:
    saved = [json.loads(path.read_text()) for path in sorted((KNOWN / puzzle).glob("*.json"))]
    inputs = [encode(puzzle, case["input"]) for case in saved]
    return inputs, [int(case["expected"]) for case in saved]


def generated_case(binary: Path, puzzle: str, seed: int, index: int) -> bytes:
    command = [str(binary), "gen", puzzle, "--seed", str(seed), "--index", str(index)]
    return encode(puzzle, subprocess.check_output(command, text=True))


def reference_answer(binary: Path, puzzle: str, case: bytes) -> int:
    command = [str(binary), "solve", puzzle]
    return int(subprocess.check_output(command, input=decode(puzzle, case), text=True))


def random_maze(rng: random.Random) -> bytes:
    # A density for each row gives dense barriers over open floors, where single moves matter.
    if rng.random() < 0.5:
        densities = [rng.random() for _ in range(8)]
    else:
        densities = [rng.uniform(0.05, 0.7)] * 8
    cells = bytearray(rng.random() < density for density in densities for _ in range(8))
    cells[56] = 0  # The start is never a wall.
    return bytes(cells)


def random_game(rng: random.Random) -> bytes:
    size, piece_count = rng.randint(4, 12), rng.randint(4, 10)
    weights = [rng.random(), rng.random(), rng.random() / 3]
    numbers = [size, piece_count, *rng.choices(range(3), weights, k=size * size)]
    for cell in rng.sample(range(size * size), piece_count):
        numbers += [cell // size + 1, cell % size + 1, rng.randint(1, 4)]
    return bytes(numbers)


def independent_cases(puzzle: str, count: int) -> list[bytes]:
    """Random cases that share no code with boardfuzz, and so none of its blind spots."""
    rng = random.Random(puzzle)
    return [random_maze(rng) if puzzle == "maze" else random_game(rng) for _ in range(count)]
