"""Sorts the mutants' outcomes into caught, equivalent and missed, and prints them as Markdown."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

REASONS = Path(__file__).resolve().parent / "survivors.toml"
COLUMNS = [
    "Puzzle",
    "Known cases",
    "Mutants",
    "Caught on every seed",
    "Of those, by crash or hang",
    "By known alone",
    "By generated alone",
    "Equivalent",
    "Unexplained",
    "Missed",
]


@dataclass(frozen=True)
class Outcome:
    name: str
    # How each seed's run first failed, the known cases included; None where it did not.
    failure_kinds: list[str | None]
    caught_by_known: bool
    caught_by_generated: bool
    # For a survivor, an input which shows that it is wrong all the same.
    witness: str | None

    @property
    def survived(self) -> bool:
        return None in self.failure_kinds


@dataclass(frozen=True)
class Result:
    puzzle: str
    known_count: int
    outcomes: list[Outcome]


def load_reasons() -> dict[tuple[str, str], str]:
    """Why a survivor changes no answer, by puzzle and mutant."""
    return {
        (puzzle, mutant): " ".join(group["reason"].split())
        for group in tomllib.loads(REASONS.read_text())["group"]
        for puzzle in group["puzzles"]
        for mutant in group["mutants"]
    }


def verdict(outcome: Outcome, reason: str | None) -> str:
    if not outcome.survived:
        return "caught"
    if outcome.witness:
        return "missed"
    return "equivalent" if reason else "unexplained"


def print_row(cells: list[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")


def print_survivors(result: Result, reasons: dict[tuple[str, str], str]) -> None:
    print(f"\n## Survivors of `{result.puzzle}`")
    groups: dict[str, list[str]] = {}
    for outcome in result.outcomes:
        if outcome.witness:
            seeds = outcome.failure_kinds.count(None)
            print(f"\nMISSED on {seeds} seeds: `{outcome.name}` fails on\n")
            print(f"```\n{outcome.witness}\n```")
        elif outcome.survived:
            reason = reasons.get((result.puzzle, outcome.name), "UNEXPLAINED:")
            groups.setdefault(reason, []).append(outcome.name)
    for reason, names in groups.items():
        print(f"\n{reason}\n")
        for name in names:
            print(f"- `{name}`")


def print_reliance_on_known(result: Result) -> None:
    print(f"\n## Mutants of `{result.puzzle}` that need the known cases on some seed\n")
    for outcome in result.outcomes:
        if outcome.caught_by_known and not outcome.caught_by_generated:
            print(f"- `{outcome.name}`")


def print_report(results: list[Result]) -> bool:
    """Returns whether every mutant was caught or is explained."""
    reasons = load_reasons()
    passed = True
    print_row([*COLUMNS])
    print("|---|" + "---:|" * (len(COLUMNS) - 1))
    for result in results:
        outcomes = result.outcomes
        verdicts = [verdict(each, reasons.get((result.puzzle, each.name))) for each in outcomes]
        passed &= set(verdicts) <= {"caught", "equivalent"}
        caught = [each for each in outcomes if not each.survived]
        print_row(
            [
                f"`{result.puzzle}`",
                result.known_count,
                len(outcomes),
                len(caught),
                sum(set(each.failure_kinds) != {"wrong"} for each in caught),
                sum(each.caught_by_known for each in outcomes),
                sum(each.caught_by_generated for each in outcomes),
                *map(verdicts.count, ["equivalent", "unexplained", "missed"]),
            ]
        )
    for result in results:
        print_survivors(result, reasons)
        print_reliance_on_known(result)
    return passed
