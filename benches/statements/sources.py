"""Finds statements, samples and validators in local copies of public repositories."""

import hashlib
import re
import subprocess
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path


class Repository:
    """A git repository, which need not have a work tree or its largest files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        listing = subprocess.check_output(["git", "-C", path, "ls-tree", "-rz", "HEAD"])
        entries = (entry.split("\t", 1) for entry in listing.decode().split("\0") if entry)
        self.blobs = {name: about.split()[2] for about, name in entries}
        self.reader = subprocess.Popen(
            ["git", "-C", path, "cat-file", "--batch"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def read(self, name: str) -> str:
        assert self.reader.stdin and self.reader.stdout
        self.reader.stdin.write(self.blobs[name].encode() + b"\n")
        self.reader.stdin.flush()
        header = self.reader.stdout.readline().split()
        if header[-1] == b"missing":
            return ""
        return self.reader.stdout.read(int(header[2]) + 1)[:-1].decode(errors="replace")

    def matching(self, pattern: str) -> Iterator[tuple[str, str]]:
        """Each file whose name matches, after the pattern's first group."""
        for name in self.blobs:
            if match := re.fullmatch(pattern, unicodedata.normalize("NFC", name)):
                yield match[1], name


@dataclass
class Problem:
    site: str
    id: str
    statement: str
    samples: list[str]
    validator: dict[str, str] = field(default_factory=dict)
    """The validator's files, by name."""


Loaders = dict[str, Callable[[], Problem | None]]
"""A loader gives `None` for a problem that is not among those measured."""

INTERACTIVE = r"(?i)is an? (\W*)interactive|problem is interactive|## Interaction|인터랙티브"


def with_fenced_samples(site: str, id: str, statement: str) -> Problem | None:
    samples = re.findall(r"```input\d.*\n((?s:.*?))```", statement.replace("\r", ""))
    if not samples or re.search(INTERACTIVE, re.sub("<[^<>]*>", "", statement)):
        return None
    return Problem(site, id, statement, samples)


def fenced(site: str, repository: Repository, pattern: str) -> Loaders:
    def loader(id: str, name: str) -> Callable[[], Problem | None]:
        return lambda: with_fenced_samples(site, id, repository.read(name))

    return {id: loader(id, name) for id, name in repository.matching(pattern)}


def atcoder(repository: Repository) -> Loaders:
    """Every English statement but those of the heuristic contests."""
    return fenced("atcoder", repository, r"data/statement/((?!ahc)[^/]+)/en\.md")


def codeforces(repository: Repository) -> Loaders:
    return fenced("codeforces", repository, r"(\d+)/problem\.md")


def baekjoon(solutions: list[Repository], testcase_ac: Repository) -> Loaders:
    """The problems with a Korean section on the input, and with samples in testcase-ac."""
    samples: dict[str, list[str]] = {}
    for id, name in testcase_ac.matching(r"testcase/boj/(\d+)/sample_\d+\.in"):
        samples.setdefault(id, []).append(name)

    def loader(id: str, repository: Repository, name: str) -> Callable[[], Problem | None]:
        def load() -> Problem | None:
            statement = repository.read(name)
            section = re.search(r"### 입력(?s:(.*?))### 출력", statement)
            if not section or not re.search("[가-힣]", section[1]):
                return None
            if re.search(INTERACTIVE, statement):
                return None
            problem = Problem("baekjoon", id, statement, list(map(testcase_ac.read, samples[id])))
            if (validator := f"testcase/boj/{id}/validator.cpp") in testcase_ac.blobs:
                problem.validator["validator.cpp"] = testcase_ac.read(validator)
            return problem

        return load

    return {
        id: loader(id, repository, name)
        for repository in solutions
        for id, name in repository.matching(r".*백준/.*/(\d+)\.[^/]*/README\.md")
        if id in samples
    }


def kattis(repositories: list[Repository]) -> Loaders:
    def loader(repository: Repository, folder: str, name: str) -> Callable[[], Problem | None]:
        def load() -> Problem | None:
            root = re.escape(folder)
            samples = repository.matching(rf"({root})/data/sample/[^/]*\.in")
            files = repository.matching(rf"{root}/input_(?:format_)?validators/(?:.*/)?([^/]+)")
            problem = Problem(
                "kattis",
                folder.replace("/", "-"),
                repository.read(name),
                [repository.read(sample) for _, sample in samples],
                {short: repository.read(file) for short, file in files},
            )
            is_batch = problem.samples and not re.search(INTERACTIVE, problem.statement)
            return problem if is_batch else None

        return load

    return {
        folder: loader(repository, folder, name)
        for repository in repositories
        for folder, name in repository.matching(r"(.*)/problem_statement/problem(?:\.en)?\.tex")
    }


def draw(loaders: Loaders, seed: int, half: str, count: int) -> list[Problem]:
    """The seed puts each problem in one half, and orders each half."""

    def rank(id: str) -> bytes:
        return hashlib.sha256(f"{seed} {id}".encode()).digest()

    problems: list[Problem] = []
    for id in sorted(loaders, key=rank):
        is_in_half = (rank(id)[-1] % 2 == 0) == (half == "seen")
        if is_in_half and len(problems) < count and (problem := loaders[id]()):
            problems.append(problem)
    return problems
