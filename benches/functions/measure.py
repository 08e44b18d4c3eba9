"""Runs accepted solutions of LeetCode and Programmers as they were saved, to see if any is blamed.

    measure.py BOARDFUZZ REPOSITORY... --half tuning|unseen --count N

A repository is a git directory in which each problem's folder has its statement as a README. The
reference is a solution in another language if the folder has one, and otherwise the same program.
"""

import argparse
import hashlib
import json
import subprocess
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path, PurePosixPath

LANGUAGES = (".py", ".cpp", ".java", ".js")
STATEMENTS = ("README_EN.md", "README.md")
# One repository has its own explanation after the statement.
END_OF_STATEMENT = b"<!-- description:end -->"
Problem = tuple[Path, str, list[str]]


def git(repository: Path, *words: str) -> bytes:
    return subprocess.check_output(["git", "-C", str(repository), *words], timeout=120)


def lot(name: str) -> bytes:
    return hashlib.sha256(name.encode()).digest()


def problems(repository: Path) -> list[Problem]:
    folders: dict[PurePosixPath, list[str]] = {}
    for name in git(repository, "ls-tree", "-rz", "--name-only", "HEAD").decode().split("\0"):
        if name.startswith(("solution/", "프로그래머스/")):
            folders.setdefault(PurePosixPath(name).parent, []).append(name)
    found = []
    for folder, names in folders.items():
        statements = [str(folder / it) for it in STATEMENTS if str(folder / it) in names]
        if statements and (sources := [name for name in names if name.endswith(LANGUAGES)]):
            found.append((repository, statements[0], sources))
    return found


def run(boardfuzz: Path, problem: Problem, solver: str, cases: int) -> tuple[str, str]:
    repository, statement, sources = problem
    others = [name for name in sources if Path(name).suffix != Path(solver).suffix]
    reference = min(others or [solver], key=lambda name: not name.endswith(".cpp"))
    files = {"statement.md": statement}
    files |= {"sol" + Path(solver).suffix: solver, "brute" + Path(reference).suffix: reference}
    with tempfile.TemporaryDirectory() as scratch:
        for name, path in files.items():
            saved = git(repository, "show", f"HEAD:{path}")
            Path(scratch, name).write_bytes(saved.partition(END_OF_STATEMENT)[0])
        words = ["fuzz", "sol" + Path(solver).suffix, "--cases", str(cases), "--seed", "1"]
        command = [str(boardfuzz.resolve()), *words, "--json"]
        try:
            done = subprocess.run(command, cwd=scratch, capture_output=True, timeout=120)
        except subprocess.TimeoutExpired:
            return "no end", ""
    report = json.loads(done.stdout)
    if done.returncode == 1:
        first = report["findings"][0]
        about = [first["kind"], first["input"][:80], first["to_check"], first["detail"]]
        return f"blamed on a {first['legality']} input", repr(about)
    if done.returncode == 0:
        return ("passed" if report["cases"] else "passed, on the samples alone"), ""
    return ("no verdict" if "puzzle" in report else "refused"), report["error"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardfuzz", type=Path)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--half", choices=["tuning", "unseen"], required=True)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--cases", type=int, default=25)
    arguments = parser.parse_args()
    found = [problem for it in arguments.repositories for problem in problems(it)]
    found = [it for it in found if lot(it[1])[0] % 2 == (arguments.half == "unseen")]
    found.sort(key=lambda problem: lot(problem[1]))
    totals: Counter[str] = Counter()
    for _, language in zip(range(arguments.count), cycle(LANGUAGES), strict=False):
        has_it = (it for it in found if any(name.endswith(language) for name in it[2]))
        problem = next(has_it, found[0])
        found.remove(problem)
        solver = min(problem[2], key=lambda name: not name.endswith(language))
        outcome, about = run(arguments.boardfuzz, problem, solver, arguments.cases)
        totals[outcome] += 1
        print(f"{solver}: {outcome} {' '.join(about.split())[:500]}", flush=True)
    print(dict(totals))


if __name__ == "__main__":
    main()
