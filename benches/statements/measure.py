"""Measures the statement reader on statements drawn from local copies of public repositories.

For each site it counts the statements that give a description, those whose description has every
stated bound, and those with no guess. Where a problem has a validator, it also runs that on
inputs from each description with no guess.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import bounds
import sources
import validators
from sources import Problem, Repository

COLUMNS = ["drawn", "described", "every bound", "none made up", "stated", "validated", "legal"]


def describe(binary: Path, problem: Problem, folder: Path) -> subprocess.CompletedProcess[str]:
    statement, samples = folder / "statement.txt", folder / "samples"
    statement.write_text(problem.statement)
    samples.mkdir()
    for number, sample in enumerate(problem.samples, 1):
        (samples / f"sample-{number}.in").write_text(sample)
    command = [str(binary), "describe", "--statement", str(statement), "--samples", str(samples)]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)


def first_complaint(
    arguments: argparse.Namespace, validator: validators.Validator, description: Path
) -> str | None:
    for seed in range(arguments.inputs):
        command = [arguments.binary, "gen", "--format", description, "--seed", str(seed)]
        made = subprocess.run(command, capture_output=True, text=True)
        if made.returncode == 0 and (complaint := validator.complaint(made.stdout)) is not None:
            return f"seed {seed}: {complaint}"
    return None


def measure(arguments: argparse.Namespace, problem: Problem, folder: Path) -> tuple[list[str], str]:
    """The columns that the problem counts in, and its text for the log."""
    run = describe(arguments.binary, problem, folder)
    # A description that was inferred from the samples alone is not the reader's.
    if run.returncode != 0 or "the statement gives no description" in run.stderr:
        return ["drawn"], run.stdout + run.stderr
    columns, log = ["drawn", "described"], run.stdout
    if lost := bounds.missing(problem.statement, run.stdout):
        log += f"MISSING {lost}\n"
    else:
        columns.append("every bound")
        guesses = [line for line in run.stdout.splitlines() if line.endswith("# guessed")]
        if all(line.startswith("# not understood") for line in guesses):
            columns.append("none made up")
    if "# guessed" in run.stdout:
        return columns, log
    columns.append("stated")
    if arguments.inputs and (validator := validators.build(problem, arguments.builds)):
        (folder / "format.txt").write_text(run.stdout)
        complaint = first_complaint(arguments, validator, folder / "format.txt")
        columns += ["validated"] if complaint else ["validated", "legal"]
        log += f"ILLEGAL {complaint}\n" if complaint else ""
    return columns, log


def sites(arguments: argparse.Namespace) -> dict[str, sources.Loaders]:
    found = {}
    if arguments.atcoder:
        found["atcoder"] = sources.atcoder(Repository(arguments.atcoder))
    if arguments.codeforces:
        found["codeforces"] = sources.codeforces(Repository(arguments.codeforces))
    if arguments.baekjoon:
        testcase_ac = Repository(arguments.testcase_ac)
        _, testlib = next(testcase_ac.matching(r"(third_party)/testlib/testlib\.h"))
        validators.precompile(testcase_ac.read(testlib), arguments.builds)
        solutions = list(map(Repository, arguments.baekjoon))
        found["baekjoon"] = sources.baekjoon(solutions, testcase_ac)
    if arguments.kattis:
        found["kattis"] = sources.kattis(list(map(Repository, arguments.kattis)))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda path: Path(path).resolve())
    parser.add_argument("--atcoder", type=Path, help="Molmin/atcoder-problems")
    parser.add_argument("--codeforces", type=Path, help="zjx-kimi/CodeForces-Problems")
    parser.add_argument("--baekjoon", type=Path, nargs="+", help="repositories of BaekjoonHub")
    parser.add_argument("--testcase-ac", type=Path, help="testcase-ac/testcase-ac")
    parser.add_argument("--kattis", type=Path, nargs="+", help="repositories of packages")
    parser.add_argument("--seed", type=int, default=25)
    parser.add_argument("--half", choices=["seen", "unseen"], default="seen")
    parser.add_argument("--count", type=int, default=300, help="statements a site")
    parser.add_argument("--inputs", type=int, default=40, help="inputs for each validator")
    parser.add_argument("--builds", type=Path, default=Path("target/validators").resolve())
    parser.add_argument("--log", type=Path, required=True, help="gets every description")
    arguments = parser.parse_args()

    print("| Site | " + " | ".join(COLUMNS) + " |\n" + "|---" * (len(COLUMNS) + 1) + "|")
    with arguments.log.open("w") as log:
        for site, loaders in sites(arguments).items():
            counts: Counter[str] = Counter()
            for problem in sources.draw(loaders, arguments.seed, arguments.half, arguments.count):
                with tempfile.TemporaryDirectory() as folder:
                    columns, text = measure(arguments, problem, Path(folder))
                counts.update(columns)
                print(f"=== {site} {problem.id}: {', '.join(columns)}\n{text}", file=log)
            print(f"| {site} | " + " | ".join(str(counts[column]) for column in COLUMNS) + " |")


if __name__ == "__main__":
    main()
