"""Draws right and wrong programs from testcase-ac, by their names and never by their results."""

import random
from dataclasses import dataclass
from pathlib import Path

SUFFIXES = {".c", ".cpp", ".py", ".java", ".js"}
HALVES = ["seen", "unseen"]


@dataclass(frozen=True)
class Subject:
    program: Path
    label: str
    half: str


def programs(folder: Path, prefix: str) -> list[Path]:
    return sorted(path for path in folder.glob(f"{prefix}*") if path.suffix in SUFFIXES)


def candidates(folder: Path) -> dict[str, list[Path]]:
    """The first `correct*` is left out, since it is the reference."""
    return {"right": programs(folder, "correct")[1:], "wrong": programs(folder, "rejected")}


def draw(checkout: Path, seed: int, count: int) -> list[Subject]:
    """`count` of each label. A folder is in one half only, so a label's halves may be uneven."""
    chance = random.Random(seed)
    references = [path for path in checkout.glob("testcase/**/correct*") if path.suffix in SUFFIXES]
    offers = {folder: candidates(folder) for folder in sorted({path.parent for path in references})}
    folders = chance.sample(list(offers), len(offers))
    # Those with the most programs come first, so that fewer testlib programs are compiled.
    folders.sort(key=lambda one: (not offers[one]["wrong"], -sum(map(len, offers[one].values()))))
    drawn: list[Subject] = []

    def total(labels: list[str], halves: list[str]) -> int:
        return sum(one.label in labels and one.half in halves for one in drawn)

    for folder in folders:
        taken = [
            (program, label)
            for label, offered in offers[folder].items()
            for program in offered[: count - total([label], HALVES)]
        ]
        labels = [label for _, label in taken]
        half = min(HALVES, key=lambda one: total(labels[-1:], [one]))
        drawn += [Subject(program, label, half) for program, label in taken]
    if len(drawn) < 2 * count:
        raise SystemExit(f"{checkout} has too few programs for {count} right and {count} wrong")
    chance.shuffle(drawn)
    return sorted(drawn, key=lambda one: HALVES.index(one.half))
